/** The rules of dtype.ts once more, for TypeScript's checker, so that `read()` has the type of what it returns. */
import type { Complex, DType } from "./dtype.ts";

interface Arrays {
  bool: Uint8Array<ArrayBuffer>;
  int8: Int8Array<ArrayBuffer>;
  int16: Int16Array<ArrayBuffer>;
  int32: Int32Array<ArrayBuffer>;
  int64: BigInt64Array<ArrayBuffer>;
  uint8: Uint8Array<ArrayBuffer>;
  uint16: Uint16Array<ArrayBuffer>;
  uint32: Uint32Array<ArrayBuffer>;
  uint64: BigUint64Array<ArrayBuffer>;
  float16: Float16Array<ArrayBuffer>;
  float32: Float32Array<ArrayBuffer>;
  float64: Float64Array<ArrayBuffer>;
  complex64: Float32Array<ArrayBuffer>;
  complex128: Float64Array<ArrayBuffer>;
}

export type SignedType = "int8" | "int16" | "int32" | "int64";
export type UnsignedType = "uint8" | "uint16" | "uint32" | "uint64";
export type IntegerType = SignedType | UnsignedType;
export type FloatType = "float16" | "float32" | "float64";
export type ComplexType = "complex64" | "complex128";

/** What `read()` gives. A complex number takes two places, and a boolean is 0 or 1. */
export type Values<D extends DType> = Arrays[D];

/** What `item()` gives. An integer beyond 2^53 comes as a BigInt, which this leaves out so that counts need no cast. */
export type Item<D extends DType> = D extends "bool" ? boolean : D extends ComplexType ? Complex : number;

type Tagged = { [D in IntegerType | FloatType as Arrays[D][typeof Symbol.toStringTag]]: D } & {
  Uint8ClampedArray: "uint8";
};
export type DTypeOfValues<A extends { [Symbol.toStringTag]: keyof Tagged }> = Tagged[A[typeof Symbol.toStringTag]];

export type Real<D extends DType> = D extends "complex64" ? "float32" : D extends "complex128" ? "float64" : D;

/** The result of `sqrt` and its like. */
export type Inexact<D extends DType> = D extends "bool" | "int8" | "uint8"
  ? "float16"
  : D extends "int16" | "uint16"
    ? "float32"
    : D extends IntegerType
      ? "float64"
      : D;

/** The result of `divide` and `mean`. */
export type Quotient<D extends DType> = D extends FloatType | ComplexType ? D : "float64";
/** The result of `sum`, `prod` and their running forms. */
export type Total<D extends DType> = D extends "bool" | SignedType ? "int64" : D extends UnsignedType ? "uint64" : D;
/** The result of arithmetic that NumPy does not do on booleans. */
export type Numeric<D extends DType> = D extends "bool" ? "int8" : D;
/** The result of a Fourier transform. */
export type Spectrum<D extends DType> = D extends "float16" | "float32" | "complex64" ? "complex64" : "complex128";

/** The first of `Order` that is among `Members`. */
type First<Order, Members> = Order extends [infer Head extends DType, ...infer Rest]
  ? Head extends Members
    ? Head
    : First<Rest, Members>
  : never;
type AsSigned<D> = D extends "uint8" ? "int16" : D extends "uint16" ? "int32" : D extends "uint32" ? "int64" : D;
type WidestFloat<D extends DType> = First<["float64", "float32", "float16"], Real<Inexact<D>>>;
type Widest<D extends DType> = [D] extends ["bool" | UnsignedType]
  ? First<["uint64", "uint32", "uint16", "uint8", "bool"], D>
  : [D] extends ["bool" | Exclude<IntegerType, "uint64">]
    ? First<["int64", "int32", "int16", "int8"], AsSigned<D>>
    : [Extract<D, ComplexType>] extends [never]
      ? WidestFloat<D>
      : Spectrum<WidestFloat<D>>;

export type Promote<A extends DType, B extends DType> = A extends DType
  ? B extends DType
    ? Widest<A | B>
    : never
  : never;

type WithInteger<D extends DType> = D extends "bool" ? "int64" : D;
/** A `number` that is no literal may or may not be whole, so an integer array gives one of two types with it. */
type WithScalar<D extends DType, S> = S extends boolean
  ? D
  : S extends bigint
    ? WithInteger<D>
    : S extends number
      ? number extends S
        ? WithInteger<D> | Quotient<D>
        : `${S}` extends `${bigint}`
          ? WithInteger<D>
          : Quotient<D>
      : Spectrum<D>;

type Typed<D extends DType> = { readonly dtype: D };

/** The type of an array, or of a scalar on its own. */
export type TypeOf<A> =
  A extends Typed<infer D>
    ? D
    : A extends boolean
      ? "bool"
      : A extends bigint
        ? "int64"
        : A extends number
          ? "float64"
          : "complex128";

/** The type in which two arrays or scalars meet. */
export type Common<A, B> =
  A extends Typed<infer D>
    ? B extends Typed<infer E>
      ? Promote<D, E>
      : WithScalar<D, B>
    : B extends Typed<infer E>
      ? WithScalar<E, A>
      : Promote<TypeOf<A>, TypeOf<B>>;

/** The type that `clip` gives with one bound, which may be null. */
export type Bounded<D extends DType, Bound> = Bound extends null ? D : Common<{ dtype: D }, Bound>;
