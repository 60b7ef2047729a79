import { expect, test } from "vitest";
import { readSource } from "../../../examples/playground/source-file.ts";

const file = (...parts) =>
  new File(
    parts.map((part) => Buffer.from(part)),
    "kernel.cl",
  );

test("a Shift JIS comment whose last byte is a backslash does not swallow the next line", async () => {
  expect(await readSource(file("// ", [0x90, 0xab, 0x94, 0x5c], "\nint x;"))).toBe("// 性能\nint x;");
});

test("a Windows-1252 comment keeps its accents", async () => {
  expect(await readSource(file("// d", [0xe9], "but\n"))).toBe("// début\n");
});

test("a binary file is refused by name", async () => {
  await expect(readSource(file([0x7f, 0x45, 0x4c, 0x46, 2, 1, 0, 0]))).rejects.toThrow("kernel.cl is not a text file");
});
