/** Runs once before Vitest's tests, so that their default device is the same however they are started. */
import { fetchPocl } from "../tools/pocl.ts";

export const setup = () => fetchPocl();
