// What a type name in a kernel's signature stands for.
#pragma once

#include <map>
#include <optional>
#include <set>

#include "opencl/recipe.hpp"

namespace pagecl::opencl {

struct ValueType {
  /// `float`, `uint` and so on; `sampler_t`; or empty for a struct.
  std::string_view scalar;
  std::size_t width = 1;
  std::size_t bytes = 0;
};

std::optional<ValueType> builtInType(std::string_view name);

/// Asks the compiler about typedefs and structs, which drivers report only by name. Names that it cannot resolve are
/// missing from the result.
std::map<std::string, ValueType> resolveTypes(const Recipe& recipe, const std::set<std::string>& names);

}  // namespace pagecl::opencl
