#include "module.hpp"

#include <bit>

namespace pagecl::passes {
namespace {

/// The position of the bracket that opens a function's parameters.
std::size_t parametersStart(Text function) {
  const Text header = function.substr(0, function.find('\n'));
  const Text name = tokensOf(header, "@").front();
  return static_cast<std::size_t>(name.data() - function.data()) + name.size();
}

/// A type's name stands for its definition.
Text resolved(Text type, const Module& module) {
  if (!type.starts_with('%')) return type;
  const Text definition = module.at(keyOf(type));
  return split(definition, ' ').back();
}

std::vector<Text> membersOf(Text structure) { return split(inside(structure, structure.find('{')), ','); }
bool isStruct(Text type) { return type.starts_with('{') || type.starts_with("<{"); }

}  // namespace

Module readModule(Text text) {
  Module module;
  std::string* function = nullptr;
  for (const Text line : linesOf(text)) {
    if (function != nullptr) {
      const bool continuesSwitch = line.starts_with("    ") || line.starts_with("  ]");
      *function += continuesSwitch ? " " : "\n";
      *function += line.starts_with(' ') ? line : line.substr(0, line.find(' '));
      if (line == "}") function = nullptr;
    } else if (isFunction(line) || isDeclaration(line)) {
      std::string& entity = module[keyOf(tokensOf(line, "@").front())];
      entity = line;
      if (isFunction(line)) function = &entity;
    } else if (line.starts_with("attributes ")) {
      module.emplace(tokensOf(line, "#").front(), line);
    } else if (contains("%@!", line.substr(0, 1))) {
      module.emplace(keyOf(line.substr(0, line.find(" = "))), line);
    }
  }
  return module;
}

Text parametersOf(Text function) { return inside(function, parametersStart(function)); }

Text signatureOf(Text function) { return function.substr(0, closing(function, parametersStart(function)) + 1); }

std::vector<Text> bodyOf(Text function) {
  const std::vector<Text> lines = linesOf(function);
  return {lines.begin() + 1, lines.end() - 1};
}

std::string withoutMetadata(Text line) {
  const std::size_t loop = line.find(", !llvm.loop ");
  const Text kept = loop == Text::npos ? "" : line.substr(loop, line.find(',', loop + 1) - loop);
  return cat(line.substr(0, line.find(", !")), kept);
}

Layout layoutOf(Text type, const Module& module) {
  type = resolved(type, module);
  if (isStruct(type)) {
    Layout whole;
    for (const Text member : membersOf(type)) {
      const Layout layout = layoutOf(member, module);
      const std::int64_t alignment = type.starts_with('<') ? 1 : layout.alignment;
      whole = {roundUp(whole.size, alignment) + layout.size, std::max(whole.alignment, alignment)};
    }
    return {roundUp(whole.size, whole.alignment), whole.alignment};
  }
  std::int64_t size = type == "double" ? 8 : type == "half" ? 2 : 4;
  if (type.starts_with('[') || type.starts_with('<')) {
    const Layout element = layoutOf(memberOf(type, 0, module), module);
    size = numberIn(type.substr(1)) * element.size;
    if (type.starts_with('[')) return {size, element.alignment};
  } else if (type.starts_with('i')) {
    size = (numberIn(type.substr(1)) + 7) / 8;
  }
  size = static_cast<std::int64_t>(std::bit_ceil(static_cast<std::uint64_t>(size)));
  return {size, size};
}

Text memberOf(Text type, std::int64_t index, const Module& module) {
  type = resolved(type, module);
  return isStruct(type) ? membersOf(type).at(static_cast<std::size_t>(index)) : split(inside(type), ' ').back();
}

}  // namespace pagecl::passes
