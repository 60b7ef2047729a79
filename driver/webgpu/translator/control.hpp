// WebAssembly's blocks and loops in WGSL, which can leave only its innermost loop. Both become a `loop`. A branch that
// goes further sets a variable of its target, and each loop on the way is left in turn.
//
// WGSL limits how deep statements nest, and a `switch` opens a block for each case. So blocks that start together form
// one chain, and the parts between their ends stand side by side.
#pragma once

#include "writer.hpp"

namespace pagecl::passes {

class Control {
 public:
  explicit Control(Writer& out) : out_(out) {}

  void openBlocks(std::size_t count) { open(count, false); }
  void openLoop() { open(1, true); }
  /// Returns false at the end of the function.
  bool end();
  /// The statements that branch to the label `depth` levels out.
  std::string branch(std::size_t depth);

 private:
  struct Construct {
    /// The variable that a branch sets to the number of the part at which the code goes on.
    std::string target;
    bool isLoop;
    std::size_t parts;
    std::size_t part = 0;
    /// The highest number that `target` has been given.
    std::size_t furthest = 0;
    /// The outer constructs that code in this one has branched to.
    std::set<std::size_t> leavesFor{};
  };

  void open(std::size_t parts, bool isLoop);
  /// Whether a branch to the construct at `index` has yet to arrive.
  [[nodiscard]] std::string isOnItsWay(std::size_t index) const;

  Writer& out_;
  std::vector<Construct> open_;
};

}  // namespace pagecl::passes
