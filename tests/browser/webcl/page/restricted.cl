// Each macro switches on one thing that WebCL leaves out. Words in comments are harmless: goto, printf, double.
#ifdef DOUBLE_PRAGMA
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

kernel __attribute__((reqd_work_group_size(1, 1, 1))) void first(global int* output) {
  output[0] = sizeof("goto");
}

#ifdef STRUCT
typedef struct {
  int a, b;
} Pair;
kernel void takesStruct(Pair pair, global int* output) { output[0] = pair.b; }
#endif

#ifdef IMAGE_1D
kernel void takesLine(read_only image1d_t line) {}
#endif

kernel void second(global int* output, local int* scratch) {
#if defined(GOTO)
  goto end;
end:
#elif defined(PRINTF)
  printf("hello");
#elif defined(ASYNC_COPY)
  async_work_group_copy(scratch, output, 1, 0);
#elif defined(KERNEL_CALL)
  if (get_global_id(0)) first(output);
#elif defined(DOUBLE) || defined(DOUBLE_PRAGMA)
  double half_more = 1.5;
  output[0] *= half_more;
#elif defined(UNDECLARED)
  output[0] = missing;
#endif
  output[1] = 1;
}
