#include "os/process.hpp"

#include <sstream>
#include <stdexcept>

#include "os/paths.hpp"
#include "os/windows/capture.hpp"
#include "os/windows/container.hpp"
#include "os/windows/handle_channel.hpp"
#include "os/windows/launch.hpp"
#include "os/windows/library.hpp"
#include "os/windows/object.hpp"
#include "os/windows/stream.hpp"

namespace pagecl::os {
namespace {

/// The numbers of the handles that make up the worker's end of the link.
constexpr const char* linkVariable = "PAGECL_LINK";
/// PoCL runs a compiler and a linker.
constexpr DWORD mostProcesses = 64;
/// The status of a process that its job has ended, as after Ctrl+C.
constexpr DWORD killedStatus = 0xC000013A;

/// The job has no limits on the user interface, since such a job cannot go inside another, and Firefox puts its hosts
/// in one.
void limitJob(HANDLE job, std::optional<std::uint64_t> memoryBytes) {
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  auto& basic = limits.BasicLimitInformation;
  basic.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
  if (memoryBytes) {
    basic.LimitFlags |= JOB_OBJECT_LIMIT_JOB_MEMORY | JOB_OBJECT_LIMIT_ACTIVE_PROCESS;
    basic.ActiveProcessLimit = mostProcesses;
    limits.JobMemoryLimit = *memoryBytes;
  }
  check(SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits), "limit a job");
}

/// A worker for which there is no container starts all the same. It then finds that out for itself, and refuses to go
/// on unless the settings allow it.
Kernel startWorker(Launch launch, Environment environment, const Sandbox& sandbox, HANDLE job) {
  if (sandbox.mode != ConfinementMode::off) {
    limitJob(job, sandbox.memoryBytes);
    try {
      environment[canaryVariable] = layCanary().string();
      Container container(sandbox);
      Launch contained = launch;
      contained.environment = environment;
      contained.container = container.capabilities();
      return start(std::move(contained), job);
    } catch (const std::system_error& error) {
      environment[obstacleVariable] = withoutHome(error.what());
    }
  }
  launch.environment = std::move(environment);
  return start(std::move(launch), job);
}

std::string nameOfException(DWORD status) {
  switch (status) {
    case EXCEPTION_ACCESS_VIOLATION:
      return " (access violation)";
    case EXCEPTION_STACK_OVERFLOW:
      return " (stack overflow)";
    case EXCEPTION_ILLEGAL_INSTRUCTION:
      return " (illegal instruction)";
    default:
      return "";
  }
}

}  // namespace

/// Only this process has the job's handle. So however it dies, Windows ends all that is in the job.
struct Process::Tree {
  Kernel job = own(CreateJobObjectW(nullptr, nullptr), "create a job");
  Kernel first;
};

Process::Process() : tree_(std::make_unique<Tree>()) { limitJob(tree_->job.get(), std::nullopt); }

Process::~Process() {
  kill();
  // Its files cannot be removed until it has gone, but a process inside a GPU driver can take long to die.
  if (tree_->first) WaitForSingleObject(tree_->first.get(), 5000);
}

std::optional<Exit> Process::exit() const {
  DWORD status = 0;
  HANDLE process = tree_->first.get();
  if (WaitForSingleObject(process, 0) != WAIT_OBJECT_0 || GetExitCodeProcess(process, &status) == 0)
    return std::nullopt;
  if (status == killedStatus) return Exit{std::nullopt, "was ended"};
  // Exceptions are Windows's faults from 0xC0000000, its traps from 0x80000000, and a compiler's from 0xE0000000.
  if (status < 0x80000000 || status >= 0xF0000000) {
    const int code = static_cast<int>(status);
    return Exit{code, "exited with status " + std::to_string(code)};
  }
  return Exit{std::nullopt, "was ended by exception 0x" + hexOf(status) + nameOfException(status), true};
}

void Process::kill() const { TerminateJobObject(tree_->job.get(), killedStatus); }

Child::Child(const Environment& environment, const Sandbox& sandbox) {
  Pipe down;
  Pipe up;
  Pipe errors;
  Pipe handles;
  Kernel sent = makeEvent();
  const Kernel nothing = own(openFile("NUL", GENERIC_READ).release(), "open NUL");
  const Kernel output = createCaptureFile(sandbox.cache, StandardStream::output);
  if (environment.contains(checkingVariable)) errors.writing = createCaptureFile(sandbox.cache, StandardStream::error);

  // The working folder is searched for DLLs, so it must not be one that a page's kernel can write to.
  Launch launch{.program = executablePath(),
                .words = {executablePath().string(), workerArgument},
                .folder = systemFolder(),
                .handles = {nothing.get(), output.get(), errors.writing.get()},
                .flags = DETACHED_PROCESS};
  Environment variables = environment;
  for (HANDLE handle : {down.reading.get(), up.writing.get(), handles.reading.get(), sent.get()}) {
    launch.handles.push_back(handle);
    variables[linkVariable] += std::to_string(reinterpret_cast<std::uintptr_t>(handle)) + ' ';
  }
  tree_->first = startWorker(std::move(launch), std::move(variables), sandbox, tree_->job.get());

  link_.messages = makeStream(std::move(up.reading), std::move(down.writing));
  link_.handles = makeHandleSender(std::move(handles.writing), std::move(sent), duplicate(tree_->first.get()));
  errors_ = makeStream(std::move(errors.reading), {});
}

Command::Command(const std::vector<std::string>& words) {
  const auto program = findProgram(words.at(0));
  if (!program) fail(ERROR_FILE_NOT_FOUND, "start", words[0]);
  Pipe input;
  Pipe output;
  Pipe errors;
  tree_->first = start({.program = *program,
                        .words = words,
                        .handles = {input.reading.get(), output.writing.get(), errors.writing.get()},
                        .flags = CREATE_NO_WINDOW},
                       tree_->job.get());
  input_ = makeStream({}, std::move(input.writing));
  output_ = makeStream(std::move(output.reading), {});
  errors_ = makeStream(std::move(errors.reading), {});
}

Link parentLink() {
  std::istringstream numbers(environmentVariable(linkVariable).value_or(""));
  std::array<Kernel, 4> inherited;
  for (Kernel& handle : inherited) {
    std::uintptr_t number = 0;
    if (!(numbers >> number)) throw std::runtime_error("only PageCL itself can start a worker");
    handle.reset(reinterpret_cast<HANDLE>(number));
    // A driver's own processes must not keep the link open.
    SetHandleInformation(handle.get(), HANDLE_FLAG_INHERIT, 0);
  }
  // A crash or a missing DLL would otherwise wait for the user to close a window.
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX);
  auto& [down, up, handles, sent] = inherited;
  return {makeStream(std::move(down), std::move(up)), makeHandleReceiver(std::move(handles), std::move(sent))};
}

void exitNow(int status) {
  awaitDelivery();
  // `_Exit` would run the clean-up of every DLL.
  for (;;) TerminateProcess(GetCurrentProcess(), status);
}

}  // namespace pagecl::os
