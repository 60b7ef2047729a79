// Source, builds and what can be asked about them.
#include <algorithm>

#include "session/calls/info.hpp"
#include "session/generated/calls.hpp"

namespace pagecl::session::calls {
namespace {

/// The devices of `chosen` without repeats. If `chosen` is empty, all the devices of the context.
std::vector<Ref<Device>> devicesFor(const Context& context, const std::vector<Ref<Device>>& chosen) {
  std::vector<Ref<Device>> devices;
  for (const auto& device : chosen) {
    context.requireDevice(device);
    if (std::ranges::find(devices, device) == devices.end()) devices.push_back(device);
  }
  return devices.empty() ? context.devices : devices;
}

Ref<Program> newProgram(const Ref<Context>& context, const std::vector<Ref<Device>>& devices) {
  auto program = std::make_shared<Program>();
  program->context = context;
  program->devices = devicesFor(*context, devices);
  return program;
}

opencl::Recipe newRecipe(const Program& program, const std::vector<Ref<Device>>& devices, opencl::Stage stage) {
  opencl::Recipe recipe;
  recipe.context = program.context->handle;
  recipe.stage = stage;
  for (const auto& device : devices) {
    program.context->requireDevice(device);
    if (std::ranges::find(program.devices, device) == program.devices.end())
      fail(CL_INVALID_DEVICE, "the program was not made for {}", device->name);
  }
  for (const auto& device : program.devices) {
    if (devices.empty() || std::ranges::find(devices, device) != devices.end())
      recipe.devices.push_back(device->handle);
  }
  return recipe;
}

const std::string& sourceOf(std::string_view name, const Program& program) {
  if (!program.source) fail(CL_INVALID_OPERATION, "{} was linked or made from a binary, so it has no source", name);
  return *program.source;
}

void requireRebuildable(const Program& program) {
  if (program.building()) fail(CL_INVALID_OPERATION, "the program is still being built");
  if (program.attachment.use_count() > 1) fail(CL_INVALID_OPERATION, "the program has kernels; release them first");
}

/// Fails once a recipe's text, which a call can repeat many times over, passes the limit on source.
void countSource(const State& state, std::size_t& total, const opencl::Unit& unit) {
  total += unit.source.size();
  for (const auto& header : unit.headers) total += header.text.size();
  if (total > state.options.limits.sourceBytes) {
    fail(limitReached, "the sources and headers together pass the limit of {}; {}",
         inMiB(state.options.limits.sourceBytes), state.options.limits.raise("Source text of a program"));
  }
}

/// `call` has a program, its options, and headers with their names.
opencl::Unit unitWithHeaders(const State& state, const auto& call, opencl::Stage stage) {
  opencl::Unit unit{sourceOf("program", *call.program), parseBuildOptions(call.options, stage), {}};
  if (call.headers.size() != call.headerNames.size()) {
    fail(CL_INVALID_VALUE, "there are {} headers and {} headerNames", call.headers.size(), call.headerNames.size());
  }
  std::size_t total = unit.source.size();
  for (std::size_t index = 0; index < call.headers.size(); ++index) {
    opencl::requireHeaderName(call.headerNames[index]);
    unit.headers.push_back({call.headerNames[index], sourceOf("a header", *call.headers[index])});
    countSource(state, total, {unit.headers.back().text, {}, {}});
  }
  return unit;
}

/// A driver takes headers, or several sources, only by compiling and linking.
opencl::Recipe executableRecipe(const Program& program, const std::vector<Ref<Device>>& devices,
                                std::vector<opencl::Unit> units) {
  const bool isPlain = units.size() == 1 && units.front().headers.empty();
  opencl::Recipe recipe = newRecipe(program, devices, isPlain ? opencl::Stage::build : opencl::Stage::link);
  recipe.units = std::move(units);
  return recipe;
}

std::string takeStaged(State& state, std::string_view noun) {
  std::string text = std::exchange(state.staged, {});
  if (text.size() > state.options.limits.sourceBytes) {
    fail(limitReached, "the {} is longer than the limit of {}; {}", noun, inMiB(state.options.limits.sourceBytes),
         state.options.limits.raise("Source text of a program"));
  }
  return text;
}

void startBuild(State& state, Program& program, opencl::Recipe recipe, const std::string& options, cl_int failure) {
  requireRebuildable(program);
  // A build for further devices adds to the one before, as it does in a driver.
  if (program.recipe && program.options == options && program.binaryType() == CL_PROGRAM_BINARY_TYPE_EXECUTABLE) {
    for (const auto& device : program.recipe->devices) {
      if (std::ranges::find(recipe.devices, device) == recipe.devices.end()) recipe.devices.push_back(device);
    }
  }
  recipe.unsafeBarriers = state.options.unsafeBarriers;
  const auto shared = std::make_shared<const opencl::Recipe>(std::move(recipe));
  program.result = state.builder.start(shared, program.wanted);
  program.typeProbe = nullptr;
  program.recipe = shared;
  program.options = options;
  program.failure = failure;
}

bool isBuiltFor(const Program& program, const Device& device) {
  return program.recipe && std::ranges::find(program.recipe->devices, device.handle) != program.recipe->devices.end();
}

cl_program_binary_type binaryTypeFor(const Program& program, const Device& device) {
  return !program.recipe || isBuiltFor(program, device) ? program.binaryType() : CL_PROGRAM_BINARY_TYPE_NONE;
}

/// A binary for each of the program's devices, which is empty for a device that the program is not built for.
std::vector<std::string> binariesOf(const Program& program) {
  std::vector<std::string> binaries;
  for (const auto& device : program.devices) {
    const cl_program_binary_type type = binaryTypeFor(program, *device);
    binaries.push_back(type == CL_PROGRAM_BINARY_TYPE_NONE ? "" : writeBinary(type, program.units()));
  }
  return binaries;
}

}  // namespace

Outcome stage(State& state, const Stage& call) {
  // Text beyond the limit is dropped, except for one byte, by which `createProgram` sees that the source is too long.
  const std::size_t room = state.options.limits.sourceBytes + 1 - state.staged.size();
  state.staged.append(reinterpret_cast<const char*>(call.text.view.data()), std::min(room, call.text.view.size()));
  return {};
}

Outcome createProgram(State& state, const CreateProgram& call) {
  std::string source = takeStaged(state, "source");
  if (const std::size_t at = source.find('\0'); at != std::string::npos) {
    fail(CL_INVALID_VALUE, "the source has a NUL at byte {}; a UTF-16 file must be decoded as UTF-16", at);
  }
  auto program = newProgram(call.context, {});
  program->charge = state.charge(source.size());
  program->source = std::move(source);
  state.objects.add(call.id, std::move(program));
  return {};
}

Outcome createProgramWithBinary(State& state, const CreateProgramWithBinary& call) {
  const std::string text = takeStaged(state, "binary");
  auto program = newProgram(call.context, call.devices);
  program->loaded = readBinary(text);
  program->charge = state.charge(text.size());
  state.objects.add(call.id, std::move(program));
  return {};
}

Outcome getBinaries(const GetBinaries& call) { return Outcome::of(binariesOf(*call.program)); }

Outcome build(State& state, const Build& call) {
  Program& program = *call.program;
  // A binary has been compiled with options of its own, so these are only checked.
  const opencl::BuildOptions options = parseBuildOptions(call.options, opencl::Stage::build);
  auto units =
      program.loaded ? program.loaded->units : std::vector<opencl::Unit>{{sourceOf("program", program), options, {}}};
  startBuild(state, program, executableRecipe(program, call.devices, std::move(units)), call.options,
             CL_BUILD_PROGRAM_FAILURE);
  return {};
}

Outcome buildWithHeaders(State& state, const BuildWithHeaders& call) {
  Program& program = *call.program;
  auto recipe = executableRecipe(program, call.devices, {unitWithHeaders(state, call, opencl::Stage::build)});
  startBuild(state, program, std::move(recipe), call.options, CL_BUILD_PROGRAM_FAILURE);
  return {};
}

Outcome compile(State& state, const Compile& call) {
  opencl::Recipe recipe = newRecipe(*call.program, call.devices, opencl::Stage::compile);
  recipe.units.push_back(unitWithHeaders(state, call, recipe.stage));
  startBuild(state, *call.program, std::move(recipe), call.options, CL_COMPILE_PROGRAM_FAILURE);
  return {};
}

Outcome link(State& state, const Link& call) {
  auto program = newProgram(call.context, call.devices);
  opencl::Recipe recipe = newRecipe(*program, {}, opencl::Stage::link);
  recipe.linkOptions = parseBuildOptions(call.options, recipe.stage);
  if (call.programs.empty()) fail(CL_INVALID_VALUE, "programs is empty");
  std::size_t total = 0;
  for (const auto& input : call.programs) {
    call.context->requireSame("an element of programs", input->context);
    const cl_program_binary_type type = input->binaryType();
    if (type != CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT && type != CL_PROGRAM_BINARY_TYPE_LIBRARY) {
      fail(CL_INVALID_OPERATION, "each of programs must be compiled with clCompileProgram, or be a library");
    }
    for (const opencl::Unit& unit : input->units()) {
      countSource(state, total, unit);
      recipe.units.push_back(unit);
    }
    if (const opencl::Build* made = input->finished(); made != nullptr && input->recipe->devices == recipe.devices)
      recipe.objects.insert(recipe.objects.end(), made->objects.begin(), made->objects.end());
    recipe.objects.resize(recipe.units.size());
  }
  program->charge = state.charge(total);
  startBuild(state, *program, std::move(recipe), call.options, CL_LINK_PROGRAM_FAILURE);
  state.objects.add(call.id, std::move(program));
  return {};
}

Outcome waitForBuild(const WaitForBuild& call) {
  if (!call.program->result) fail(CL_INVALID_OPERATION, "the program has not been built");
  const auto result = call.program->result;
  const cl_int failure = call.program->failure;
  return Outcome::when([result] { return result() != nullptr; },
                       [result, failure] {
                         const opencl::Build& build = *result();
                         if (build.status == CL_SUCCESS) return Json(build.log);
                         // Drivers disagree on which of the three failures is which.
                         const bool inSource = build.status == CL_BUILD_PROGRAM_FAILURE ||
                                               build.status == CL_COMPILE_PROGRAM_FAILURE ||
                                               build.status == CL_LINK_PROGRAM_FAILURE;
                         throw Error(inSource ? failure : build.status, "the compiler failed", build.log);
                       });
}

Outcome getProgramInfo(const GetProgramInfo& call) {
  const Program& program = *call.program;
  switch (findInfo("Program", call.name).value) {
    case CL_PROGRAM_SOURCE:
      return Outcome::of(program.source.value_or(""));
    case CL_PROGRAM_NUM_DEVICES:
      return Outcome::of(program.devices.size());
    case CL_PROGRAM_BINARY_SIZES: {
      Json sizes = Json::array();
      for (const std::string& binary : binariesOf(program)) sizes.push_back(binary.size());
      return Outcome::of(std::move(sizes));
    }
    case CL_PROGRAM_KERNEL_NAMES: {
      std::string names;
      for (const auto& kernel : program.executable().kernels) names += (names.empty() ? "" : ";") + kernel.name;
      return Outcome::of(names);
    }
    case CL_PROGRAM_IL:
      return Outcome::of("");
    case CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT:
    case CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT:
      return Outcome::of(false);
    default:
      return driverInfo("Program", call.name, clGetProgramInfo, program.executable().program.get());
  }
}

Outcome getProgramBuildInfo(const GetProgramBuildInfo& call) {
  const Program& program = *call.program;
  program.context->requireDevice(call.device);
  const bool started = isBuiltFor(program, *call.device);
  const opencl::Build* build = started ? program.finished() : nullptr;
  switch (findInfo("Build", call.name).value) {
    case CL_PROGRAM_BUILD_STATUS:
      if (build == nullptr) return Outcome::of(started ? CL_BUILD_IN_PROGRESS : CL_BUILD_NONE);
      return Outcome::of(build->status == CL_SUCCESS ? CL_BUILD_SUCCESS : CL_BUILD_ERROR);
    case CL_PROGRAM_BUILD_OPTIONS:
      return Outcome::of(started ? program.options : "");
    case CL_PROGRAM_BUILD_LOG:
      return Outcome::of(build != nullptr ? build->log : "");
    case CL_PROGRAM_BINARY_TYPE:
      return Outcome::of(binaryTypeFor(program, *call.device));
    default:
      return driverInfo("Build", call.name, clGetProgramBuildInfo, program.executable().program.get(),
                        call.device->handle.get());
  }
}

}  // namespace pagecl::session::calls
