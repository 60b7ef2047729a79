/** The fields that each kind of kernel parameter has, and the argument that they make. */
import type { Gpu, KernelArgument, KernelParameter } from "pagecl";
import { formatCount } from "../frame/dom.ts";
import { type Comparison, compare, fill, total } from "./data/fill.ts";
import { type Layout, type Member, Table, vectorLayout } from "./data/table.ts";
import { type Context, countOf, type Values, valuesOf } from "./data/values.ts";

export interface Field {
  /** Such as `points.mass Starts as`. */
  name: string;
  label: string;
  initial: string;
  placeholder: string;
  /** Whether the form's File button fills it in. */
  takesFile?: boolean;
}

/** An argument on the device, for one launch. */
export interface Argument {
  value: KernelArgument;
  read?(): Promise<Table>;
  dispose?(): void;
}

/** An argument's first contents. They are worked out once, so that each launch of a sweep starts from the same. */
export interface Input {
  table?: Table;
  /** Something that the user may not have meant. */
  remark?: string;
  upload(gpu: Gpu, context: Context): Argument;
  check?(output: Table, context: Context): Promise<Comparison>;
}

export interface Form {
  parameter: KernelParameter;
  fields: Field[];
  prepare(gpu: Gpu, context: Context): Promise<Input>;
}

/** Adds a field to the form, and returns a way to read it. `member` is the struct's member that it is for. */
type AddField = (
  label: string,
  initial: string,
  extra?: { placeholder?: string; takesFile?: boolean; member?: Member },
) => () => string;
type Kind = (parameter: KernelParameter, layout: Layout | undefined, field: AddField) => Form["prepare"];

const product = (sizes: number[]) => sizes.reduce((a, b) => a * b, 1);

/** Names the member in whatever goes wrong with it. */
async function forMembers<Result>(
  layout: Layout,
  work: (member: Member, index: number) => Promise<Result>,
): Promise<Result[]> {
  const results = [];
  for (const [index, member] of layout.members.entries()) {
    try {
      results.push(await work(member, index));
    } catch (error) {
      throw layout.isStruct ? new Error(`${member.name}: ${(error as Error).message}`) : error;
    }
  }
  return results;
}

function readFields(layout: Layout, texts: (() => string)[], context: Context): Promise<(Values | undefined)[]> {
  return forMembers(layout, (member, index) => valuesOf(texts[index]?.() ?? "", member, layout, context));
}

/** The members of a union share their bytes, so the last to be filled would silently win. */
function requireApart(members: Member[]): void {
  const owners = new Map<number, Member>();
  for (const member of members) {
    for (const { offset } of member.columns) {
      for (let at = offset; at < offset + member.scalar.bytes; at++) {
        const other = owners.get(at);
        if (other) throw new Error(`${other.name} and ${member.name} share their bytes. Fill in only one of them.`);
        owners.set(at, member);
      }
    }
  }
}

async function fillAll(table: Table, values: (Values | undefined)[], { signal }: Context): Promise<Table> {
  requireApart(table.layout.members.filter((_, index) => values[index]));
  await forMembers(table.layout, async (member, index) => values[index] && fill(table, member, values[index], signal));
  return table;
}

function allocate(gpu: Gpu, bytes: number): Uint8Array<ArrayBuffer> {
  const { maxBufferBytes } = gpu.device;
  if (bytes <= maxBufferBytes) return new Uint8Array(bytes);
  throw new Error(`${formatCount(bytes)} bytes is more than this device's ${formatCount(maxBufferBytes)}.`);
}

function checker(layout: Layout, expected: (() => string)[], tolerance: () => string): Input["check"] {
  return async (output, context) => {
    const values = await readFields(layout, expected, context);
    const results = await forMembers(layout, async (member, index) =>
      values[index] ? [await compare(output, member, values[index], tolerance(), context.signal)] : [],
    );
    return total(results.flat());
  };
}

const EXPECT = { placeholder: "anything" };
const TOLERANCE = { placeholder: "last digits" };

const buffer: Kind = ({ name }, known, field) => {
  // Nothing says what a `void*` points at, so it is bytes, and its length has no sensible default.
  const layout = known ?? vectorLayout(name, "uchar", 1);
  const length = known
    ? field("Length", "", { placeholder: "global size" })
    : field("Bytes", "", { placeholder: "such as 8 * n" });
  const tolerance = field("Tolerance", "", TOLERANCE);
  const members = layout.members.map((it) => {
    const member = layout.isStruct ? it : undefined;
    const initial = known && !layout.isStruct ? "index" : "";
    return {
      start: field(known ? "Starts as" : "Each byte starts as", initial, {
        placeholder: "zeros",
        takesFile: true,
        member,
      }),
      expect: field("Expect", "", { ...EXPECT, member }),
    };
  });
  return async (gpu, context) => {
    const values = await readFields(
      layout,
      members.map(({ start }) => start),
      context,
    );
    const filed = values.findIndex((it) => it?.file);
    const inFile = Number(values[filed]?.count) / Number(layout.members[filed]?.columns.length);
    const count =
      length() || (!known && !inFile)
        ? countOf(length(), known ? "length" : "number of bytes", context)
        : inFile || product(context.global);
    const shape = [values[filed]?.file?.shape ?? [], context.global].find(
      (sizes) => sizes.length > 1 && product(sizes) === count,
    );
    const table = await fillAll(new Table(name, layout, allocate(gpu, count * layout.bytes), shape), values, context);
    const workItems = product(context.global);
    const sizes = `${formatCount(count)} elements from its file, and the range has ${formatCount(workItems)} work-items`;
    return {
      table,
      remark: inFile && !length() && count !== workItems ? `Note that ${name} has ${sizes}.` : undefined,
      check: checker(
        layout,
        members.map(({ expect }) => expect),
        tolerance,
      ),
      upload(gpu) {
        const value = gpu.buffer(table.bytes);
        return { value, read: async () => table.withBytes(await value.read()), dispose: () => value.dispose() };
      },
    };
  };
};

const image: Kind = ({ name, type }, _, field) => {
  const layout = vectorLayout(name, "uchar", 4);
  const sizes = ["Width", "Height"].map((label) => field(label, "", { placeholder: "file's or global" }));
  const start = field("RGBA bytes start as", "c == 3 ? 255 : floor(random() * 256)", {
    placeholder: "zeros",
    takesFile: true,
  });
  const check = checker(layout, [field("Expect", "", EXPECT)], field("Tolerance", "", { placeholder: "0" }));
  return async (gpu, context) => {
    if (type !== "image2d_t") throw new Error("The playground makes only image2d_t images.");
    const values = await readFields(layout, [start], context);
    const usual = [values[0]?.file?.shape, context.global].find((it) => it?.length === 2) ?? [256, 256];
    const [width = 1, height = 1] = sizes.map((size, i) =>
      countOf(size() || `${usual[i]}`, "width or height", context),
    );
    const table = await fillAll(
      new Table(name, layout, allocate(gpu, width * height * 4), [width, height]),
      values,
      context,
    );
    return {
      table,
      check,
      upload(gpu) {
        const value = gpu.image(new ImageData(new Uint8ClampedArray(table.bytes.buffer), width, height));
        const read = async () => table.withBytes(new Uint8Array((await value.read()).data.buffer));
        return { value, read, dispose: () => value.dispose() };
      },
    };
  };
};

/** A number, a vector or a struct. */
const byValue: Kind = ({ name }, layout, field) => {
  if (!layout) return () => Promise.reject(new Error("The driver does not tell what this type is made of."));
  const texts = layout.members.map((member) => {
    const { length } = member.columns;
    const isCount = !layout.isStruct && length === 1 && /^(n|count|size|len|length)$/i.test(name);
    const initial = layout.isStruct ? "" : isCount ? "n" : Array(length).fill(1).join(", ");
    const extra = { placeholder: "0", member: layout.isStruct ? member : undefined };
    return field(length > 1 ? `${length} values` : "Value", initial, extra);
  });
  return async (_, context) => {
    const values = await readFields(layout, texts, context);
    await forMembers(layout, async ({ columns: { length } }, index) => {
      const count = values[index]?.count ?? length;
      if (count !== length && count !== 1)
        throw new Error(`It takes ${length} number${length > 1 ? "s" : ""}, not ${count}.`);
    });
    const table = await fillAll(new Table(name, layout, new Uint8Array(layout.bytes)), values, context);
    return { table, upload: () => ({ value: table.bytes.buffer }) };
  };
};

const local: Kind = (_, layout, field) => {
  const size = field("Bytes of local memory", `${layout?.bytes ?? 4} * group`);
  return async () => ({ upload: (gpu, context) => ({ value: gpu.local(countOf(size(), "size", context)) }) });
};

const sampler: Kind = (_parameter, _layout, field) => {
  const text = field("Filter: nearest or linear", "nearest");
  return async () => {
    const filter = text();
    if (filter !== "nearest" && filter !== "linear") throw new Error(`"${filter}" is not nearest or linear.`);
    return { upload: (gpu) => ({ value: gpu.sampler({ filter }) }) };
  };
};

const KINDS = { buffer, image, value: byValue, struct: byValue, local, sampler };

/** `typed` gives what the user has put in a field, if anything. */
export function createForm(
  parameter: KernelParameter,
  layout: Layout | undefined,
  typed: (name: string) => string | undefined,
): Form {
  const fields: Field[] = [];
  const field: AddField = (label, initial, { placeholder = "", takesFile, member } = {}) => {
    const name = `${parameter.name}${member ? `.${member.name}` : ""} ${label}`;
    const count = member && member.columns.length > 1 ? `[${member.columns.length}]` : "";
    const shown = member ? `${member.scalar.name} ${member.name}${count}: ${label.toLowerCase()}` : label;
    fields.push({ name, label: shown, initial, placeholder, takesFile });
    return () => (typed(name) ?? initial).trim();
  };
  return { parameter, fields, prepare: KINDS[parameter.kind](parameter, layout, field) };
}
