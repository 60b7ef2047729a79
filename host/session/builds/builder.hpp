// The session's way to a compiler. A build can take minutes, so the session hands over a recipe and polls for the
// result.
#pragma once

#include <functional>

#include "opencl/compiler.hpp"

namespace pagecl::session {

/// Gives null until the build has ended. The result lives as long as a copy of this function does.
using PolledBuild = std::function<const opencl::Build*()>;

inline opencl::Build notBuilt(std::string reason) {
  opencl::Build build;
  build.status = CL_COMPILER_NOT_AVAILABLE;
  build.log = std::move(reason);
  return build;
}

inline opencl::Build abandonedBuild() { return notBuilt("The program was released before its build began."); }

class Builder {
 public:
  virtual ~Builder() = default;
  /// Runs `opencl::build` without keeping the caller waiting. `wanted` expires when the page has released the program.
  virtual PolledBuild start(std::shared_ptr<const opencl::Recipe> recipe, std::weak_ptr<void> wanted) = 0;
};

}  // namespace pagecl::session
