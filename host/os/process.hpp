// Starting a worker, and making sure that it ends.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "os/handle.hpp"

namespace pagecl::os {

using Environment = std::map<std::string, std::string>;

/// The argument that makes this program a worker.
inline constexpr const char* workerArgument = "--worker";

/// One end of the connection between a supervisor and its worker.
struct Link {
  Handle messages;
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

/// A second copy of this program, which inherits only its link. It and its descendants never outlive this object or
/// this process, even one that is killed.
class Child {
 public:
  explicit Child(const Environment& environment);
  ~Child();
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;

  [[nodiscard]] const Link& link() const { return link_; }
  /// What the child writes to its standard error.
  [[nodiscard]] const Handle& errors() const { return errors_; }
  /// How it ended, if it has.
  [[nodiscard]] std::optional<Exit> exit() const;
  void kill() const;

 private:
  int id_ = 0;
  Link link_;
  Handle errors_;
  Handle fuse_[2];
};

/// The child's end of the link.
Link parentLink();

enum class StandardStream { output, error };

/// Redirects one of this process's standard streams into a pipe, and returns the end to read.
Handle capture(StandardStream stream);

}  // namespace pagecl::os
