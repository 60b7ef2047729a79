// c = a × b for n × n matrices stored by rows, tuned for a GPU.
// A work-group computes a tile of c, TILE_ROWS × TILE_COLUMNS, and takes a and b through local memory in slabs that
// are DEPTH thick. Each work-item keeps ITEM_ROWS × ITEM_COLUMNS sums in registers. Data moves in quads of 4 floats.
#define GROUP_X (TILE_COLUMNS / ITEM_COLUMNS)
#define GROUP_Y (TILE_ROWS / ITEM_ROWS)
#define ITEMS (GROUP_X * GROUP_Y)
#define TILE_QUADS (TILE_COLUMNS / 4)
#define DEPTH_QUADS (DEPTH / 4)
#define A_LOADS (TILE_ROWS * DEPTH_QUADS / ITEMS)
#define B_LOADS (DEPTH * TILE_QUADS / ITEMS)
#define UNROLLED(i, count) _Pragma("unroll") for (int i = 0; i < (count); i++)

// WHOLE_QUADS says that n is a multiple of 4, so that a quad is one aligned access.
float4 loadQuad(global const float* restrict matrix, int n, int row, int quad) {
#if WHOLE_QUADS
  return row < n && quad < n / 4 ? ((global const float4*)matrix)[row * (n / 4) + quad] : 0;
#else
  float values[4];
  UNROLLED(i, 4) values[i] = row < n && quad * 4 + i < n ? matrix[row * n + quad * 4 + i] : 0;
  return vload4(0, values);
#endif
}

void storeQuad(global float* restrict matrix, int n, int row, int quad, float4 value) {
#if WHOLE_QUADS
  if (row < n && quad < n / 4) ((global float4*)matrix)[row * (n / 4) + quad] = value;
#else
  const float values[4] = {value.x, value.y, value.z, value.w};
  UNROLLED(i, 4) if (row < n && quad * 4 + i < n) matrix[row * n + quad * 4 + i] = values[i];
#endif
}

kernel __attribute__((reqd_work_group_size(GROUP_X, GROUP_Y, 1)))
void multiply(global const float* restrict a, global const float* restrict b, global float* restrict c, int n) {
  // Two of each, so that one is filled while the other is read, with one barrier a round.
  // The slab of a is transposed. Its spare column spreads the transposing writes over the memory banks.
  local float4 slabA[2][DEPTH][TILE_ROWS / 4 + 1];
  local float4 slabB[2][DEPTH][TILE_QUADS];
  const int x = get_local_id(0);
  const int y = get_local_id(1);
  const int item = y * GROUP_X + x;
  const int top = get_group_id(1) * TILE_ROWS;
  const int left = get_group_id(0) * TILE_QUADS;

  float4 sum[ITEM_ROWS][ITEM_COLUMNS / 4] = {{0}};
  float4 nextA[A_LOADS];
  float4 nextB[B_LOADS];
  // Each round fetches a slab into registers, and hides the wait by multiplying the slab before it.
  for (int start = 0, side = 0; start < n + DEPTH; start += DEPTH, side ^= 1) {
    UNROLLED(i, A_LOADS) {
      const int at = i * ITEMS + item;
      nextA[i] = loadQuad(a, n, top + at / DEPTH_QUADS, start / 4 + at % DEPTH_QUADS);
    }
    UNROLLED(i, B_LOADS) {
      const int at = i * ITEMS + item;
      nextB[i] = loadQuad(b, n, start + at / TILE_QUADS, left + at % TILE_QUADS);
    }
    if (start > 0) {
      UNROLLED(k, DEPTH) UNROLLED(p, ITEM_ROWS / 4) UNROLLED(q, ITEM_COLUMNS / 4) {
        const float4 fromA = slabA[side ^ 1][k][p * GROUP_Y + y];
        const float4 fromB = slabB[side ^ 1][k][q * GROUP_X + x];
        sum[p * 4 + 0][q] += fromA.x * fromB;
        sum[p * 4 + 1][q] += fromA.y * fromB;
        sum[p * 4 + 2][q] += fromA.z * fromB;
        sum[p * 4 + 3][q] += fromA.w * fromB;
      }
    }
    UNROLLED(i, A_LOADS) {
      const int at = i * ITEMS + item;
      const float values[4] = {nextA[i].x, nextA[i].y, nextA[i].z, nextA[i].w};
      UNROLLED(k, 4) ((local float*)slabA[side][at % DEPTH_QUADS * 4 + k])[at / DEPTH_QUADS] = values[k];
    }
    UNROLLED(i, B_LOADS) {
      const int at = i * ITEMS + item;
      slabB[side][at / TILE_QUADS][at % TILE_QUADS] = nextB[i];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }

  UNROLLED(r, ITEM_ROWS) UNROLLED(q, ITEM_COLUMNS / 4) {
    storeQuad(c, n, top + (r / 4 * GROUP_Y + y) * 4 + r % 4, left + q * GROUP_X + x, sum[r][q]);
  }
}
