/** What `isolate()` and its service worker agree on. */

/** The service worker's file. */
export const ISOLATOR = "pagecl-isolate.js";

/** The cache that lists the pages that have called `isolate()`. */
export const ASKERS = "pagecl-isolated";
