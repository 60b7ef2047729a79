// Everything that a program is made from, so that it can be made again with small additions.
#pragma once

#include <set>

#include "opencl/api.hpp"
#include "opencl/build_options.hpp"

namespace pagecl::opencl {

struct Header {
  std::string name;
  std::string text;
};

struct Unit {
  std::string source;
  BuildOptions options;
  std::vector<Header> headers;
};

struct Recipe {
  Handle<cl_context> context;
  std::vector<Handle<cl_device_id>> devices;
  Stage stage = Stage::build;
  /// The source texts. There is exactly one, unless the stage is `link`.
  std::vector<Unit> units;
  BuildOptions linkOptions;
  /// What an earlier attempt has made of each unit, so that a link need not compile it again. Any may be null or
  /// missing.
  std::vector<Handle<cl_program>> objects;
  /// The user's setting that accepts barriers on a driver that miscompiles them.
  bool unsafeBarriers = false;
  /// If this set is not empty, the build makes no program and only resolves the types that it names.
  std::set<std::string> typeNames;
};

struct Attempt {
  cl_int status = CL_SUCCESS;
  Handle<cl_program> program;
  /// The compiler's log, in which a place reads `source:LINE:COLUMN` or starts with a header's name.
  std::string log;
  /// Each unit's compiled object, if the attempt was with argument information.
  std::vector<Handle<cl_program>> objects;
};

/// Runs the driver's compiler on a fresh program. This can take minutes.
Attempt attempt(const Recipe& recipe, bool withArgumentInfo);

std::vector<Handle<cl_kernel>> kernelsOf(const Handle<cl_program>& program);

}  // namespace pagecl::opencl
