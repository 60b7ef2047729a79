// Reports what PageCL refuses as absent, so that a program which checks for a feature before using it takes its other
// path.
#pragma once

#include "opencl/api.hpp"
#include "session/scheduling/outcome.hpp"

namespace pagecl::session {

/// Filters a driver's list of extensions, dropping each that needs a function, query or property that PageCL lacks.
std::string offeredExtensions(std::string_view extensions);
/// What a page gets for a query of a platform or a device, given the driver's answer.
Json asOffered(cl_uint name, Json answer);

}  // namespace pagecl::session
