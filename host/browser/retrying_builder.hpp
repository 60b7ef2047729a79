// Builds programs with no thread. The built-in driver throws while its compiler is at work elsewhere, and remembers the
// compiler's answers. So a build is simply run again after each answer, until it gets to its end.
#pragma once

#include <deque>
#include <optional>

#include "session/builds/builder.hpp"

namespace pagecl::browser {

class RetryingBuilder final : public session::Builder {
 public:
  session::PolledBuild start(std::shared_ptr<const opencl::Recipe> recipe, std::weak_ptr<void> wanted) override;
  /// Tries the builds in their order, as far as the first that must wait for the compiler.
  void retry();

 private:
  struct Job {
    std::shared_ptr<const opencl::Recipe> recipe;
    std::weak_ptr<void> wanted;
    std::shared_ptr<std::optional<opencl::Build>> result;
  };

  std::deque<Job> jobs_;
};

}  // namespace pagecl::browser
