// Runs the checks that its arguments name, or all of them, and prints a line for each.
#include "check.h"

#ifdef __EMSCRIPTEN__
#include <emscripten.h>
#endif

cl_platform_id platform;
cl_device_id device;
cl_context context;
cl_command_queue queue;
cl_program program;
_Thread_local cl_int status;

static struct {
  const char* name;
  void (*run)(void);
} checks[64];
static int count;
static atomic_int failures;

void add_check(const char* name, void (*check)(void)) {
  checks[count].name = name;
  checks[count++].run = check;
}

void expect(long long actual, long long expected, const char* text, const char* file, int line) {
  if (actual == expected) return;
  printf("FAILED %s:%d: %s is %lld, not %lld\n", file, line, text, actual, expected);
  failures++;
}

cl_mem ints(size_t count, const int* values) {
  cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, count * sizeof *values, (void*)values, &status);
  OK(status);
  return buffer;
}

int int_at(cl_mem buffer, size_t index) {
  int value = -1;
  OK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, index * sizeof value, sizeof value, &value, 0, NULL, NULL));
  return value;
}

void scale(cl_command_queue on, cl_program from, cl_mem buffer, size_t count, int by) {
  cl_kernel kernel = clCreateKernel(from, "scale", &status);
  OK(status);
  OK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
  OK(clSetKernelArg(kernel, 1, sizeof by, &by));
  OK(clEnqueueNDRangeKernel(on, kernel, 1, NULL, &count, NULL, 0, NULL, NULL));
  OK(clReleaseKernel(kernel));
}

// C++ programs make their context in a constructor and finish in a destructor, where nothing can be suspended.
__attribute__((constructor)) static void start(void) {
  OK(clGetPlatformIDs(1, &platform, NULL));
  OK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
  const cl_context_properties properties[] = {CL_CONTEXT_PLATFORM, (cl_context_properties)platform, 0};
  context = clCreateContext(properties, 1, &device, NULL, NULL, &status);
  queue = clCreateCommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE, &status);
}

static void finish(void) { printf("finished with %d\n", clFinish(queue)); }

#ifdef __EMSCRIPTEN__
static void exit_with_result(cl_event event, cl_int reached, void* buffer) {
  printf("called back with %d\n", int_at(buffer, 0));
  emscripten_force_exit(failures);
}

static void launch_from_event_loop(void* unused) {
  cl_mem buffer = ints(1, (int[]){6});
  cl_event done;
  scale(queue, program, buffer, 1, 7);
  OK(clEnqueueMarker(queue, &done));
  OK(clSetEventCallback(done, CL_COMPLETE, exit_with_result, buffer));
}
#endif

int main(int argc, char** argv) {
  atexit(finish);
  const char* source = "#include \"files/kernels.cl\"";
  program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
  OK(clBuildProgram(program, 0, NULL, "-I files/include", NULL, NULL));
#ifdef __EMSCRIPTEN__
  if (argc == 2 && strcmp(argv[1], "event-loop") == 0) {
    emscripten_async_call(launch_from_event_loop, NULL, 0);
    emscripten_exit_with_live_runtime();
  }
#endif
  for (int index = 0; index < count; index++) {
    int isChosen = argc == 1;
    for (int at = 1; at < argc; at++) isChosen |= strstr(checks[index].name, argv[at]) != NULL;
    const int before = failures;
    if (isChosen) checks[index].run();
    if (isChosen && failures == before) printf("ok %s\n", checks[index].name);
  }
  return failures > 0;
}
