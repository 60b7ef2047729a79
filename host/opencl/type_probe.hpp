// Asks the compiler about typedefs and structs, which drivers report only by name.
#pragma once

#include <map>

#include "opencl/recipe.hpp"
#include "opencl/value_type.hpp"

namespace pagecl::opencl {

struct Types {
  /// A name that could not be resolved is missing.
  std::map<std::string, ValueType> byName;
  /// The compiler's first error, if that is why a name or its fields are missing.
  std::string fault;
};

/// Resolves `recipe.typeNames`. That takes one more build, and runs no kernel.
Types resolveTypes(const Recipe& recipe);

}  // namespace pagecl::opencl
