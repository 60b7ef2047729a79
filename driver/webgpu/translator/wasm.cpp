#include "wasm.hpp"

#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace pagecl::passes {
namespace {

enum Section : std::uint8_t {
  typeSection = 1,
  importSection,
  functionSection,
  exportSection = 7,
  codeSection = 10,
  dataSection
};
enum Kind : std::uint8_t { functionKind, tableKind, memoryKind, globalKind };

void skipLimits(Reader& reader) {
  const bool hasMaximum = (reader.byte() & 1) != 0;
  reader.number();
  if (hasMaximum) reader.number();
}

}  // namespace

void refuse(Text message) {
  std::fputs(cat("error: ", message, "\n").c_str(), stderr);
  std::_Exit(1);
}

Text Reader::take(std::size_t count) {
  const Text part = bytes_.substr(0, count);
  bytes_.remove_prefix(part.size());
  return part;
}

std::uint64_t Reader::leb(bool isSigned) {
  std::uint64_t value = 0;
  for (unsigned shift = 7;; shift += 7) {
    const std::uint64_t part = byte();
    value |= (part & 0x7f) << (shift - 7);
    if (part < 0x80) return isSigned && part >= 0x40 && shift < 64 ? value | ~0ULL << shift : value;
  }
}

std::uint64_t Reader::fixed(std::size_t bytes) {
  std::uint64_t value = 0;
  std::memcpy(&value, take(bytes).data(), bytes);
  return value;
}

Wasm::Wasm(Text bytes) {
  constexpr std::size_t headerBytes = 8;
  std::vector<Function> types;
  for (Reader file(bytes.substr(headerBytes)); !file.atEnd();) {
    const unsigned id = file.byte();
    Reader section(file.part());
    for (std::uint32_t left = id == 0 ? 0 : section.number(); left > 0; --left) {
      if (id == typeSection) {
        section.byte();
        types.push_back({section.part(), section.part()});
      } else if (id == importSection) {
        readImport(section, types);
      } else if (id == functionSection) {
        functions.push_back(types[section.number()]);
      } else if (id == exportSection) {
        const Text name = section.part();
        section.byte();
        exports[name] = section.number();
      } else if (id == codeSection) {
        functions[functions.size() - left].body = section.part();
      } else if (id == dataSection) {
        // A shared library has one segment, whose place is `global.get N; end`.
        section.take(4);
        data = section.part();
      }
    }
  }
  data.resize((data.size() + 3) / 4 * 4);
  if (const auto found = exports.find("__wasm_apply_data_relocs"); found != exports.end()) {
    readPointers(functions[found->second].body);
  }
}

void Wasm::readImport(Reader& section, const std::vector<Function>& types) {
  section.part();
  const Text name = section.part();
  const unsigned kind = section.byte();
  if (kind == functionKind) {
    functions.push_back(types[section.number()]);
    functions.back().import = name;
  } else if (kind == globalKind) {
    globals.push_back(name);
    section.take(2);
  } else {
    if (kind == tableKind) section.byte();
    skipLimits(section);
  }
}

/// For each pointer, the linker writes `i32.const PLACE; global.get; i32.add; global.get; i32.const TARGET; i32.add;
/// i32.store`.
void Wasm::readPointers(Text body) {
  constexpr unsigned constant = 0x41;
  for (Reader code(body.substr(1)); code.byte() == constant; code.take(4)) {
    const auto place = static_cast<std::uint32_t>(code.signedNumber());
    code.take(6);
    const auto target = static_cast<std::uint32_t>(code.signedNumber());
    std::memcpy(&data[place], &target, sizeof target);
    pointers.push_back(place);
  }
}

}  // namespace pagecl::passes
