/** Readers of data files. They use no DOM, so they run in a page, in a Worker and in Node. */
export { readCsv } from "./csv/read.ts";
export type { Answers, Dataset, Question } from "./dataset.ts";
export { npyHead, pythonTuple, readNpy, readNpyHeader } from "./npy.ts";
export { fit, formatValue, parseNumber, SCALARS, type Scalar, scalarNamed, type Value } from "./scalars.ts";
