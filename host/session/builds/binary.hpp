// What a page gets as a program's binary. Drivers trust the binaries that they load, so this one holds only the page's
// own sources and options, as JSON. Loading it checks those as a build does, and the kernel cache makes that quick.
#pragma once

#include "opencl/recipe.hpp"

namespace pagecl::session {

struct Binary {
  cl_program_binary_type type = CL_PROGRAM_BINARY_TYPE_NONE;
  std::vector<opencl::Unit> units;
};

std::string writeBinary(cl_program_binary_type type, const std::vector<opencl::Unit>& units);
/// Fails with `CL_INVALID_BINARY`, on which a program that caches binaries goes back to its source.
Binary readBinary(std::string_view text);

}  // namespace pagecl::session
