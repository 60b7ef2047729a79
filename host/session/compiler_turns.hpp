// Builds take turns, because compilers share state between their threads and not all of them guard it.
#pragma once

#include "opencl/compiler.hpp"

namespace pagecl::session {

/// Waits for the builds ahead, and builds. `wanted` expires when the page has released the program: such a build is
/// not started, and one that is already running does not keep later ones waiting for long.
opencl::Build buildInTurn(const opencl::Recipe& recipe, const std::weak_ptr<void>& wanted);

}  // namespace pagecl::session
