/** The bytes of an argument, seen as rows: one for each element, with a column for each scalar in it. */
import { formatValue, type Scalar, scalarNamed, type Value } from "../../../sdk/data/index.ts";

export interface Column {
  name: string;
  scalar: Scalar;
  offset: number;
}

/** What one text field fills: a scalar, a vector or an array, which may be a member of a struct. */
export interface Member {
  name: string;
  scalar: Scalar;
  columns: Column[];
}

export interface Layout {
  /** From one element to the next, with all padding. */
  bytes: number;
  isStruct: boolean;
  members: Member[];
}

function vectorColumns(name: string, scalar: Scalar, width: number): Column[] {
  const suffix = (lane: number) => (width === 1 ? "" : width <= 4 ? `.${"xyzw"[lane]}` : `.s${lane.toString(16)}`);
  return Array.from({ length: width }, (_, lane) => ({
    name: name + suffix(lane),
    scalar,
    offset: lane * scalar.bytes,
  }));
}

export function vectorLayout(name: string, scalarName: string, width: number): Layout {
  const scalar = scalarNamed(scalarName);
  // A vector of three takes the room of four.
  const bytes = scalar.bytes * (width === 3 ? 4 : width);
  return { bytes, isStruct: false, members: [{ name, scalar, columns: vectorColumns(name, scalar, width) }] };
}

export class Table {
  readonly length: number;
  readonly columns: Column[];
  private readonly view: DataView;

  /** `shape` is the grid that the elements form, width first, where they are known to form one. */
  constructor(
    readonly name: string,
    readonly layout: Layout,
    readonly bytes: Uint8Array<ArrayBuffer>,
    readonly shape: number[] = [],
  ) {
    this.length = bytes.length / layout.bytes;
    this.columns = layout.members.flatMap(({ columns }) => columns);
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  withBytes(bytes: Uint8Array<ArrayBuffer>): Table {
    return new Table(this.name, this.layout, bytes, this.shape);
  }

  get(row: number, { scalar, offset }: Column): Value {
    return scalar.get(this.view, row * this.layout.bytes + offset, true);
  }

  set(row: number, { scalar, offset }: Column, value: Value): void {
    scalar.set(this.view, row * this.layout.bytes + offset, value);
  }

  text(row: number, column: Column): string {
    return formatValue(column.scalar, this.get(row, column));
  }

  /** Counts through the scalars of each element in turn, and skips padding. */
  flat(index: number): Value {
    const { columns } = this;
    return this.get(Math.floor(index / columns.length), columns[index % columns.length] as Column);
  }

  /** As the kernel would write it, such as `points[3].position.x`. */
  placeOf(row: number, column: Column): string {
    return `${this.name}[${row}]${this.layout.isStruct ? `.${column.name}` : column.name.slice(this.name.length)}`;
  }
}
