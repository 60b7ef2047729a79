#include "divergence.hpp"

namespace pagecl::passes {
namespace {

constexpr std::size_t none = -1;

/// For each block, the first block that every way from it to the kernel's end passes: its immediate post-dominator,
/// by the algorithm of Cooper, Harvey and Kennedy. The end has the index after the last block's.
std::vector<std::size_t> meetingPoints(const std::vector<Block>& blocks) {
  const std::size_t end = blocks.size();
  std::vector<std::vector<std::size_t>> successors(end);
  std::vector<std::vector<std::size_t>> predecessors(end + 1);
  for (std::size_t block = 0; block < end; ++block) {
    const bool returns = blocks[block].instructions.back().opcode == "ret";
    successors[block] = returns ? std::vector{end} : blocks[block].successors;
    for (const std::size_t next : successors[block]) predecessors[next].push_back(block);
  }

  std::vector<std::size_t> postorder;
  std::vector<std::size_t> rank(end + 1, none);
  const std::function<void(std::size_t)> visit = [&](std::size_t block) {
    if (rank[block] != none) return;
    rank[block] = 0;
    std::ranges::for_each(predecessors[block], std::cref(visit));
    rank[block] = postorder.size();
    postorder.push_back(block);
  };
  visit(end);

  std::vector<std::size_t> points(end + 1, none);
  points[end] = end;
  const auto common = [&](std::size_t one, std::size_t other) {
    while (one != other) {
      std::size_t& earlier = rank[one] < rank[other] ? one : other;
      earlier = points[earlier];
    }
    return one;
  };
  for (bool changed = true; changed;) {
    changed = false;
    for (auto block = postorder.rbegin() + 1; block != postorder.rend(); ++block) {
      std::size_t point = none;
      for (const std::size_t next : successors[*block]) {
        if (points[next] != none) point = point == none ? next : common(point, next);
      }
      changed |= points[*block] != point;
      points[*block] = point;
    }
  }
  return points;
}

}  // namespace

Divergence findDivergence(const std::vector<Block>& blocks, const Module& module) {
  const std::vector<std::size_t> points = meetingPoints(blocks);
  Divergence found{{cat(localIds[0]), cat(localIds[1]), cat(localIds[2]), cat(itemNumber)},
                   std::vector<bool>(blocks.size())};
  // The blocks whose phis can tell which way a work-item has come.
  std::vector<bool> joins(blocks.size() + 1);
  std::vector<bool> splits(blocks.size());

  const auto splitAt = [&](std::size_t branch) {
    std::vector<bool> seen(blocks.size());
    std::vector<std::size_t> pending = blocks[branch].successors;
    while (!pending.empty()) {
      const std::size_t block = pending.back();
      pending.pop_back();
      joins[block] = true;
      if (block == points[branch] || seen[block]) continue;
      seen[block] = true;
      found.blocks[block] = true;
      pending.insert(pending.end(), blocks[block].successors.begin(), blocks[block].successors.end());
    }
    splits[branch] = true;
  };
  const auto usesDivergent = [&](const Instruction& instruction) {
    return std::ranges::any_of(tokensOf(instruction.text, "%."),
                               [&](Text name) { return found.values.contains(name); });
  };

  for (bool changed = true; changed;) {
    changed = false;
    for (std::size_t block = 0; block < blocks.size(); ++block) {
      for (const Instruction& instruction : blocks[block].instructions) {
        if (instruction.result.empty() || found.values.contains(instruction.result)) continue;
        const bool isSource = instruction.opcode == "phi" ? bool{joins[block]} : !isPure(instruction, module);
        if (!isSource && !usesDivergent(instruction)) continue;
        found.values.insert(instruction.result);
        changed = true;
      }
      if (splits[block] || !usesDivergent(blocks[block].instructions.back())) continue;
      splitAt(block);
      changed = true;
    }
  }
  return found;
}

}  // namespace pagecl::passes
