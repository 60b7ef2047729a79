/** Finds the options in a build's text, for those who must pick some out. Only the host says what an option means. */

/** Double quotes group words, and a backslash makes a quote plain text. `-D`, `-U` and `-I` take the next word. */
const OPTION = /(?:-[DUI]\s+)?(?:\\["\\]|"(?:\\.|[^"\\])*"|\S)+/g;

/** Gives each option as it is spelled, with its quotes and its value. */
export const optionsIn = (text: string): string[] => text.match(OPTION) ?? [];
