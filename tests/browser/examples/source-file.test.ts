import { expect, test } from "vitest";
import { readSource } from "../../../examples/playground/source-file.ts";

const file = (...parts) =>
  new File(
    parts.map((part) => Buffer.from(part)),
    "kernel.cl",
  );

test("a byte-order mark is not part of the source", async () => {
  expect(await readSource(file("\ufeff// 性能\nint x;"))).toBe("// 性能\nint x;");
});

test.each([
  ["Shift JIS whose last byte is a backslash", file("// ", [0x90, 0xab, 0x94, 0x5c], "\nint x;")],
  ["UTF-16", file(Buffer.from("int x;", "utf16le"))],
  ["a program", file([0x7f, 0x45, 0x4c, 0x46, 2, 1, 0, 0])],
])("%s is refused by name, with the cure", async (_, given) => {
  await expect(readSource(given)).rejects.toThrow(/kernel.cl is not UTF-8 text.*save it as UTF-8/);
});
