import { expect, test, vi } from "vitest";
import { parseLog, summarize } from "../../client/calls/diagnostics.ts";
import { Notices } from "../../client/calls/notices.ts";

const texts = new Map([["source", "\uFEFFint a;\r\n\tint é = b;"]]);

test.each([
  ["PoCL's", "error: source:2:11: undeclared 'b'\n"],
  ["PoCL's, in a macro", "error: source:2:11 <Spelling=source:1:1>: undeclared 'b'\n"],
  ["Clang's", "source:2:11: error: undeclared 'b'\n\tint é = b;\n          ^\n"],
])("a log in %s form gives the line, the column in characters and the source line", (_, log) => {
  expect(summarize(log, parseLog(log, texts))).toBe("line 2, column 10: undeclared 'b'\n  \tint é = b;\n  \t        ^");
});

test("a log that names no error is shown as it is", () => {
  expect(summarize("ptxas died\n", parseLog("ptxas died\n", texts))).toBe("ptxas died");
});

test("a checker's report and a character are each put together from any two notices", () => {
  vi.spyOn(console, "warn").mockImplementation(() => {});
  const report = "\nInvalid write of size 4\n\tKernel: é\n\tAt line 3 (column 7) of <header>k.h:\n\t  x[9] = 1;\n\t\n";
  const bytes = new TextEncoder().encode(report);
  for (let cut = 0; cut <= bytes.length; cut++) {
    const heard = [];
    const notices = new Notices((_, detail) => heard.push(detail));
    for (const part of [bytes.subarray(0, cut), bytes.subarray(cut)]) notices.take("check", part);
    expect(heard).toMatchObject([{ kind: "access", kernel: "é", file: "k.h", line: 3, column: 7 }]);
  }
});
