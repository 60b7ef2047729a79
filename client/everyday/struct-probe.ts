/**
 * Asks the device's compiler how it lays structs out. The source is scanned only for the names of structs and fields.
 * A macro is put beside each, so that the preprocessor tells which of them exist, and an added kernel reports the rest.
 * A name that is misread therefore fails to compile or goes missing; it cannot give a wrong offset.
 */
import { arrayKind, SCALAR_ARRAYS } from "../calls/arrays.ts";
import { Struct } from "./struct.ts";
import type { FieldType, StructField } from "./types.ts";

interface Member {
  id: number;
  name: string;
  /** The number of its `[]`. */
  rank: number;
}

interface Definition {
  id: number;
  members: Member[];
}

/** Comments, literals, preprocessor lines and attributes, none of which declares a field. */
const IGNORED =
  /\/\*[\s\S]*?\*\/|\/\/(?:\\\r?\n|.)*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|#(?:\\\r?\n|\/\*[\s\S]*?\*\/|.)*|__attribute__\s*\(\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)\)/g;

const BUILT_IN = Object.keys(SCALAR_ARRAYS).flatMap((scalar) =>
  [1, 2, 3, 4, 8, 16].map((width) => ({ scalar, width })),
);

export class StructProbe {
  private readonly definitions: Definition[] = [];
  /** Types are numbered from 1: the built-in ones, and then the structs. */
  private lastId = BUILT_IN.length;

  /** The text with a macro for each struct and each field, and a tag for each struct that has none. */
  marked(text: string): string {
    const code = text.replace(IGNORED, (ignored) => " ".repeat(ignored.length));
    const pieces: string[] = [];
    let copied = 0;
    const insert = (at: number, added: string): number => {
      pieces.push(text.slice(copied, at));
      copied = at;
      return pieces.push(added) - 1;
    };
    type Open = Definition & { pieces: number[] };
    /** `undefined` stands for a function's body, whose structs no kernel can take. */
    const open: (Open | undefined)[] = [];
    let closed: Open | undefined;
    let start = 0;
    for (const { 0: token, 1: keyword, 2: tag, index } of code.matchAll(/\b(struct|union)\b\s*(\w*)\s*\{|[{};]/g)) {
      const end = index + token.length;
      const parent = open.at(-1);
      if (token === ";" && parent) {
        const parts = code
          .slice(start, index)
          .replace(/\[[^\]]*]/g, "@")
          .replace(/\w*\s*\([^)]*\)/g, "")
          .split(",");
        // Without a type before it, a lone word is a macro.
        const declares = code[start - 1] === "}" || /[\w)][\s*]+\w/.test(code.slice(start, index));
        const members = parts.flatMap((part): Member[] => {
          const name = declares && part.match(/\w+/g)?.at(-1);
          return name ? [{ id: ++this.lastId, name, rank: part.split("@").length - 1 }] : [];
        });
        insert(end, members.map(({ id }) => `\n#define PAGECL_${id}\n`).join(""));
        if (closed && members.length === 0) {
          // The fields of a member without a name are the parent's, as long as it has no tag.
          members.push(...closed.members);
          for (const piece of closed.pieces) pieces[piece] = "";
        }
        parent.members.push(...members);
      } else if (keyword && (parent || open.length === 0)) {
        const id = ++this.lastId;
        const added = [
          insert(end - 1, tag ? "" : ` pagecl_${id} `),
          insert(end, `\n#define PAGECL_${id} ${keyword} ${tag || `pagecl_${id}`}\n`),
        ];
        const definition = { id, members: [], pieces: added };
        this.definitions.push(definition);
        open.push(definition);
      } else if (token.endsWith("{")) {
        open.push(undefined);
      }
      closed = token === "}" ? open.pop() : undefined;
      start = end;
    }
    return pieces.join("") + text.slice(copied);
  }

  /** The kernel `pagecl_layout`, how many numbers it writes, and what makes structs of them for each of `names`. */
  questions(names: string[]): { source: string; count: number; read(answers: Uint32Array): (Struct | undefined)[] } {
    let count = 0;
    let body = "";
    /** Gives the place of the first answer. Those that the preprocessor leaves out stay 0. */
    const ask = (guards: number[], ...values: string[]): number => {
      const condition = guards.map((id) => ` && defined PAGECL_${id}`).join("");
      body += `#if 1${condition}\n${values.map((value) => `pagecl_out[${count++}] = ${value};`).join("")}\n#endif\n`;
      return count - values.length;
    };
    const wanted = names.map((name) => ask([], `PAGECL_TYPE(${name})`));
    const places = new Map(
      this.definitions.map(({ id, members }) => {
        const fields = members.map(({ id: member, name, rank }) => {
          const levels = Array.from(
            { length: rank + 1 },
            (_, level) => `((PAGECL_${id}*)0)->${name}${"[0]".repeat(level)}`,
          );
          const questions = [`__builtin_offsetof(PAGECL_${id}, ${name})`, `PAGECL_TYPE(__typeof__(${levels.at(-1)}))`];
          return { name, rank, at: ask([id, member], ...questions, ...levels.map((level) => `sizeof(${level})`)) };
        });
        return [id, { fields, at: ask([id], `sizeof(PAGECL_${id})`) }];
      }),
    );

    const candidates = [
      [1, "signed char", "1"],
      ...BUILT_IN.map(({ scalar, width }, index) => [
        index + 1,
        width > 1 ? scalar + width : scalar,
        scalar === "double" ? "defined cl_khr_fp64" : scalar === "half" ? "defined cl_khr_fp16" : "1",
      ]),
      ...this.definitions.map(({ id }) => [id, `PAGECL_${id}`, `defined PAGECL_${id}`]),
    ];
    const tests = candidates.map(
      ([id, type, exists], index) =>
        `#if ${exists}\n#define PAGECL_IS${index}(T) __builtin_types_compatible_p(T, ${type}) * ${id}\n#else\n#define PAGECL_IS${index}(T) 0\n#endif\n`,
    );
    const extensions = [16, 64].map(
      (bits) => `#ifdef cl_khr_fp${bits}\n#pragma OPENCL EXTENSION cl_khr_fp${bits} : enable\n#endif\n`,
    );
    const sum = candidates.map((_, index) => `PAGECL_IS${index}(T)`).join(" + ");
    const source = `\n\n${extensions.join("")}${tests.join("")}#define PAGECL_TYPE(T) ${sum}\n__kernel void pagecl_layout(__global uint* pagecl_out) {\n${body}}\n`;

    function read(answers: Uint32Array): (Struct | undefined)[] {
      const answer = (at: number): number => answers[at] as number;
      const fieldsOf = (id: number): StructField[] | undefined =>
        places
          .get(id)
          ?.fields.filter(({ at }) => answer(at + 2) > 0)
          .map(({ name, rank, at }) => ({ name, offset: answer(at), type: typeOf(answer(at + 1), at + 2, rank) }));
      const typeOf = (id: number, sizes: number, rank: number): FieldType => {
        const byteLength = answer(sizes);
        if (rank > 0)
          return { byteLength, length: byteLength / answer(sizes + 1), element: typeOf(id, sizes + 1, rank - 1) };
        const { scalar, width } = BUILT_IN[id - 1] ?? {};
        if (!scalar) return { byteLength, fields: fieldsOf(id) };
        const element = { byteLength: arrayKind(SCALAR_ARRAYS[scalar] as string).BYTES_PER_ELEMENT, scalar };
        return width === 1 ? element : { byteLength, length: width, element };
      };
      return wanted.map(answer).map((id, index) => {
        const found = places.get(id);
        return found && new Struct(names[index] as string, answer(found.at), fieldsOf(id) ?? []);
      });
    }
    return { source, count, read };
  }
}
