#pragma once

#include "instruction.hpp"

namespace pagecl::passes {

/// The last instruction is the terminator.
struct Block {
  std::string label;
  std::vector<Instruction> instructions;
  std::vector<std::size_t> successors;
  /// Whether a barrier stands between this block and its only successor.
  bool waits = false;
  /// That barrier's flags, which are all set unless they are constant.
  std::string fences;
};

/// Names that start with "%." belong to one copy of a kernel's code, and get a prefix when that is printed.
/// Values are "%.vN", and the block with index N is "%.bN". A work-item knows its local id as these three.
constexpr Text valuePrefix = "%.v";
constexpr Text blockPrefix = "%.b";
constexpr Text localIds[] = {"%.x", "%.y", "%.z"};
/// The work-item's number within its group.
constexpr Text itemNumber = "%.item";

/// A kernel as one work-item runs it. The primitive "@pagecl.X" has become the value "%pagecl.X", and the variable
/// "@local.X" the pointer "%local.X".
struct Flow {
  std::vector<Block> blocks;
  /// The keys of the `__local` variables that it uses.
  std::vector<std::string> localVariables;
  /// Instructions for what were constant expressions about those variables.
  std::string localAddresses;
};

/// Reads an optimised wrapper.
Flow readFlow(Text function, const Module& module);

/// The indices of the blocks that a terminator names.
std::vector<std::size_t> targetsOf(const Instruction& terminator);

}  // namespace pagecl::passes
