#include "opencl/recipe.hpp"

namespace pagecl::opencl {
namespace {

template <class Owned>
auto rawHandles(const std::vector<Owned>& handles) {
  std::vector<typename Owned::element_type*> raws;
  raws.reserve(handles.size());
  for (const auto& handle : handles) raws.push_back(handle.get());
  return raws;
}

/// `#line` gives the text the name and the line numbers that its author knows, whatever stands ahead of it.
Handle<cl_program> programFrom(const Recipe& recipe, std::string_view macros, std::string_view name,
                               std::string_view text) {
  constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
  if (text.starts_with(byteOrderMark)) text.remove_prefix(byteOrderMark.size());
  const std::string whole = fmt::format("{}#line 1 \"{}\"\n{}\n", macros, name, text);
  const char* start = whole.data();
  const std::size_t length = whole.size();
  return create("take the source", clCreateProgramWithSource, recipe.context.get(), 1U, &start, &length);
}

void appendLog(const Recipe& recipe, Attempt& result) {
  for (const auto& device : recipe.devices) {
    const auto log =
        query<std::string>(clGetProgramBuildInfo, result.program.get(), device.get(), CL_PROGRAM_BUILD_LOG);
    if (log.find_first_not_of(" \r\n") != std::string::npos && result.log.find(log) == std::string::npos) {
      result.log += log;
    }
  }
}

}  // namespace

Attempt attempt(const Recipe& recipe, bool withArgumentInfo) {
  const auto devices = rawHandles(recipe.devices);
  const auto deviceCount = static_cast<cl_uint>(devices.size());
  Attempt result;
  std::vector<Handle<cl_program>> objects;
  for (const Unit& unit : recipe.units) {
    const std::string flags = unit.options.flags + (withArgumentInfo ? "-cl-kernel-arg-info" : "");
    result.program = programFrom(recipe, unit.options.macros, "source", unit.source);
    if (recipe.stage == Stage::build) {
      result.status =
          clBuildProgram(result.program.get(), deviceCount, devices.data(), flags.c_str(), nullptr, nullptr);
    } else {
      std::vector<Handle<cl_program>> headers;
      std::vector<const char*> names;
      for (const Header& header : unit.headers) {
        headers.push_back(programFrom(recipe, "", header.name, header.text));
        names.push_back(header.name.c_str());
      }
      const auto raws = rawHandles(headers);
      result.status = clCompileProgram(result.program.get(), deviceCount, devices.data(), flags.c_str(),
                                       static_cast<cl_uint>(raws.size()), raws.empty() ? nullptr : raws.data(),
                                       names.empty() ? nullptr : names.data(), nullptr, nullptr);
    }
    appendLog(recipe, result);
    if (result.status != CL_SUCCESS) return result;
    objects.push_back(result.program);
  }
  if (recipe.stage == Stage::link) {
    // The other link options only permit faster arithmetic, and PoCL withholds argument information if it gets any.
    const char* flags = recipe.linkOptions.library ? "-create-library" : nullptr;
    const auto raws = rawHandles(objects);
    cl_program linked = clLinkProgram(recipe.context.get(), deviceCount, devices.data(), flags,
                                      static_cast<cl_uint>(raws.size()), raws.data(), nullptr, nullptr, &result.status);
    result.program = linked != nullptr ? own(linked) : nullptr;
    if (result.program) appendLog(recipe, result);
  }
  return result;
}

std::vector<Handle<cl_kernel>> kernelsOf(const Handle<cl_program>& program) {
  constexpr std::string_view action = "list the program's kernels";
  cl_uint count = 0;
  check(clCreateKernelsInProgram(program.get(), 0, nullptr, &count), action);
  std::vector<cl_kernel> raws(count);
  if (count > 0) check(clCreateKernelsInProgram(program.get(), count, raws.data(), nullptr), action);
  std::vector<Handle<cl_kernel>> kernels;
  kernels.reserve(count);
  for (cl_kernel raw : raws) kernels.push_back(own(raw));
  return kernels;
}

}  // namespace pagecl::opencl
