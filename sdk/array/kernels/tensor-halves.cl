// c = a × b for halves on NVIDIA's tensor cores, with sums in floats. The matrices are stored by rows, and n and depth
// are multiples of 8. A work-group of four warps computes a tile of 128 × 128, and each warp a quarter of it.
#define DEPTH 32
// A third stage would pass the 48 KiB of local memory that NVIDIA's OpenCL gives.
#define STAGES 2
// Local memory counts in packs of 8 halves. A stage has a slab of a, 128 × 4 packs, and one of b, 32 × 16. The packs of
// each row are permuted, so that the eight rows which one instruction reads lie in different banks.
#define STAGE 1024
#define IN_A(row, pack) ((row)*4 + ((pack) ^ (row) / 2 % 4))
#define IN_B(row, pack) (512 + (row)*16 + ((pack) ^ (row) % 8))
#define ADDRESS(at) (base + 16 * (at))

// What lies outside a matrix is filled with zeros.
#define COPY(at, matrix, offset, isInside)                                         \
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(ADDRESS(at)), \
               "l"(matrix + ((isInside) ? (offset) : 0)), "r"((isInside) ? 16 : 0))

#define FETCH(stage, start)                                                                                        \
  UNROLLED(i, 4) {                                                                                                 \
    const int row = i * 32 + item / 4, k = (start) + item % 4 * 8;                                                 \
    COPY((stage) + IN_A(row, item % 4), a, (top + row) * depth + k, top + row < m && k < depth);                   \
    const int line = i * 8 + item / 16, column = left + item % 16 * 8;                                             \
    COPY((stage) + IN_B(line, item % 16), b, ((start) + line) * n + column, (start) + line < depth && column < n); \
  }                                                                                                                \
  asm volatile("cp.async.commit_group;")

#define LOAD_SQUARE(to, how, at)                                                         \
  asm volatile("ldmatrix.sync.aligned.m8n8.x4" how ".shared.b16 {%0, %1, %2, %3}, [%4];" \
               : "=r"(to[0]), "=r"(to[1]), "=r"(to[2]), "=r"(to[3])                      \
               : "r"(ADDRESS(at)))

#define LOAD_FRAGMENTS(stage, step)                                                                                 \
  UNROLLED(i, 4) {                                                                                                  \
    LOAD_SQUARE(fromA[step][i], "", (stage) + IN_A(warpTop + i * 16 + lane % 16, (step)*2 + lane / 16));            \
    LOAD_SQUARE(fromB[step][i], ".trans", (stage) + IN_B((step)*16 + lane % 16, warpLeft / 8 + i * 2 + lane / 16)); \
  }

#define MULTIPLY_ADD(step)                                                                                 \
  UNROLLED(p, 4) UNROLLED(q, 8) {                                                                          \
    asm volatile(                                                                                          \
        "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, " \
        "{%0, %1, %2, %3};"                                                                                \
        : "+f"(sum[p][q][0]), "+f"(sum[p][q][1]), "+f"(sum[p][q][2]), "+f"(sum[p][q][3])                   \
        : "r"(fromA[step][p][0]), "r"(fromA[step][p][1]), "r"(fromA[step][p][2]), "r"(fromA[step][p][3]),  \
          "r"(fromB[step][q / 2][q % 2 * 2]), "r"(fromB[step][q / 2][q % 2 * 2 + 1]));                     \
  }

kernel IN_GROUPS_OF(128) void multiply(global const ushort* a, global const ushort* b, global half* c, int m, int n,
                                       int depth) {
  local uint4 slabs[STAGES * STAGE];
  const uint base = (uint)slabs;
  const uint item = get_local_id(0), lane = item % 32, warpTop = item / 64 * 64, warpLeft = item / 32 % 2 * 64;
  const int top = get_group_id(1) * 128, left = get_group_id(0) * 128;
  float sum[4][8][4] = {{{0}}};
  uint fromA[2][4][4], fromB[2][4][4];
  UNROLLED(stage, STAGES) { FETCH(stage * STAGE, stage * DEPTH); }
  asm volatile("cp.async.wait_group %0;" ::"n"(STAGES - 1));
  barrier(CLK_LOCAL_MEM_FENCE);
  LOAD_FRAGMENTS(0, 0);
  // Once all warps have a stage in their registers, it is filled again, and they go on with the next.
  for (int start = 0, stage = 0; start < depth; start += DEPTH) {
    LOAD_FRAGMENTS(stage, 1);
    MULTIPLY_ADD(0);
    asm volatile("cp.async.wait_group %0;" ::"n"(STAGES - 2));
    barrier(CLK_LOCAL_MEM_FENCE);
    FETCH(stage, start + STAGES * DEPTH);
    stage = stage + STAGE == STAGES * STAGE ? 0 : stage + STAGE;
    LOAD_FRAGMENTS(stage, 0);
    MULTIPLY_ADD(1);
  }
  asm volatile("cp.async.wait_group 0;");

  UNROLLED(p, 4) UNROLLED(q, 8) UNROLLED(j, 2) {
    const int row = top + warpTop + p * 16 + j * 8 + lane / 4, column = left + warpLeft + q * 8 + lane % 4 * 2;
    uint pair;
    asm("cvt.rn.f16x2.f32 %0, %1, %2;" : "=r"(pair) : "f"(sum[p][q][2 * j + 1]), "f"(sum[p][q][2 * j]));
    if (row < m && column < n) ((global uint*)c)[(row * n + column) / 2] = pair;
  }
}
