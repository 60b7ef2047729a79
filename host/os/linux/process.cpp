#include "os/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <stdexcept>
#include <thread>
#include <vector>

#include "os/linux/check.hpp"
#include "os/paths.hpp"

namespace pagecl::os {
namespace {

constexpr int messagesDescriptor = 3;
constexpr int handlesDescriptor = 4;

/// The reading end, which does not block, and the writing end, which does.
std::pair<Handle, Handle> makePipe() {
  std::array<int, 2> ends{};
  check(pipe2(ends.data(), O_CLOEXEC), "create a pipe");
  fcntl(ends[0], F_SETFL, O_NONBLOCK);
  return {Handle(ends[0]), Handle(ends[1])};
}

std::pair<Handle, Handle> makeSocketPair() {
  std::array<int, 2> ends{};
  check(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0, ends.data()), "create a socket pair");
  return {Handle(ends[0]), Handle(ends[1])};
}

/// Runs in the new process. `inherited` become its descriptors from 0 up, and it keeps no other.
[[noreturn]] void becomeWorker(pid_t parent, std::array<int, 5> inherited, char** arguments, char** variables) {
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(1);
  const int count = static_cast<int>(inherited.size());
  for (int& descriptor : inherited) descriptor = fcntl(descriptor, F_DUPFD, count);
  for (int target = 0; target < count; ++target) dup2(inherited[target], target);
  closefrom(count);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  // A relative library path must not lead into a folder that a page's kernel has written to, so it starts at the root.
  // The link leads to the running program even after an upgrade has replaced its file.
  if (chdir("/") == 0) execve("/proc/self/exe", arguments, variables);
  _exit(127);
}

}  // namespace

/// A process group, whose id is that of its first process.
struct Process::Tree {
  Tree() { std::tie(fuse[0], fuse[1]) = makePipe(); }

  /// When one end of a pipe closes, the kernel signals the owner of the other. Only this process holds the fuse, so
  /// however it dies, the whole group is killed. The parent-death signal alone would miss a grandchild.
  void adopt(pid_t first) {
    id = first;
    for (const Handle& end : fuse) {
      fcntl(end.native(), F_SETOWN, -id);
      fcntl(end.native(), F_SETSIG, endSignal);
      fcntl(end.native(), F_SETFL, O_ASYNC);
    }
  }

  pid_t id = 0;
  /// A command is first asked to end, since srun must take its job out of the queue.
  int endSignal = SIGKILL;
  std::array<Handle, 2> fuse;
};

Process::Process() : tree_(std::make_unique<Tree>()) {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGCHLD, SIG_DFL);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
}

Child::Child(const Environment& environment, const Sandbox& /*sandbox*/) {
  std::vector<std::string> assignments;
  for (const auto& [name, value] : environment) assignments.emplace_back(name).append("=").append(value);
  std::vector<std::string> command{executablePath(), workerArgument};
  std::vector<char*> variables = pointersTo(assignments);
  std::vector<char*> arguments = pointersTo(command);

  const Handle nothing(check(open("/dev/null", O_RDWR | O_CLOEXEC), "open /dev/null"));
  Link theirs;
  Handle theirErrors;
  std::tie(link_.messages, theirs.messages) = makeSocketPair();
  std::tie(link_.handles, theirs.handles) = makeSocketPair();
  std::tie(errors_, theirErrors) = makePipe();

  const pid_t parent = getpid();
  const pid_t id = check(fork(), "start a worker");
  if (id == 0) {
    const std::array inherited{nothing.native(), nothing.native(), theirErrors.native(), theirs.messages.native(),
                               theirs.handles.native()};
    becomeWorker(parent, inherited, arguments.data(), variables.data());
  }
  setpgid(id, id);
  tree_->adopt(id);
}

Command::Command(const std::vector<std::string>& words) {
  std::array<int, 2> ends{};
  check(pipe2(ends.data(), O_CLOEXEC), "create a pipe");
  std::array<Handle, 3> theirs{Handle(ends[0])};
  input_ = Handle(ends[1]);
  fcntl(input_.native(), F_SETFL, O_NONBLOCK);
  std::tie(output_, theirs[1]) = makePipe();
  std::tie(errors_, theirs[2]) = makePipe();

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int target = 0; target < 3; ++target)
    posix_spawn_file_actions_adddup2(&actions, theirs[target].native(), target);
  posix_spawn_file_actions_addclosefrom_np(&actions, 3);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t all;
  sigfillset(&all);
  posix_spawnattr_setsigdefault(&attributes, &all);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF);
  std::vector<std::string> copy = words;
  pid_t id = 0;
  const int error = posix_spawnp(&id, words.at(0).c_str(), &actions, &attributes, pointersTo(copy).data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start " + words[0]);
  tree_->endSignal = SIGTERM;
  tree_->adopt(id);
}

Process::~Process() {
  if (tree_->id == 0) return;
  if (tree_->endSignal != SIGKILL) {
    ::kill(-tree_->id, tree_->endSignal);
    for (int look = 0; look < 350 && !exit(); ++look) std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  kill();
  // A process inside a GPU driver can take long to die. It is then left for init to collect.
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(700);
  for (pid_t reaped = 0; reaped >= 0 && std::chrono::steady_clock::now() < deadline;) {
    reaped = waitpid(-tree_->id, nullptr, WNOHANG);
    if (reaped == 0) std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
}

std::optional<Exit> Process::exit() const {
  // It stays a zombie, so that its id cannot pass to another process group before `kill`.
  siginfo_t info{};
  if (waitid(P_PID, tree_->id, &info, WEXITED | WNOHANG | WNOWAIT) < 0 || info.si_pid == 0) return std::nullopt;
  const int status = info.si_status;
  if (info.si_code == CLD_EXITED) return Exit{status, "exited with status " + std::to_string(status)};
  const char* name = sigabbrev_np(status);
  return Exit{
      std::nullopt,
      "was ended by " + (name != nullptr ? "SIG" + std::string(name) : "a signal") + " (" + strsignal(status) + ")",
      status == SIGSEGV || status == SIGBUS || status == SIGILL || status == SIGABRT};
}

void Process::kill() const {
  ::kill(-tree_->id, SIGKILL);
  ::kill(tree_->id, SIGKILL);
}

Link parentLink() {
  for (const int descriptor : {messagesDescriptor, handlesDescriptor}) {
    if (fcntl(descriptor, F_SETFD, FD_CLOEXEC) < 0) throw std::runtime_error("only PageCL itself can start a worker");
  }
  prctl(PR_SET_NAME, "pagecl-worker");
  return {Handle(messagesDescriptor), Handle(handlesDescriptor)};
}

Handle capture(StandardStream stream) {
  auto [reading, writing] = makePipe();
  check(dup2(writing.native(), stream == StandardStream::output ? STDOUT_FILENO : STDERR_FILENO), "capture output");
  return std::move(reading);
}

void exitNow(int status) { std::_Exit(status); }

}  // namespace pagecl::os
