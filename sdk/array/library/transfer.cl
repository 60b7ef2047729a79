// A pointer to a struct takes a buffer of any type. BITS has the size of its elements.
typedef struct {
  BITS bits;
} Element;

kernel void transfer(global const Element* from, global Element* to, uint count) {
  if (get_global_id(0) < count) to[get_global_id(0)].bits = from[get_global_id(0)].bits;
}
