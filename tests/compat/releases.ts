import { readdirSync } from "node:fs";

/** The commits that were released. Each has a folder here, which record.ts makes. */
export const RELEASES = readdirSync(import.meta.dirname).filter((name) => /^[0-9a-f]{7}$/.test(name));
