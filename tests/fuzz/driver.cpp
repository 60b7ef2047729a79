// These stand between the fuzzed session and the real driver. They run no kernel, and build each source only once,
// since a build takes as long as a hundred other inputs.
#include <CL/cl.h>
#include <dlfcn.h>

#include <map>
#include <mutex>
#include <string>
#include <vector>

#define REAL(name) reinterpret_cast<decltype(&(name))>(dlsym(RTLD_NEXT, #name))

namespace {

constexpr std::size_t mostKept = 200;

struct KeptProgram {
  cl_program program = nullptr;
  /// The options of its last build, and the result.
  std::map<std::string, cl_int> built;
};

std::mutex keptMutex;
std::map<std::vector<cl_device_id>, cl_context> keptContexts;
std::map<std::pair<cl_context, std::string>, KeptProgram> keptPrograms;

template <typename Handle>
Handle another(Handle kept, cl_int (*retain)(Handle), cl_int* status) {
  const cl_int retained = retain(kept);
  if (status != nullptr) *status = retained;
  return kept;
}

}  // namespace

extern "C" {

/// A kernel is native code, which only the worker's confinement holds in.
cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel, cl_uint, const size_t*, const size_t*, const size_t*,
                              cl_uint waits, const cl_event* waitList, cl_event* event) {
  return clEnqueueMarkerWithWaitList(queue, waits, waitList, event);
}

/// Programs belong to a context, so that is kept too.
cl_context clCreateContext(const cl_context_properties* properties, cl_uint count, const cl_device_id* devices,
                           void (*notify)(const char*, const void*, size_t, void*), void* user, cl_int* status) {
  const std::lock_guard lock(keptMutex);
  cl_context& kept = keptContexts[{devices, devices + count}];
  if (kept == nullptr) kept = REAL(clCreateContext)(properties, count, devices, notify, user, status);
  return kept == nullptr ? nullptr : another(kept, clRetainContext, status);
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char** parts, const size_t* lengths,
                                     cl_int* status) {
  const std::lock_guard lock(keptMutex);
  std::pair key{context, std::string()};
  for (cl_uint part = 0; part < count; ++part) {
    key.second += lengths != nullptr && lengths[part] > 0 ? std::string(parts[part], lengths[part]) : parts[part];
  }
  if (keptPrograms.contains(key)) return another(keptPrograms[key].program, clRetainProgram, status);
  cl_program program = REAL(clCreateProgramWithSource)(context, count, parts, lengths, status);
  if (program == nullptr || keptPrograms.size() >= mostKept) return program;
  keptPrograms[key].program = program;
  return another(program, clRetainProgram, status);
}

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
                      void (*notify)(cl_program, void*), void* user) {
  const std::lock_guard lock(keptMutex);
  const auto build = [&] { return REAL(clBuildProgram)(program, count, devices, options, notify, user); };
  for (auto& [source, kept] : keptPrograms) {
    if (kept.program != program) continue;
    if (!kept.built.contains(options)) kept.built = {{options, build()}};
    return kept.built[options];
  }
  return build();
}
}
