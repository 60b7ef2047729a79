/** What a kernel's parameter is made of. For a struct, PageCL asks the device's compiler. */
import type { FieldType, KernelParameter, Program } from "pagecl";
import { scalarNamed } from "../../sdk/data/index.ts";
import { type Column, type Layout, type Member, vectorLayout } from "./data/table.ts";

/** Each member has fields in the form, and each scalar a column in the table. */
const MOST_MEMBERS = 256;
const MOST_SCALARS = 65536;
/** An enum, a `bool` or a `size_t` is known only by its size. */
const INTEGERS: Record<number, string> = { 1: "uchar", 2: "ushort", 4: "int", 8: "ulong" };

const countScalars = ({ fields, element, length = 1 }: FieldType): number =>
  fields?.reduce((sum, { type }) => sum + countScalars(type), 0) ?? (element ? length * countScalars(element) : 1);

/** An array or a vector of numbers is one member, and an array of structs has the members of each. */
function membersOf(name: string, type: FieldType, offset: number): Member[] {
  const { fields, element, length = 0, byteLength } = type;
  if (fields)
    return fields.flatMap((it) => membersOf(name ? `${name}.${it.name}` : it.name, it.type, offset + it.offset));
  if (element) {
    const parts = Array.from({ length }, (_, i) =>
      membersOf(`${name}[${i}]`, element, offset + i * element.byteLength),
    ).flat();
    if (!parts[0] || parts[0].name !== `${name}[0]`) return parts;
    return [{ name, scalar: parts[0].scalar, columns: parts.flatMap(({ columns }) => columns) }];
  }
  const known = type.scalar ?? INTEGERS[byteLength];
  if (!known) return membersOf(name, { byteLength, length: byteLength, element: { byteLength: 1 } }, offset);
  const column: Column = { name, scalar: scalarNamed(known), offset };
  return [{ name, scalar: column.scalar, columns: [column] }];
}

async function structOf(program: Program, { type, kind, bytes }: KernelParameter): Promise<FieldType | undefined> {
  try {
    if (!type.startsWith("void")) return await program.struct(type.replace("*", "").trim());
  } catch (error) {
    if (!(error instanceof cl.CLError) || error.code !== cl.CL_INVALID_VALUE) throw error;
  }
  const allBytes = { byteLength: bytes, length: bytes, element: { byteLength: 1 } };
  const raw = /^enum /.test(type) ? { name: "value", type: { byteLength: bytes } } : { name: "bytes", type: allBytes };
  return kind === "struct" && bytes > 0 ? { byteLength: bytes, fields: [{ ...raw, offset: 0 }] } : undefined;
}

/** Gives nothing where the elements' type is unknown, as for `void*`. */
export async function layoutOf(program: Program, parameter: KernelParameter): Promise<Layout | undefined> {
  const { name, type, kind, scalar, width } = parameter;
  if (scalar) return vectorLayout(name, scalar, width || 1);
  const struct = kind === "image" || kind === "sampler" ? undefined : await structOf(program, parameter);
  if (!struct) return undefined;
  const members = countScalars(struct) <= MOST_SCALARS ? membersOf("", struct, 0) : undefined;
  if (members && members.length <= MOST_MEMBERS) return { bytes: struct.byteLength, isStruct: true, members };
  throw new Error(
    `${type} ${name}: the playground shows structs of at most ${MOST_MEMBERS} members and ${MOST_SCALARS} numbers.`,
  );
}
