#define NEIGHBOURS (2 + 1)
typedef float real;
typedef real matrix[2][2];

typedef struct {
  char tag; /* struct decoy { int x; }; */
  double weight;
} Neighbour;

#ifdef NARROW
struct cell { short mass; };
#else
struct __attribute__((packed)) cell { uchar flag; long mass; };
#endif

typedef struct box {
  int x, y __attribute__((aligned(16)));
#if 0
  float absent;
#endif
  float3 centre;
  Neighbour neighbours[NEIGHBOURS];
  struct cell cell;
  struct { real low, high; } bounds[2][2];
  union { uint bits; float number; };
  matrix turn;
  enum { KEEP, SCALE } mode;
  __typeof__(1.0f) gain;
} Box;
typedef Box Alias;

// Shows that each field lies where the kernel looks for it.
kernel void report(global double* out, Alias box) {
  const double fields[] = {sizeof box, box.x, box.y, box.centre.z, box.neighbours[2].tag, box.neighbours[2].weight,
                           box.cell.mass, box.bounds[1][0].high, box.bits, box.turn[1][1]};
  for (int i = 0; i < 10; i++) out[i] = fields[i];
}

kernel void grow(global Neighbour* all, global float* unused) {
  struct inner { int hidden; } step = {1};
  all[get_global_id(0)].tag += step.hidden;
  all[get_global_id(0)].weight *= 2;
}
