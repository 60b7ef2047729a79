// Source, builds and what can be asked about them.
#include <algorithm>
#include <filesystem>

#include "session/compiler_turns.hpp"
#include "session/generated/calls.hpp"
#include "session/info.hpp"

namespace pagecl::session::calls {
namespace {

constexpr std::size_t mostBuildsAtOnce = 256;
constexpr std::size_t longestLog = 1U << 20;

opencl::Recipe newRecipe(const Context& context, const std::vector<Ref<Device>>& devices, opencl::Stage stage) {
  opencl::Recipe recipe;
  recipe.context = context.handle;
  recipe.stage = stage;
  for (const auto& device : devices) context.requireDevice(device);
  for (const auto& device : context.devices) {
    if (devices.empty() || std::ranges::find(devices, device) != devices.end())
      recipe.devices.push_back(device->handle);
  }
  return recipe;
}

const std::string& sourceOf(std::string_view name, const Program& program) {
  if (!program.source) fail(CL_INVALID_OPERATION, "{} was made by linking, so it has no source", name);
  return *program.source;
}

void requireRebuildable(const Program& program) {
  if (program.building()) fail(CL_INVALID_OPERATION, "the program is still being built");
  if (program.attachment.use_count() > 1) fail(CL_INVALID_OPERATION, "the program has kernels; release them first");
}

void tidyLog(std::string& log, const std::string& privatePath) {
  for (std::size_t at = 0; !privatePath.empty() && (at = log.find(privatePath, at)) != std::string::npos;) {
    log.erase(at, privatePath.size());
  }
  if (log.size() > longestLog) log.replace(longestLog, std::string::npos, "\n(The log is cut at 1 MiB.)\n");
}

bool isNearlyFull(const std::string& folder) {
  constexpr std::uintmax_t least = 2U << 20;
  std::error_code error;
  return std::filesystem::space(folder, error).available < least;
}

/// Fails once a recipe's text, which a call can repeat many times over, passes the limit on source.
void countSource(const State& state, std::size_t& total, const opencl::Unit& unit) {
  total += unit.source.size();
  for (const auto& header : unit.headers) total += header.text.size();
  if (total > state.options.limits.sourceBytes) {
    fail(limitReached, "the sources and headers together pass the limit of {}; {}",
         inMiB(state.options.limits.sourceBytes), raise("Source text of a program"));
  }
}

void startBuild(State& state, Program& program, opencl::Recipe recipe, const std::string& options) {
  std::erase_if(state.builders, [](const std::future<void>& builder) {
    return builder.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  });
  if (state.builders.size() >= mostBuildsAtOnce) {
    fail(limitReached, "the session's limit of {} builds at once is reached", mostBuildsAtOnce);
  }
  // A build for further devices adds to the one before, as it does in a driver.
  if (program.recipe && program.options == options && program.binaryType() == CL_PROGRAM_BINARY_TYPE_EXECUTABLE) {
    for (const auto& device : program.recipe->devices) {
      if (std::ranges::find(recipe.devices, device) == recipe.devices.end()) recipe.devices.push_back(device);
    }
  }
  std::promise<opencl::Build> promise;
  program.options = options;
  program.recipe = std::make_shared<const opencl::Recipe>(std::move(recipe));
  program.result = promise.get_future();
  auto work = [recipe = program.recipe, path = state.options.privatePath, wanted = std::weak_ptr(program.wanted),
               promise = std::move(promise)]() mutable {
    opencl::Build build = buildInTurn(*std::exchange(recipe, nullptr), wanted);
    tidyLog(build.log, path);
    if (build.status != CL_SUCCESS && isNearlyFull(path)) {
      build.log +=
          "error: PageCL cannot write its kernel cache (~/.cache/pagecl): the disk is full. Free some space, and build "
          "again.\n";
    }
    std::exchange(promise, {}).set_value(std::move(build));
    Waker::wakeAll();
  };
  state.builders.push_back(std::async(std::launch::async, std::move(work)));
}

bool isBuiltFor(const Program& program, const Device& device) {
  return program.recipe && std::ranges::find(program.recipe->devices, device.handle) != program.recipe->devices.end();
}

}  // namespace

Outcome stage(State& state, const Stage& call) {
  // Text beyond the limit is dropped, except for one byte, by which `createProgram` sees that the source is too long.
  const std::size_t room = state.options.limits.sourceBytes + 1 - state.staged.size();
  state.staged.append(reinterpret_cast<const char*>(call.text.view.data()), std::min(room, call.text.view.size()));
  return {};
}

Outcome createProgram(State& state, const CreateProgram& call) {
  auto program = std::make_shared<Program>();
  program->context = call.context;
  program->source = std::exchange(state.staged, {});
  if (program->source->size() > state.options.limits.sourceBytes) {
    fail(limitReached, "the source is longer than the limit of {}; {}", inMiB(state.options.limits.sourceBytes),
         raise("Source text of a program"));
  }
  if (const std::size_t at = program->source->find('\0'); at != std::string::npos) {
    fail(CL_INVALID_VALUE, "the source has a NUL at byte {}; a UTF-16 file must be decoded as UTF-16", at);
  }
  program->charge = state.charge(program->source->size());
  state.objects.add(call.id, std::move(program));
  return {};
}

Outcome build(State& state, const Build& call) {
  Program& program = *call.program;
  opencl::Recipe recipe = newRecipe(*program.context, call.devices, opencl::Stage::build);
  recipe.units.push_back({sourceOf("program", program), parseBuildOptions(call.options, recipe.stage), {}});
  requireRebuildable(program);
  startBuild(state, program, std::move(recipe), call.options);
  return {};
}

Outcome compile(State& state, const Compile& call) {
  Program& program = *call.program;
  opencl::Recipe recipe = newRecipe(*program.context, call.devices, opencl::Stage::compile);
  opencl::Unit unit{sourceOf("program", program), parseBuildOptions(call.options, recipe.stage), {}};
  if (call.headers.size() != call.headerNames.size()) {
    fail(CL_INVALID_VALUE, "there are {} headers and {} headerNames", call.headers.size(), call.headerNames.size());
  }
  std::size_t total = unit.source.size();
  for (std::size_t index = 0; index < call.headers.size(); ++index) {
    opencl::requireHeaderName(call.headerNames[index]);
    unit.headers.push_back({call.headerNames[index], sourceOf("a header", *call.headers[index])});
    countSource(state, total, {unit.headers.back().text, {}, {}});
  }
  recipe.units.push_back(std::move(unit));
  requireRebuildable(program);
  startBuild(state, program, std::move(recipe), call.options);
  return {};
}

Outcome link(State& state, const Link& call) {
  opencl::Recipe recipe = newRecipe(*call.context, call.devices, opencl::Stage::link);
  recipe.linkOptions = parseBuildOptions(call.options, recipe.stage);
  if (call.programs.empty()) fail(CL_INVALID_VALUE, "programs is empty");
  std::size_t total = 0;
  for (const auto& input : call.programs) {
    call.context->requireSame("an element of programs", input->context);
    const cl_program_binary_type type = input->binaryType();
    if (type != CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT && type != CL_PROGRAM_BINARY_TYPE_LIBRARY) {
      fail(CL_INVALID_OPERATION, "each of programs must be compiled with clCompileProgram, or be a library");
    }
    for (const opencl::Unit& unit : input->recipe->units) {
      countSource(state, total, unit);
      recipe.units.push_back(unit);
    }
  }
  auto program = std::make_shared<Program>();
  program->context = call.context;
  program->charge = state.charge(total);
  startBuild(state, *program, std::move(recipe), call.options);
  state.objects.add(call.id, std::move(program));
  return {};
}

Outcome waitForBuild(State& /*state*/, const WaitForBuild& call) {
  if (!call.program->result.valid()) fail(CL_INVALID_OPERATION, "the program has not been built");
  const auto result = call.program->result;
  const cl_int failure = call.program->recipe->stage == opencl::Stage::build     ? CL_BUILD_PROGRAM_FAILURE
                         : call.program->recipe->stage == opencl::Stage::compile ? CL_COMPILE_PROGRAM_FAILURE
                                                                                 : CL_LINK_PROGRAM_FAILURE;
  return Outcome::when([result] { return result.wait_for(std::chrono::seconds(0)) == std::future_status::ready; },
                       [result, failure] {
                         const opencl::Build& build = result.get();
                         if (build.status == CL_SUCCESS) return Json(build.log);
                         // Drivers disagree on which of the three failures is which.
                         const bool inSource = build.status == CL_BUILD_PROGRAM_FAILURE ||
                                               build.status == CL_COMPILE_PROGRAM_FAILURE ||
                                               build.status == CL_LINK_PROGRAM_FAILURE;
                         throw Error(inSource ? failure : build.status, "the compiler failed", build.log);
                       });
}

Outcome getProgramInfo(State& /*state*/, const GetProgramInfo& call) {
  const Program& program = *call.program;
  switch (findInfo("Program", call.name).value) {
    case CL_PROGRAM_SOURCE:
      return Outcome::of(program.source.value_or(""));
    case CL_PROGRAM_NUM_DEVICES:
      return Outcome::of(program.context->devices.size());
    case CL_PROGRAM_BINARY_SIZES:
      return Outcome::of(std::vector<int>(program.context->devices.size()));
    case CL_PROGRAM_IL:
      return Outcome::of("");
    case CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT:
    case CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT:
      return Outcome::of(false);
    default:
      return driverInfo("Program", call.name, clGetProgramInfo, program.executable().program.get());
  }
}

Outcome getProgramBuildInfo(State& /*state*/, const GetProgramBuildInfo& call) {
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
      return Outcome::of(started ? program.binaryType() : CL_PROGRAM_BINARY_TYPE_NONE);
    default:
      return driverInfo("Build", call.name, clGetProgramBuildInfo, program.executable().program.get(),
                        call.device->handle.get());
  }
}

}  // namespace pagecl::session::calls
