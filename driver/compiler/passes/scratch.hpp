// What a kernel's entry point does before its first work-item, on either device.
#pragma once

#include "regions.hpp"

namespace pagecl::passes {

/// The metadata of a loop that LLVM is neither to unroll nor to vectorise. No module has as many nodes.
constexpr Text asIs = "!900000000";

/// Defines `name` as the value that lies `offset` bytes behind the pointer `base`.
std::string loadFrom(Text base, std::int64_t offset, Text type, Text name);

/// Defines the values that stand for the library's primitives, from the `PageclLaunch` at "%launch". The local size,
/// "%pagecl.size.N", must be defined already.
std::string readLaunch();

/// Places a kernel's `__local` variables and then its local arguments at "%scratch", each at a multiple of
/// `PAGECL_ALIGNMENT`, and reads the other arguments from "%arguments".
struct Scratch {
  Scratch(const Flow& flow, Text wrapper, const Module& module);

  /// Puts the frames of `items` work-items at `base`.
  void placeFrames(std::vector<Field> fields, Text base, Text items);

  std::string instructions;
  /// The pointer to what follows the local arguments.
  std::string end = "%free";
  std::int64_t localBytes = 0;
  std::int64_t frameBytes = 0;

 private:
  void placeVariables(const Flow& flow, const Module& module);
  void readArguments(Text wrapper);
};

/// Gives the names that start with "%." a prefix, so that several copies of code can stand in one function.
std::string scoped(Text code, std::size_t copy);

/// An entry point, and the `Scratch` of the kernel that it runs. A kernel that does nothing may have no code.
struct Entry {
  std::string code;
  std::int64_t localBytes = 0;
  std::int64_t frameBytes = 0;
};

struct Lowered {
  std::string module;
  /// JSON with the `localBytes` and `frameBytes` of each kernel, by its name.
  std::string sizes;
};

/// The first line of the entry point "run.NAME", which the linker exports.
std::string entryHeader(Text name, Text parameters);

/// Replaces each wrapper of a linked and optimised module with what `entryOf` makes of its name and its text.
Lowered withEntries(const Module& module, const std::function<Entry(Text, Text)>& entryOf);

}  // namespace pagecl::passes
