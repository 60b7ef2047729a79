/** The runtime message by which a stopped tab says that the user wants it to go on. A page cannot send it. */
export const USER_ACTED = "userActed";
