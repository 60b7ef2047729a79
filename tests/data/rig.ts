import { execFileSync } from "node:child_process";

/** Runs Python with `np`, and with `out`, whose bytes it gives back. */
export function numpy(code, input?) {
  const program = `import io, sys, numpy as np\nout = io.BytesIO()\n${code}\nsys.stdout.buffer.write(out.getvalue())`;
  return execFileSync("/usr/bin/python3", ["-W", "ignore", "-c", program], { input });
}

/** The values of a dataset's columns, row by row. */
export const rowsOf = (dataset, columns = dataset.columns) =>
  Array.from({ length: dataset.rows }, (_, row) => columns.map((column) => dataset.at(row, column)));
