// Programs. The compiler runs in another thread, so a build only asks for its answer, and throws while there is none.
#include "driver/api/imports.hpp"
#include "driver/api/objects.hpp"
#include "driver/driver.hpp"

namespace pagecl::driver {
namespace {

using nlohmann::json;

/// The CPU's program fills in its constants by itself, and expects zeros.
std::shared_ptr<Executable> load(Device& device, json& executable) {
  const auto constants = device.heap.allocate(executable["staticBytes"]);
  std::vector<cl_uint> words = executable.value("constants", json::array());
  for (const std::size_t pointer : executable.value("pointers", json::array())) words[pointer] += constants->address;
  words.resize(constants->size / sizeof(cl_uint));
  device.put(constants->address, words.data(), constants->size);
  return std::make_shared<Executable>(device, js::loadProgram(constants->address), constants,
                                      std::move(executable["kernels"]));
}

/// The CPU rounds correctly anyway. So its request leaves that option out, and fits the GPU's once it is recorded.
std::string flagsFor(const Device& device, std::string flags) {
  constexpr std::string_view option = "-cl-fp32-correctly-rounded-divide-sqrt ";
  const std::size_t at = flags.find(option);
  if (at == std::string::npos) return flags;
  if (device.isGpu()) opencl::fail(CL_BUILD_PROGRAM_FAILURE, "the built-in GPU cannot do what {}asks", option);
  return flags.erase(at, option.size());
}

cl_int compile(_cl_program& program, std::string_view stage, cl_int failure) {
  const json request{{"stage", stage}, {"target", program.device.facts.target}, {"units", program.units}};
  const std::string question = request.dump(-1, ' ', false, json::error_handler_t::replace);
  std::string text(static_cast<std::size_t>(js::findAnswer(question.data(), question.size())), '\0');
  if (text.empty()) throw CompilerPending();
  js::copyAnswer(text.data());
  json answer = json::parse(text);
  program.log = answer["log"];
  if (answer.value("unavailable", false)) return CL_COMPILER_NOT_AVAILABLE;
  if (answer["ok"] != true) return failure;
  if (!answer.contains("executable")) return CL_SUCCESS;
  program.executable = load(program.device, answer["executable"]);
  return CL_SUCCESS;
}

}  // namespace

void forgetAnswers() { js::forgetAnswers(); }

}  // namespace pagecl::driver

using namespace pagecl::driver;

cl_program clCreateProgramWithSource(cl_context context, cl_uint, const char** texts, const size_t* lengths,
                                     cl_int* status) {
  return created(_cl_program{context->device, {texts[0], lengths[0]}}, status);
}

cl_int clReleaseProgram(cl_program program) { return release(program); }

cl_int clBuildProgram(cl_program program, cl_uint, const cl_device_id*, const char* flags, void (*)(cl_program, void*),
                      void*) {
  program->units.push_back(
      {{"source", program->source}, {"flags", flagsFor(program->device, flags)}, {"headers", json::array()}});
  return compile(*program, "executable", CL_BUILD_PROGRAM_FAILURE);
}

cl_int clCompileProgram(cl_program program, cl_uint, const cl_device_id*, const char* flags, cl_uint count,
                        const cl_program* headers, const char** names, void (*)(cl_program, void*), void*) {
  json files = json::array();
  for (cl_uint index = 0; index < count; ++index)
    files.push_back({{"name", names[index]}, {"text", headers[index]->source}});
  program->units.push_back(
      {{"source", program->source}, {"flags", flagsFor(program->device, flags)}, {"headers", files}});
  return compile(*program, "compile", CL_COMPILE_PROGRAM_FAILURE);
}

cl_program clLinkProgram(cl_context context, cl_uint, const cl_device_id*, const char* flags, cl_uint count,
                         const cl_program* objects, void (*)(cl_program, void*), void*, cl_int* status) {
  _cl_program linked{context->device};
  for (cl_uint index = 0; index < count; ++index) {
    for (const json& unit : objects[index]->units) linked.units.push_back(unit);
  }
  // The session's only flag for a link is the one that makes a library.
  *status = compile(linked, flags != nullptr ? "library" : "executable", CL_LINK_PROGRAM_FAILURE);
  return created(std::move(linked), nullptr);
}

cl_int clGetProgramBuildInfo(cl_program program, cl_device_id, cl_program_build_info name, size_t size, void* value,
                             size_t* sizeReturned) {
  const Answer answer{size, value, sizeReturned};
  return name == CL_PROGRAM_BUILD_LOG ? answer.text(program->log) : CL_INVALID_VALUE;
}

cl_int clGetProgramInfo(cl_program program, cl_program_info name, size_t size, void* value, size_t* sizeReturned) {
  const Answer answer{size, value, sizeReturned};
  return name == CL_PROGRAM_NUM_KERNELS ? answer.as(program->executable->kernels.size()) : CL_INVALID_VALUE;
}
