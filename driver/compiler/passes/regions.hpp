// Each work-item is a coroutine that a barrier suspends. A region is the code that runs from one resumption to the
// next suspension: all blocks that can be reached from the kernel's start, or from one barrier, without passing
// another. Regions share no code, so a group runs one region for all its work-items, and then the next.
#pragma once

#include "flow.hpp"

namespace pagecl::passes {

/// What one work-item does in a region. It has no phis, and no value is used outside its block: slots carry values
/// between blocks, and LLVM makes registers of them again. It starts with its first block, and ends by storing the
/// number of the next region in "%exit" and branching to "%.done". The number 0 stands for the kernel's end.
struct Body {
  /// The type of each slot, by its name.
  std::map<std::string, std::string, std::less<>> slots;
  std::vector<Block> blocks;
};

struct Region {
  /// Instructions that run once for the group, before its work-items.
  std::string preamble;
  Body body;
  std::vector<std::size_t> exits;
  /// Whether the work-items may take different exits, which is a fault of the kernel.
  bool mayDisagree = false;
};

/// An array with an element for each work-item. Together the elements of one work-item are its frame.
struct Field {
  std::string name;
  Layout layout;
};

struct Coroutine {
  /// The kernel starts with the first.
  std::vector<Region> regions;
  std::vector<Field> fields;
  /// The `alloca` instructions that the regions need besides their slots.
  std::string variables;
  /// Whether the work-items use the same private arrays, one after another.
  bool sharesStack = false;
};

/// A value that outlives a barrier is computed again if that is cheap, kept once if it is the same for the whole
/// group, and otherwise kept in the frames. If `plain`, every one is kept in the frames.
Coroutine cutAtBarriers(std::vector<Block> blocks, const Module& module, bool plain);

}  // namespace pagecl::passes
