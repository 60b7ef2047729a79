#include "opencl/recipe.hpp"

#include "opencl/build_log.hpp"
#include "opencl/includes.hpp"
#include "opencl/workarounds.hpp"

namespace pagecl::opencl {
namespace {

template <class Owned>
auto rawHandles(const std::vector<Owned>& handles) {
  std::vector<typename Owned::element_type*> raws;
  raws.reserve(handles.size());
  for (const auto& handle : handles) raws.push_back(handle.get());
  return raws;
}

Handle<cl_program> programFrom(const Recipe& recipe, const std::string& whole) {
  const char* start = whole.data();
  const std::size_t length = whole.size();
  return create("take the source", clCreateProgramWithSource, recipe.context.get(), 1U, &start, &length);
}

void appendLog(const Recipe& recipe, const Unit& unit, Attempt& result) {
  for (const auto& device : recipe.devices) {
    const auto raw =
        query<std::string>(clGetProgramBuildInfo, result.program.get(), device.get(), CL_PROGRAM_BUILD_LOG);
    const auto log = authorsLog(withHeaderNames(raw, unit), unit);
    if (log.find_first_not_of(" \r\n") != std::string::npos && result.log.find(log) == std::string::npos) {
      result.log += log;
    }
  }
}

}  // namespace

Attempt attempt(const Recipe& recipe, bool withArgumentInfo) {
  const auto devices = rawHandles(recipe.devices);
  const auto deviceCount = static_cast<cl_uint>(devices.size());
  const Workarounds workarounds = workaroundsFor(recipe.devices, recipe.unsafeBarriers);
  Attempt result;
  std::vector<Handle<cl_program>> objects;
  for (const Unit& unit : recipe.units) {
    if (withArgumentInfo && objects.size() < recipe.objects.size() && recipe.objects[objects.size()]) {
      objects.push_back(recipe.objects[objects.size()]);
      continue;
    }
    const std::string flags =
        workarounds.flagsFor(unit.options.flags) + (withArgumentInfo ? "-cl-kernel-arg-info" : "");
    const DriverFiles files = driverFiles(unit);
    result.program = programFrom(recipe, workarounds.prelude + files.source);
    if (recipe.stage == Stage::build) {
      result.status =
          clBuildProgram(result.program.get(), deviceCount, devices.data(), flags.c_str(), nullptr, nullptr);
    } else {
      std::vector<Handle<cl_program>> headers;
      std::vector<const char*> names;
      for (const Header& header : files.headers) {
        headers.push_back(programFrom(recipe, header.text));
        names.push_back(header.name.c_str());
      }
      const auto raws = rawHandles(headers);
      result.status = clCompileProgram(result.program.get(), deviceCount, devices.data(), flags.c_str(),
                                       static_cast<cl_uint>(raws.size()), raws.empty() ? nullptr : raws.data(),
                                       names.empty() ? nullptr : names.data(), nullptr, nullptr);
    }
    appendLog(recipe, unit, result);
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
    if (result.program) appendLog(recipe, {}, result);
  }
  if (withArgumentInfo) result.objects = std::move(objects);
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
