// The allow-list of compiler and linker options. No text of the page's reaches a compiler's command line.
#pragma once

#include "opencl/api.hpp"

namespace pagecl::opencl {

enum class Stage { build, compile, link };

struct BuildOptions {
  /// The options as the page gave them.
  std::string text;
  /// The allowed options, for the driver's command line.
  std::string flags;
  /// The `-D` and `-U` options, as lines to put ahead of the source. Drivers disagree on how to unquote them.
  std::string macros;
  bool library = false;
  /// The language is OpenCL C 2.0 or later, and uniform work-groups have not been promised.
  bool nonUniformGroups = false;
};

BuildOptions parseBuildOptions(std::string_view text, Stage stage);

/// Requires a path of plain characters. One that starts with `/` or `../` never reaches a driver: see includes.hpp.
void requireHeaderName(std::string_view name);

}  // namespace pagecl::opencl
