// Reads what `wasm-ld` has written: a shared library of scalar code.
#pragma once

#include <map>

#include "../../compiler/passes/text.hpp"

namespace pagecl::passes {

/// Ends the pass with a message for the build's log.
[[noreturn]] void refuse(Text message);

class Reader {
 public:
  explicit Reader(Text bytes) : bytes_(bytes) {}

  [[nodiscard]] bool atEnd() const { return bytes_.empty(); }
  [[nodiscard]] unsigned peek() const { return static_cast<unsigned char>(bytes_.front()); }
  unsigned byte() { return static_cast<unsigned char>(take(1).front()); }
  Text take(std::size_t count);
  /// Bytes behind their number.
  Text part() { return take(number()); }
  /// A number in LEB128.
  std::uint32_t number() { return static_cast<std::uint32_t>(leb(false)); }
  std::uint64_t signedNumber() { return leb(true); }
  /// A number with its lowest byte first.
  std::uint64_t fixed(std::size_t bytes);

 private:
  std::uint64_t leb(bool isSigned);

  Text bytes_;
};

/// Whether a value of this type, by its byte, has 64 bits.
inline bool isWide(char type) { return type == 0x7e || type == 0x7c; }

struct Function {
  Text parameters;
  Text results;
  /// The name of an import. Only other functions have a `body`.
  Text import;
  Text body;
};

struct Wasm {
  explicit Wasm(Text bytes);

  std::vector<Function> functions;
  std::map<Text, std::uint32_t> exports;
  /// The names of the imported globals.
  std::vector<Text> globals;
  /// The program's constants.
  std::string data;
  /// The offsets in `data` of pointers, to which the address of `data` must be added.
  std::vector<std::uint32_t> pointers;

 private:
  void readImport(Reader& section, const std::vector<Function>& types);
  void readPointers(Text body);
};

}  // namespace pagecl::passes
