#pragma once

#include <span>
#include <unordered_map>

#include "text.hpp"

namespace pagecl::passes {

/// Parts travel one after another, each behind a line with its size.
std::vector<Text> readParts(Text text);
std::string writePart(Text part);

/// The built-in functions, as texts that a program copies. That takes far less time than LLVM's linker does.
class Library {
 public:
  /// Merges modules into what the constructor takes. The last is libclc, which gives way wherever another module
  /// defines a function of the same name in the source. Those for floats give way only to one for floats.
  static std::string pack(std::span<const Text> modules);

  explicit Library(Text packed);

  struct Entry {
    Text key;
    /// Empty if there is no such entry.
    Text text;
  };

  /// A function for private pointers also serves the other address spaces, unless they have their own. A function
  /// named "instead.llvm.X" stands for that intrinsic.
  [[nodiscard]] Entry find(Text key) const;

 private:
  std::unordered_map<Text, Text> entries_;
};

}  // namespace pagecl::passes
