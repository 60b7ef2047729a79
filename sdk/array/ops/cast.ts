/** Conversions between types, and the making of operands from scalars. */
import {
  cType,
  type DType,
  isInteger,
  kindOf,
  promote,
  promoteWithScalar,
  realOf,
  type Scalar,
  scalarType,
} from "../dtype.ts";
import { constant, dtypeOf, formula, type View } from "../graph.ts";
import { broadcastTo, type Shape } from "../layout.ts";

export type Operand = View | Scalar;

export const isView = (operand: Operand): operand is View => typeof operand === "object" && "node" in operand;

/** `$0` is a value of the type `from`. */
function conversion(from: DType, to: DType): string {
  const isComplex = kindOf(from) === "c";
  if (to === "bool") return isComplex ? "$0.x != 0 || $0.y != 0" : "$0 != 0";
  if (kindOf(to) === "c") return isComplex ? `convert_${cType(to)}($0)` : `(${cType(to)})((${cType(realOf(to))})$0, 0)`;
  if (isComplex) throw new TypeError(`${from} cannot be converted to ${to}; take real(), imag() or abs() first`);
  // C leaves a float outside the integer's range undefined, so devices would differ.
  if (kindOf(from) === "f" && isInteger(to)) return `isnan($0) ? 0 : convert_${cType(to)}_sat($0)`;
  // Rounding to a float first could round twice.
  return to === "float16" && from === "float64" ? "$0" : `(${cType(to)})$0`;
}

export function cast(operand: Operand, dtype: DType): View {
  if (!isView(operand)) return constant(dtype, operand);
  return dtypeOf(operand) === dtype
    ? operand
    : formula(dtype, operand.shape, conversion(dtypeOf(operand), dtype), [operand]);
}

export function commonType(operands: readonly Operand[]): DType {
  const types = operands.filter(isView).map(dtypeOf);
  const scalars = operands.filter((operand): operand is Scalar => !isView(operand));
  return types.length > 0
    ? scalars.reduce(promoteWithScalar, types.reduce(promote))
    : scalars.map(scalarType).reduce(promote);
}

export const shapeOf = (operand: Operand): Shape => (isView(operand) ? operand.shape : []);

const KIND_RANKS = { b: 0, i: 1, u: 1, f: 2, c: 3 };

/** A value to be stored in an array of `dtype`. A conversion to a lower kind would lose its fractions without a word. */
export function storable(operand: Operand, dtype: DType, shape: Shape): View {
  if (isView(operand) && KIND_RANKS[kindOf(dtypeOf(operand))] > KIND_RANKS[kindOf(dtype)]) {
    throw new TypeError(
      `${dtypeOf(operand)} values cannot be stored in an array of ${dtype}; convert one of the two with astype()`,
    );
  }
  return fit(operand, dtype, shape);
}

/** The conversion comes second, so that it is fused into its user even where the operand is repeated. */
export function fit(operand: Operand, dtype: DType, shape: Shape): View {
  return isView(operand) ? cast(broadcastTo(operand, shape), dtype) : broadcastTo(constant(dtype, operand), shape);
}
