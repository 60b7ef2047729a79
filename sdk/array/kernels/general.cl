// Computes any one of the formulas in CASES, for arrays of T or of booleans with up to four axes. It is slower than a
// fused kernel, and needs no build for each expression. An operand without a buffer has its one value.
#define OPERAND(name) global const T *name, T name##Value, int name##IsBool, int name##Offset, int4 name##Strides
#define FETCH(name) !name ? name##Value : load(name, name##IsBool, name##Offset + dotOf(coordinates, name##Strides))

INLINE int dotOf(int4 a, int4 b) { return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }
INLINE T load(global const T* array, int isBool, int at) {
  return isBool ? ((global const uchar*)array)[at] : array[at];
}

__attribute__((noinline)) T compute(int formula, T a, T b, T c) {
  switch (formula) { CASES }
  return 0;
}

kernel void general(global T* out, int isBool, int formula, int4 shape, OPERAND(a), OPERAND(b), OPERAND(c)) {
  const int i = get_global_id(0);
  if (i >= shape.x * shape.y * shape.z * shape.w) return;
  const int row = i < shape.w ? 0 : i / shape.w;
  const int4 coordinates = row < shape.z
                               ? (int4)(0, 0, row, i - row * shape.w)
                               : (int4)(row / shape.z / shape.y, row / shape.z % shape.y, row % shape.z, i % shape.w);
  const T value = compute(formula, FETCH(a), FETCH(b), FETCH(c));
  if (isBool)
    ((global uchar*)out)[i] = value;
  else
    out[i] = value;
}
