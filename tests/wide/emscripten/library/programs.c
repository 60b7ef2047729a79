// Includes, binaries, failed builds and printf.
#include "check.h"

static cl_program from(const char* source) { return clCreateProgramWithSource(context, 1, &source, NULL, &status); }

static int scaled(cl_program built, int value) {
  cl_mem buffer = ints(1, &value);
  scale(queue, built, buffer, 1, 2);
  value = int_at(buffer, 0);
  OK(clReleaseMemObject(buffer));
  OK(clReleaseProgram(built));
  return value;
}

CHECK(includes_come_by_macro_and_by_absolute_path) {
  char folder[256], source[512], options[128];
  snprintf(source, sizeof source,
           "#include HEADER\n#include \"%s/files/include/factor.h\"\n#if 0\n#include <none.h>\n#endif\n"
           "__kernel void scale(__global int* x, int by) { x[0] *= by * SEVEN * FACTOR; }",
           getcwd(folder, sizeof folder));
  const char* given = "-DHEADER=<seven.h> -D QUOTED=\"1 -Inone\" -I \"files/include\"/detail";
  cl_program built = from(source);
  OK(clBuildProgram(built, 1, &device, given, NULL, NULL));
  OK(clGetProgramBuildInfo(built, device, CL_PROGRAM_BUILD_OPTIONS, sizeof options, options, NULL));
  EQUAL(strcmp(options, given), 0);
  EQUAL(scaled(built, 3), 42);
}

CHECK(a_binary_loads_and_a_damaged_one_is_refused) {
  size_t size = INFO(size_t, clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES);
  unsigned char* binary = malloc(size);
  OK(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL));
  cl_int own = 1;
  cl_program loaded =
      clCreateProgramWithBinary(context, 1, &device, &size, (const unsigned char**)&binary, &own, &status);
  OK(own);
  OK(clBuildProgram(loaded, 0, NULL, NULL, NULL, NULL));
  EQUAL(scaled(loaded, 4), 8);
  binary[0] ^= 1;
  EQUAL(clCreateProgramWithBinary(context, 1, &device, &size, (const unsigned char**)&binary, &own, &status), NULL);
  EQUAL(own, CL_INVALID_BINARY);
  EQUAL(status, CL_INVALID_BINARY);
  free(binary);
}

static void note_build(cl_program built, void* result) {
  *(cl_int*)result = INFO(cl_int, clGetProgramBuildInfo, built, device, CL_PROGRAM_BUILD_STATUS);
}

CHECK(a_failed_build_has_its_log_and_its_callback) {
  const char* parts[] = {"__kernel void k(__global int* x) {\nIGNORED", "x[0] = missing; }"};
  cl_program broken = clCreateProgramWithSource(context, 2, parts, (size_t[]){35, 0}, &status);
  cl_int result = 1;
  char log[2048];
  EQUAL(clBuildProgram(broken, 0, NULL, "", note_build, &result), CL_BUILD_PROGRAM_FAILURE);
  EQUAL(result, CL_BUILD_ERROR);
  OK(clGetProgramBuildInfo(broken, device, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL));
  EQUAL(strstr(log, ":2:8") != NULL && strstr(log, "missing") != NULL, 1);
  OK(clReleaseProgram(broken));
}

CHECK(units_compile_with_given_headers_and_link) {
  cl_program header = from("#include \"seven.h\"\n");
  cl_program unit = from("#include \"given.h\"\n__kernel void scale(__global int* x, int by) { x[0] *= by * SEVEN; }");
  OK(clCompileProgram(unit, 0, NULL, "-I files/include/detail", 1, &header, (const char*[]){"given.h"}, NULL, NULL));
  cl_int result = 1;
  cl_program linked = clLinkProgram(context, 0, NULL, NULL, 1, &unit, note_build, &result, &status);
  EQUAL(result, CL_BUILD_SUCCESS);
  EQUAL(scaled(linked, 1), 14);
  OK(clReleaseProgram(unit));
  OK(clReleaseProgram(header));
}

// The test looks at these lines.
CHECK(kernels_print_in_order) {
  cl_kernel kernel = clCreateKernel(program, "say", &status);
  for (int number = 1; number <= 2; number++) {
    printf("host %d, ", number);
    OK(clSetKernelArg(kernel, 0, sizeof number, &number));
    OK(clEnqueueTask(queue, kernel, 0, NULL, NULL));
    OK(clFinish(queue));
  }
  OK(clReleaseKernel(kernel));
}
