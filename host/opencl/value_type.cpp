#include "opencl/value_type.hpp"

namespace pagecl::opencl {

const std::vector<std::pair<std::string, ValueType>>& numberTypes() {
  static const auto types = [] {
    const std::initializer_list<std::pair<std::string_view, std::size_t>> scalars{
        {"char", 1}, {"uchar", 1}, {"short", 2}, {"ushort", 2}, {"int", 4}, {"uint", 4},
        {"long", 8}, {"ulong", 8}, {"float", 4}, {"double", 8}, {"half", 2}};
    std::vector<std::pair<std::string, ValueType>> list;
    for (const auto& [scalar, bytes] : scalars) {
      list.push_back({std::string(scalar), {scalar, 1, bytes}});
      for (const std::size_t width : {2, 3, 4, 8, 16}) {
        list.push_back({fmt::format("{}{}", scalar, width), {scalar, width, bytes * (width == 3 ? 4 : width)}});
      }
    }
    return list;
  }();
  return types;
}

std::optional<ValueType> builtInType(std::string_view name) {
  if (name == "sampler_t") return ValueType{"sampler_t"};
  for (const auto& [known, type] : numberTypes()) {
    if (name == known) return type;
  }
  return std::nullopt;
}

}  // namespace pagecl::opencl
