// What a type name in a kernel's signature stands for.
#pragma once

#include <optional>

#include "opencl/api.hpp"

namespace pagecl::opencl {

struct Field;

struct ValueType {
  /// `float`, `uint` and so on; `sampler_t`; or empty for any other type.
  std::string_view scalar;
  std::size_t width = 1;
  std::size_t bytes = 0;
  /// Null unless the type is a struct or a union whose definition the source spells out.
  std::shared_ptr<const std::vector<Field>> fields{};
};

struct Field {
  std::string name;
  std::size_t offset = 0;
  /// The type of the field or, for an array, of its innermost elements.
  ValueType type;
  /// For an array, the bytes that each of its dimensions spans, the innermost first.
  std::vector<std::size_t> arrayBytes;
};

/// The scalars and vectors of OpenCL C, with their names.
const std::vector<std::pair<std::string, ValueType>>& numberTypes();
std::optional<ValueType> builtInType(std::string_view name);

}  // namespace pagecl::opencl
