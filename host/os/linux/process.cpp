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
#include <set>
#include <stdexcept>
#include <thread>
#include <vector>

#include "os/linux/aliases.hpp"
#include "os/linux/check.hpp"
#include "os/linux/listing.hpp"
#include "os/paths.hpp"

namespace pagecl::os {
namespace {

constexpr int messagesDescriptor = 3;
constexpr int handlesDescriptor = 4;

const std::map<int, const char*> signalNames{{SIGABRT, "SIGABRT"}, {SIGBUS, "SIGBUS"},   {SIGFPE, "SIGFPE"},
                                             {SIGILL, "SIGILL"},   {SIGKILL, "SIGKILL"}, {SIGSEGV, "SIGSEGV"},
                                             {SIGTERM, "SIGTERM"}, {SIGXFSZ, "SIGXFSZ"}};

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

std::filesystem::path targetOf(const std::filesystem::path& link) {
  std::error_code gone;
  return std::filesystem::read_symlink(link, gone);
}

/// This process's descriptors from `first` up. The C library's `closefrom` is too new for the systems of clusters.
std::vector<int> descriptorsFrom(int first) {
  std::vector<int> open;
  for (const std::filesystem::path& link : entriesOf("/proc/self/fd")) {
    if (const int descriptor = std::stoi(link.filename()); descriptor >= first) open.push_back(descriptor);
  }
  return open;
}

/// Runs in the new process. `inherited` become its descriptors from 0 up, and it keeps no other.
[[noreturn]] void becomeWorker(pid_t parent, std::array<int, 5> inherited, const Aliases& aliases, char** variables) {
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(1);
  const int count = static_cast<int>(inherited.size());
  for (int& descriptor : inherited) descriptor = fcntl(descriptor, F_DUPFD, count);
  for (int target = 0; target < count; ++target) dup2(inherited[target], target);
  for (const int descriptor : descriptorsFrom(count)) close(descriptor);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  try {
    aliases.enter();
  } catch (const std::exception& error) {
    dprintf(STDERR_FILENO, "%s\n", error.what());
    _exit(1);
  }
  std::vector<std::string> command{"pagecl", workerArgument};
  // A relative library path must not lead into a folder that a page's kernel has written to, so it starts at the root.
  if (chdir("/") == 0) execve(aliases.program().c_str(), pointersTo(command).data(), variables);
  _exit(127);
}

}  // namespace

/// A process group, whose id is that of its first process.
struct Process::Tree {
  Tree() { std::tie(fuse[0], fuse[1]) = makePipe(); }

  /// When one end of a pipe closes, Linux signals the owner of the other. Only this process holds the fuse, so however
  /// it dies, `owner` gets the signal. The parent-death signal could not reach a whole group.
  void adopt(pid_t first, pid_t owner, int signal) {
    id = first;
    for (const Handle& end : fuse) {
      fcntl(end.native(), F_SETOWN, owner);
      fcntl(end.native(), F_SETSIG, signal);
      fcntl(end.native(), F_SETFL, O_ASYNC);
    }
  }

  /// Signals all of a worker's group, but of a command's only the processes that hold one of its streams. The others
  /// may serve someone else: with ControlPersist, the jump host's proxy carries every later login to that machine.
  void signal(int number) const {
    ::kill(id, number);
    if (streams.empty()) {
      ::kill(-id, number);
      return;
    }
    for (const std::filesystem::path& process : entriesOf("/proc")) {
      const pid_t member = std::atoi(process.filename().c_str());
      if (member <= 0 || member == id || getpgid(member) != id) continue;
      const auto isOurs = [&](const char* descriptor) { return streams.contains(targetOf(process / descriptor)); };
      if (std::ranges::any_of(std::array{"fd/0", "fd/1", "fd/2"}, isOurs)) ::kill(member, number);
    }
  }

  pid_t id = 0;
  /// The names that /proc gives to a command's three pipes.
  std::set<std::filesystem::path> streams;
  std::array<Handle, 2> fuse;
};

Process::Process() : tree_(std::make_unique<Tree>()) {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGCHLD, SIG_DFL);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
}

Child::Child(const Environment& environment, const Sandbox& sandbox) {
  Environment disguised = environment;
  const Aliases aliases(sandbox, disguised);
  aliases_ = aliases.meanings();
  std::vector<std::string> assignments;
  for (const auto& [name, value] : disguised) assignments.emplace_back(name).append("=").append(value);
  std::vector<char*> variables = pointersTo(assignments);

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
    becomeWorker(parent, inherited, aliases, variables.data());
  }
  setpgid(id, id);
  tree_->adopt(id, -id, SIGKILL);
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
  for (const int descriptor : descriptorsFrom(3)) posix_spawn_file_actions_addclose(&actions, descriptor);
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
  for (const Handle& stream : theirs)
    tree_->streams.insert(targetOf("/proc/self/fd/" + std::to_string(stream.native())));
  tree_->adopt(id, id, SIGTERM);
}

Process::~Process() {
  if (tree_->id == 0) return;
  // A command is first asked to end, since srun must take its job out of the queue.
  const bool isCommand = !tree_->streams.empty();
  if (isCommand) {
    tree_->signal(SIGTERM);
    for (int look = 0; look < 350 && !exit(); ++look) std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  kill();
  // A process inside a GPU driver can take long to die. It is then left for init to collect.
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(700);
  for (pid_t reaped = 0; reaped >= 0 && std::chrono::steady_clock::now() < deadline;) {
    reaped = waitpid(isCommand ? tree_->id : -tree_->id, nullptr, WNOHANG);
    if (reaped == 0) std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
}

std::optional<Exit> Process::exit() const {
  // The process is left a zombie, so that its id cannot pass to another process group before `kill`.
  siginfo_t info{};
  if (waitid(P_PID, tree_->id, &info, WEXITED | WNOHANG | WNOWAIT) < 0 || info.si_pid == 0) return std::nullopt;
  const int status = info.si_status;
  if (info.si_code == CLD_EXITED) return Exit{status, "exited with status " + std::to_string(status)};
  const auto name = signalNames.find(status);
  const std::string signal = name != signalNames.end() ? name->second : "a signal";
  return Exit{std::nullopt, "was ended by " + signal + " (" + strsignal(status) + ")",
              status == SIGSEGV || status == SIGBUS || status == SIGILL || status == SIGABRT};
}

void Process::kill() const { tree_->signal(SIGKILL); }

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
