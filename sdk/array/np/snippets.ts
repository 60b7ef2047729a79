/** Element-wise kernels, reductions and scans from snippets of OpenCL C, after PyOpenCL's. */
import {
  bytesOf,
  cType,
  DTYPES,
  type DType,
  encode,
  isScalar,
  requireDType,
  type Scalar,
  storedType,
} from "../dtype.ts";
import { ceilDivide } from "../engine/device.ts";
import { constant, dense, formula, type View } from "../graph.ts";
import { type Shape, showShape, sizeOf } from "../layout.ts";
import type { ArrayOrScalar, Bridge, NDArray } from "../ndarray.ts";
import { type Monoid, type ReduceOptions, reduce } from "../ops/reduce.ts";
import { scan } from "../ops/scan.ts";
import { describe, known } from "../options.ts";
import { launchWith } from "./launch.ts";

interface SnippetOptions {
  /** As in C, such as `"float a, const float *x"`. The snippet runs for each index `i` of the first array, below `n`. */
  arguments: string;
  /** Definitions that the snippets need. */
  preamble?: string;
}

export interface ElementwiseOptions extends SnippetOptions {
  /** Statements, such as `"y[i] += a * x[i]"`. */
  operation: string;
}

export interface CombiningOptions<D extends DType> extends SnippetOptions {
  dtype: D;
  /** The value of element `i`, such as `"x[i] * y[i]"`. */
  map: string;
  /** An associative expression of `a` and `b`. For a reduction it must also be commutative. */
  combine: string;
  neutral: string;
}

type Combining<Options> = <D extends DType>(
  snippets: CombiningOptions<D>,
) => (...values: ArrayOrScalar[] | [...ArrayOrScalar[], Options]) => NDArray<D>;

export interface Snippets {
  elementwise(snippets: ElementwiseOptions): (...values: ArrayOrScalar[]) => Promise<void>;
  reduction: Combining<ReduceOptions>;
  scan: Combining<{ axis?: number }>;
}

interface Parameter {
  name: string;
  dtype: DType;
  isArray: boolean;
  isConst: boolean;
}

const TYPES = new Map((Object.keys(DTYPES) as DType[]).map((dtype) => [storedType(dtype), dtype]));

function parse(list: string): Parameter[] {
  const parameters = String(list)
    .split(",")
    .map((text) => {
      const words: string[] = text.replace(/unsigned\s+(?=char|short|int|long)/, "u").match(/\w+|\S/g) ?? [];
      const [type = "", name = "", ...extra] = words.filter((word) => !/^(\*|const|restrict|(__)?global)$/.test(word));
      const dtype = TYPES.get(type);
      const stars = words.filter((word) => word === "*").length;
      if (
        !dtype ||
        !/^[A-Za-z_]\w*$/.test(name) ||
        extra.length > 0 ||
        stars > 1 ||
        (dtype === "float16" && stars === 0)
      ) {
        throw new TypeError(
          `"${text.trim()}" in arguments must be a name with one of the types ${[...TYPES.keys()].join(", ")}, or a pointer to one`,
        );
      }
      return { name, dtype, isArray: stars === 1, isConst: words.slice(0, words.indexOf("*")).includes("const") };
    });
  if (!parameters.some(({ isArray }) => isArray)) throw new TypeError(`the arguments "${list}" name no array`);
  return parameters;
}

function declare({ name, dtype, isArray, isConst }: Parameter): string {
  return isArray ? `global ${isConst ? "const " : ""}${storedType(dtype)}* ${name}` : `${cType(dtype)} ${name}`;
}

/** Checks the values against the parameters, and gives the shape of the first array. */
function shapeOf(bridge: Bridge, parameters: Parameter[], values: unknown[]): Shape {
  if (values.length !== parameters.length) {
    throw new TypeError(
      `the snippet takes (${parameters.map(({ name }) => name).join(", ")}), and got ${values.length} values`,
    );
  }
  let first: Shape | undefined;
  parameters.forEach(({ name, dtype, isArray }, index) => {
    const value = values[index];
    if (!isArray && !isScalar(value)) throw new TypeError(`${name} takes a number, not ${describe(value)}`);
    if (!isArray) return;
    const array = bridge.own(value);
    if (storedType(array.dtype) !== storedType(dtype))
      throw new TypeError(`${name} takes an array of ${dtype}, not of ${array.dtype}`);
    first ??= array.shape;
  });
  return first as Shape;
}

/** An array that the code indexes by plain `i` must reach as far as the first. Other arrays may be tables of any size. */
function requireLengths(parameters: Parameter[], values: unknown[], code: string, shape: Shape): void {
  parameters.forEach(({ name, isArray }, index) => {
    const array = values[index] as NDArray;
    if (isArray && array.size < sizeOf(shape) && new RegExp(`\\b${name}\\s*\\[\\s*i\\s*]`).test(code)) {
      throw new RangeError(`${name} has shape ${showShape(array.shape)}, and i runs over shape ${showShape(shape)}`);
    }
  });
}

export function snippets(bridge: Bridge): Snippets {
  const { device } = bridge.engine;

  function combining<Options extends object>(
    call: string,
    names: (keyof Options & string)[],
    run: (view: View, monoid: Monoid & { dtype: DType }, options: Options) => View,
  ): Combining<Options> {
    return (given) => {
      const {
        dtype,
        map,
        combine,
        neutral,
        preamble = "",
      } = known(call, given, "arguments", "dtype", "map", "combine", "neutral", "preamble");
      for (const [name, text] of Object.entries({ map, combine, neutral })) requireText(call, name, text);
      const parameters = parse(given.arguments).map((parameter) => ({ ...parameter, isConst: true }));
      const [arrays, scalars] = [true, false].map((wanted) =>
        parameters.filter(({ isArray }) => isArray === wanted),
      ) as [Parameter[], Parameter[]];
      const ordered = [...scalars, ...arrays];
      const T = cType(requireDType(dtype));
      const library = [
        `${quoted("preamble", preamble)}INLINE ${T} mapped(int i, int ${countName(parameters)}, ${ordered.map(declare).join(", ")}) {\nreturn ${quoted("map", map)};\n}\n`,
      ];
      const code = `mapped($i, $0, ${ordered.map((_, index) => `$${index + 1}`).join(", ")})`;
      const monoid = {
        dtype,
        type: T,
        bytes: dtype === "float16" ? 4 : bytesOf(dtype),
        neutral,
        combine: quoted("combine", combine),
      };
      return (...values) => {
        const options = known(call, (values.length === parameters.length + 1 ? values.pop() : {}) as Options, ...names);
        const shape = shapeOf(bridge, parameters, values);
        requireLengths(parameters, values, map, shape);
        const valueFor = (parameter: Parameter): unknown => values[parameters.indexOf(parameter)];
        const inputs = [
          constant("int32", sizeOf(shape)),
          ...scalars.map((each) => constant(each.dtype, valueFor(each) as Scalar)),
        ];
        const tables = arrays.map((each) => dense(bridge.view(valueFor(each))));
        return bridge.wrap(
          run(formula(dtype, shape, code, inputs, { tables, library }), { ...monoid, library }, options),
        );
      };
    };
  }

  return {
    elementwise(given) {
      const { operation, preamble = "" } = known("elementwise", given, "arguments", "operation", "preamble");
      requireText("elementwise", "operation", operation);
      const parameters = parse(given.arguments);
      const n = countName(parameters);
      const head = `kernel void each(${parameters.map(declare).join(", ")}, int ${n})`;
      const source = `${quoted("preamble", preamble)}${head} {\nconst int i = get_global_id(0);\nif (i >= ${n}) return;\n${quoted("operation", operation)};\n}\n`;
      return (...values) => {
        const shape = shapeOf(bridge, parameters, values);
        requireLengths(parameters, values, operation, shape);
        const encoded = parameters.map(({ dtype, isArray }, index) =>
          isArray ? (values[index] as NDArray) : encode(dtype, values[index] as Scalar),
        );
        return launchWith(
          bridge,
          encoded,
          (index) => !parameters[index]?.isConst,
          async (buffers) => {
            const build = device.buildOf(source);
            await device.require([build]);
            const count = sizeOf(shape);
            const local = Math.min(device.group, build.program?.kernels.each?.maxWorkGroupSize ?? 1);
            const range = { global: ceilDivide(count, local) * local, local };
            if (count > 0) await device.launch({ build, name: "each" }, range, [...buffers, count]);
          },
        );
      };
    },
    reduction: combining<ReduceOptions>("reduction", ["axis", "keepdims"], reduce),
    scan: combining<{ axis?: number }>("scan", ["axis"], (view, monoid, { axis }) => scan(view, monoid, axis)),
  };
}

/** The compiler then counts the lines of the page's text from 1, and names it in its errors. */
const quoted = (name: string, text: string): string => `\n#line 1 "${name}"\n${text}\n#line 1 "library"\n`;

/** The snippets see the number of elements as `n`, unless an argument has that name. */
const countName = (parameters: Parameter[]): string =>
  parameters.some(({ name }) => name === "n") ? "pagecl_count" : "n";

function requireText(call: string, name: string, text: unknown): void {
  if (typeof text !== "string")
    throw new TypeError(`${call} needs { ${name} } as a string of OpenCL C, not ${describe(text)}`);
}
