// Starting other processes, and making sure that they end.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "os/confinement.hpp"
#include "os/environment.hpp"
#include "os/handle.hpp"

namespace pagecl::os {

/// The argument that makes this program a worker.
inline constexpr const char* workerArgument = "--worker";

/// One end of the connection between a supervisor and its worker.
struct Link {
  Handle messages;
  /// Carries files to be mapped from the supervisor to the worker, and `Confined::refusals` back.
  Handle handles;
};

struct Exit {
  /// Set if the process ended itself.
  std::optional<int> code;
  /// Such as "was ended by SIGSEGV (Segmentation fault)".
  std::string description;
  /// It ran a bad instruction, or touched memory that is not its own.
  bool crashed = false;
};

/// A process and its descendants. They never outlive this object or this process, even one that is killed.
class Process {
 public:
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  /// What the process writes to its standard error.
  [[nodiscard]] const Handle& errors() const { return errors_; }
  /// How it ended, if it has.
  [[nodiscard]] std::optional<Exit> exit() const;
  void kill() const;

 protected:
  struct Tree;

  Process();
  ~Process();

  Handle errors_;
  std::unique_ptr<Tree> tree_;
};

/// A worker: a second copy of this program, which inherits only its link.
class Child : public Process {
 public:
  Child(const Environment& environment, const Sandbox& sandbox);

  [[nodiscard]] const Link& link() const { return link_; }
  /// The paths by which the worker knows the user's folders, and the real one of each.
  [[nodiscard]] const std::map<std::string, std::string>& aliases() const { return aliases_; }

 private:
  Link link_;
  std::map<std::string, std::string> aliases_;
};

/// A program of the user's, found on the PATH. It gets this process's environment, and no shell or terminal. On
/// Linux, a descendant that has let go of all three of its streams may outlive it.
class Command : public Process {
 public:
  /// Throws `std::system_error` if it cannot start.
  explicit Command(const std::vector<std::string>& words);

  [[nodiscard]] const Handle& input() const { return input_; }
  [[nodiscard]] const Handle& output() const { return output_; }
  void closeInput() { input_ = {}; }

 private:
  Handle input_;
  Handle output_;
};

/// The child's end of the link.
Link parentLink();

enum class StandardStream { output, error };

/// Redirects one of a worker's standard streams, and returns the end to read. What has been written can be read at
/// once.
Handle capture(StandardStream stream);

/// Ends this process without running any code of a driver's, which may never return.
[[noreturn]] void exitNow(int status);

}  // namespace pagecl::os
