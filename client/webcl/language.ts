/**
 * WebCL C and its build options. What WebCL leaves out of OpenCL C is rewritten in place to something that the compiler
 * rejects. That way lines keep their numbers, and a forbidden word inside `#if 0` is no error. This is for conformance
 * only: safety rests on the host's confinement.
 */
import { optionsIn } from "../../protocol/option-words.ts";
import type { Extension } from "./devices.ts";
import { fail } from "./runtime.ts";

const FLAG =
  /^-(w|Werror|cl-(opt-disable|single-precision-constant|denorms-are-zero|mad-enable|no-signed-zeros|unsafe-math-optimizations|finite-math-only|fast-relaxed-math))$/;
const DEFINITION = /^-D\s*[A-Za-z_]\w*(\([\w,.]*\))?(=|$)/;

/** WebCL allows fewer options than the host does. */
export function checkOptions(options: string): void {
  for (const option of optionsIn(options)) {
    if (!FLAG.test(option) && !DEFINITION.test(option)) {
      fail("INVALID_BUILD_OPTIONS", `"${option}" is not one of WebCL's build options.`);
    }
  }
}

const MAX_IDENTIFIER = 255;
/** How many characters on either side of a word are looked at. */
const NEARBY = 400;
const LEFT_OUT =
  /^(goto|printf|popcount|async_work_group_(strided_)?copy|wait_group_events|image(1d(_array|_buffer)?|2d_array|3d)_t)$/;
const DOUBLE = /^(double(2|3|4|8|16)?|cl_khr_fp64)$/;

const NOT_CODE = /\/\*[\s\S]*?\*\/|\/\/(?:\\\r?\n|.)*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g;
const PRAGMA_OR_WORD =
  /#[ \t]*pragma[ \t]+OPENCL[ \t]+EXTENSION[ \t]+cl_khr_(fp64|fp16)[ \t]*:[ \t]*(\w+)|\b[A-Za-z_]\w*/g;
/** The name is the last word before the parameters, and attributes may stand on either side of `void`. */
const KERNEL = /\b(?:__)?kernel\s[^;{}#]{0,400}?\b(?!__attribute__)(\w+)\s*\((?<=(?:\bvoid|\)\s*\))\s+\w+\s*\()/dg;

/** What a build log holds if the source asks for an extension that the page has not enabled. */
export const NOT_ENABLED = "WebCL needs enableExtension";

function compileError(message: string): string {
  return `_Pragma("GCC error \\"${message}\\"")`;
}

/** Rewrites source text, or the definitions in build options. */
export function restrict(source: string, isEnabled: (name: Extension) => boolean): string {
  const code = source.replace(NOT_CODE, (text) => " ".repeat(text.length));
  const declarations = [...code.matchAll(KERNEL)];
  const kernels = new Set(declarations.map((match) => match[1]));
  const declaredAt = new Set(declarations.map((match) => match.indices?.[1]?.[0]));
  const fp64 = isEnabled("KHR_fp64");
  const fp16 = isEnabled("KHR_fp16");

  // A kernel returns nothing, so a call of one starts a statement.
  const isCall = (word: string, at: number) =>
    !declaredAt.has(at) &&
    /^\s*\(/.test(code.slice(at + word.length, at + word.length + NEARBY)) &&
    /([;{}:)]|\belse)\s*$/.test(code.slice(Math.max(0, at - NEARBY), at));

  const rewrite = ({ 0: text, 1: precision, 2: behaviour, index }: RegExpExecArray): string => {
    if (precision) {
      const refused = behaviour === "enable" && !(precision === "fp64" ? fp64 : fp16);
      return refused ? `#error ${NOT_ENABLED}("KHR_${precision}") before this program is built` : text;
    }
    if (LEFT_OUT.test(text)) return `${text}_is_not_in_WebCL`;
    if (!fp64 && DOUBLE.test(text)) return `${text}_needs_KHR_fp64`;
    if (!fp16 && text === "cl_khr_fp16") return `${text}_needs_KHR_fp16`;
    if (text.length > MAX_IDENTIFIER) {
      return `${compileError(`a WebCL identifier has at most ${MAX_IDENTIFIER} characters`)} ${text}`;
    }
    if (kernels.has(text) && isCall(text, index)) return `${compileError("WebCL cannot call a kernel")} ${text}`;
    return text;
  };

  let result = "";
  let copied = 0;
  for (const match of code.matchAll(PRAGMA_OR_WORD)) {
    const replacement = rewrite(match);
    if (replacement === match[0]) continue;
    result += source.slice(copied, match.index) + replacement;
    copied = match.index + match[0].length;
  }
  return result + source.slice(copied);
}
