/** Statements, each as OpenCL C and as a model that runs it on a work-group's items in lockstep. */
import type { Expression, Variables } from "./expressions.ts";

export interface Memory {
  /** The work-group's local array. */
  shared: Uint32Array;
  out: Uint32Array;
}

export type Jump = "break" | "continue" | "return";

export interface Statement {
  lines: string[];
  /** Runs the statement on the work-items that reach it. One that jumps is noted in `jumped`. */
  run(items: Variables[], memory: Memory, jumped: Map<Variables, Jump>): void;
}

function simple(line: string, step: (item: Variables, memory: Memory) => void): Statement {
  return {
    lines: [line],
    run(items, memory) {
      for (const item of items) step(item, memory);
    },
  };
}

const indented = ({ lines }: Statement) => lines.map((line) => `  ${line}`);

/** In lockstep, every work-item is already at the same place. */
export const BARRIER = simple("barrier(CLK_LOCAL_MEM_FENCE);", () => {});

export function mixInto(name: string, value: Expression): Statement {
  return simple(`${name} = ${name} * 3u + ${value.source};`, (item) => {
    item[name] = (item[name] * 3 + value.value(item)) >>> 0;
  });
}

export function readShared(name: string, index: Expression): Statement {
  return simple(`${name} += shared[${index.source}];`, (item, { shared }) => {
    item[name] = (item[name] + shared[index.value(item)]) >>> 0;
  });
}

export function writeShared(value: Expression): Statement {
  return simple(`shared[l] = ${value.source};`, (item, { shared }) => {
    shared[item.l] = value.value(item);
  });
}

export function output(value: Expression): Statement {
  return simple(`out[i] = out[i] * 31u + ${value.source};`, (item, { out }) => {
    out[item.i] = out[item.i] * 31 + value.value(item);
  });
}

export function jump(kind: Jump): Statement {
  return {
    lines: [`${kind};`],
    run(items, _memory, jumped) {
      for (const item of items) jumped.set(item, kind);
    },
  };
}

export function block(statements: Statement[]): Statement {
  return {
    lines: statements.flatMap(({ lines }) => lines),
    run(items, memory, jumped) {
      for (const statement of statements) {
        const remaining = items.filter((item) => !jumped.has(item));
        statement.run(remaining, memory, jumped);
      }
    },
  };
}

export function branch(test: Expression, taken: Statement, other?: Statement): Statement {
  return {
    lines: [`if ${test.source} {`, ...indented(taken), ...(other ? ["} else {", ...indented(other)] : []), "}"],
    run(items, memory, jumped) {
      const passing = items.filter((item) => test.value(item));
      const failing = items.filter((item) => !test.value(item));
      taken.run(passing, memory, jumped);
      other?.run(failing, memory, jumped);
    },
  };
}

export function loop(counter: string, limit: Expression, body: Statement): Statement {
  return {
    lines: [`for (uint ${counter} = 0; ${counter} < ${limit.source}; ${counter}++) {`, ...indented(body), "}"],
    run(items, memory, jumped) {
      let looping = items;
      for (let turn = 0; looping.length > 0; turn++) {
        for (const item of looping) item[counter] = turn;
        looping = looping.filter((item) => turn < limit.value(item));
        body.run(looping, memory, jumped);
        looping = looping.filter((item) => !jumped.has(item) || jumped.get(item) === "continue");
        for (const item of items) if (jumped.get(item) !== "return") jumped.delete(item);
      }
    },
  };
}
