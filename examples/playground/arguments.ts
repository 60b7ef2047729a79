/** The form for one kernel parameter, and the argument that it makes. */
import type { Gpu, KernelArgument, KernelParameter } from "pagecl";
import { element, formatCount } from "../frame/dom.ts";
import { arrayKind, filledArray, formatValue, isClose, parseValues } from "./values.ts";

const SHOWN_VALUES = 1024;

export interface Output {
  view: HTMLElement;
  /** How many values were compared with expected ones, and the first that differs. */
  checked: number;
  mismatch?: string;
}

export interface Argument {
  value: KernelArgument;
  read?(): Promise<Output>;
  dispose?(): void;
}

export interface ArgumentForm {
  view: HTMLFieldSetElement;
  make(gpu: Gpu, workItems: number): Argument;
}

/** Adds a text field to the form, and returns a way to read it. */
type AddField = (label: string, initial: string, placeholder?: string) => () => string;

function count(text: string, what: string): number {
  const value = Number(text);
  if (!Number.isSafeInteger(value) || value < 1)
    throw new Error(`The ${what} must be a whole number from 1 up, not "${text}".`);
  return value;
}

export function panel(title: string, content: HTMLElement): HTMLElement {
  return element("details", { open: true }, element("summary", {}, title), content);
}

function buffer(parameter: KernelParameter, field: AddField): ArgumentForm["make"] {
  const { name } = parameter;
  // The driver does not say what a typedef or a struct is made of.
  const elementType = parameter.scalar ? () => parameter.scalar : field("Made of", "uchar", "float, int, …");
  // A vector of three takes the room of four.
  const stride = parameter.width === 3 ? 4 : parameter.width || 1;
  const length = field("Length", parameter.scalar ? "" : "1024", "global size");
  const contents = field("Starts as", parameter.scalar ? "index" : "0", "zeros");
  const expectation = field("Expect", "", "anything");

  return (gpu, workItems) => {
    const scalar = elementType();
    const size = count(length() || `${workItems}`, "length") * stride;
    const bytes = size * arrayKind(scalar).BYTES_PER_ELEMENT;
    const { maxBufferBytes } = gpu.device;
    if (bytes > maxBufferBytes)
      throw new Error(`${formatCount(bytes)} bytes is more than this device's ${formatCount(maxBufferBytes)}.`);
    const expected = parseValues(expectation(), scalar);
    const value = gpu.buffer(filledArray(contents(), scalar, size));

    async function read(): Promise<Output> {
      const values = await value.read();
      const shown = [...values.subarray(0, SHOWN_VALUES)].map((item) => formatValue(item, scalar));
      const list = element("pre", { className: "values" }, shown.join(", "), size > SHOWN_VALUES ? ", …" : "");
      const title = `${name}: ${size > SHOWN_VALUES ? `the first ${formatCount(SHOWN_VALUES)} of ` : ""}${formatCount(size)} × ${scalar}`;
      const wrong = expected.findIndex((item, i) => !isClose(values[i], item, scalar));
      const mismatch =
        wrong < 0 ? undefined : `${name}[${wrong}] is ${values[wrong] ?? "past the end"}, not ${expected[wrong]}.`;
      return { view: panel(title, list), checked: expected.length, mismatch };
    }
    return { value, read, dispose: () => value.dispose() };
  };
}

function image({ name, type }: KernelParameter, field: AddField): ArgumentForm["make"] {
  const [width, height, contents] = [
    field("Width", "256"),
    field("Height", "256"),
    field("RGBA bytes start as", "random", "zeros"),
  ];
  return (gpu) => {
    if (type !== "image2d_t") throw new Error("The playground makes only image2d_t images.");
    const pixels = new ImageData(count(width(), "width"), count(height(), "height"));
    pixels.data.set(filledArray(contents(), "uchar", pixels.data.length) as Uint8Array);
    const value = gpu.image(pixels);
    async function read(): Promise<Output> {
      const canvas = element("canvas", {});
      await value.draw(canvas);
      return { view: panel(name, element("pre", {}, canvas)), checked: 0 };
    }
    return { value, read, dispose: () => value.dispose() };
  };
}

function plainValue({ scalar, width }: KernelParameter, field: AddField): ArgumentForm["make"] {
  const text = field(width > 1 ? `${width} values` : "Value", Array(width).fill(1).join(", "));
  return () => {
    const values = parseValues(text(), scalar);
    if (values.length !== width)
      throw new Error(`It takes ${width} number${width > 1 ? "s" : ""}, not ${values.length}.`);
    return { value: width > 1 ? values : (values[0] ?? 0) };
  };
}

function struct({ bytes }: KernelParameter, field: AddField): ArgumentForm["make"] {
  const [size, contents] = [field("Bytes", `${bytes || ""}`), field("Filled with", "0")];
  return () => ({ value: filledArray(contents(), "uchar", count(size(), "size")) });
}

function local(_: KernelParameter, field: AddField): ArgumentForm["make"] {
  const size = field("Bytes of local memory", "1024");
  return (gpu) => ({ value: gpu.local(count(size(), "size")) });
}

function sampler(_: KernelParameter, field: AddField): ArgumentForm["make"] {
  const text = field("Filter: nearest or linear", "nearest");
  return (gpu) => {
    const filter = text();
    if (filter !== "nearest" && filter !== "linear") throw new Error(`"${filter}" is not nearest or linear.`);
    return { value: gpu.sampler({ filter }) };
  };
}

/** `presets` holds first values by field, such as `{ "x Length": "16" }`. */
export function createForm(parameter: KernelParameter, presets: Record<string, string> = {}): ArgumentForm {
  const title = `${parameter.type} ${parameter.name}`;
  const view = element("fieldset", {}, element("legend", {}, title));
  const field: AddField = (label, initial, placeholder = "") => {
    const name = `${parameter.name} ${label}`;
    const input = element("input", { name, value: presets[name] ?? initial, placeholder });
    view.append(element("label", {}, label, input));
    return () => input.value.trim();
  };
  const make = { buffer, image, value: plainValue, struct, local, sampler }[parameter.kind](parameter, field);
  return {
    view,
    make(gpu, workItems) {
      try {
        return make(gpu, workItems);
      } catch (error) {
        throw new Error(`${title}: ${(error as Error).message}`);
      }
    },
  };
}
