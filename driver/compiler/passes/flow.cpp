#include "flow.hpp"

#include "link.hpp"
#include "retarget.hpp"

namespace pagecl::passes {
namespace {

bool isLabel(Text line) { return !line.starts_with(' '); }
bool isBarrier(Text line) { return contains(line, cat(barrierPrimitive, "(")); }

/// Hints about memory that would be false once the code runs in a loop over work-items.
bool isHint(Text line) {
  return contains(line, "@llvm.lifetime.") || contains(line, "@llvm.experimental.noalias.") ||
         contains(line, "@llvm.assume(");
}

class Reader {
 public:
  Reader(Text function, const Module& module) : lines_(bodyOf(function)), module_(module) {
    if (!isLabel(lines_.front())) lines_.insert(lines_.begin(), "0:");
    std::size_t blocks = 0;
    std::string label;
    for (const Text line : lines_) {
      if (isLabel(line)) {
        label = keyOf(cat("%", line.substr(0, line.size() - 1)));
        names_[label] = cat(blockPrefix, blocks);
      }
      if (isLabel(line) || isBarrier(line)) lastParts_[label] = cat(blockPrefix, blocks++);
      if (line.starts_with("  %")) names_.emplace(keyOf(tokensOf(line, "%").front()), cat(valuePrefix, names_.size()));
    }
  }

  Flow run() {
    auto& blocks = flow_.blocks;
    for (const Text line : lines_) {
      if (isBarrier(line)) {
        blocks.back().waits = true;
        const std::string flags = readInstruction(withoutMetadata(line), module_).operands.front().value;
        blocks.back().fences = flags.starts_with('%') ? "-1" : flags;
        blocks.back().instructions.push_back(readInstruction(cat("br label ", blockPrefix, blocks.size()), module_));
      }
      if (isLabel(line) || isBarrier(line)) {
        blocks.push_back({.label = cat(blockPrefix, blocks.size())});
      } else if (!isHint(line)) {
        blocks.back().instructions.push_back(read(line));
      }
    }
    for (Block& block : blocks) block.successors = targetsOf(block.instructions.back());
    return std::move(flow_);
  }

 private:
  Instruction read(Text line) {
    // A barrier cuts its block in two, and a phi's value then comes from the last part.
    const bool isPhi = contains(line, " = phi ");
    const std::string renamed = rewrite(withoutMetadata(line), [&](Text token) {
      const std::string key = keyOf(token);
      if (key.starts_with(localVariable)) return useLocalVariable(key);
      if (isPhi && lastParts_.contains(key)) return lastParts_[key];
      return names_.contains(key) ? names_[key] : std::string(token);
    });
    Instruction instruction = readInstruction(hoistConstants(renamed), module_);
    if (!instruction.callee.starts_with(primitivePrefix)) return instruction;
    const Text callee = instruction.callee;
    const bool isLocalId = callee.starts_with("@pagecl.local.");
    const std::string value = isLocalId ? cat(localIds[callee.back() - '0']) : cat("%", callee.substr(1));
    return readInstruction(cat(instruction.result, " = bitcast i32 ", value, " to i32"), module_);
  }

  std::string useLocalVariable(const std::string& key) {
    if (std::ranges::count(flow_.localVariables, key) == 0) flow_.localVariables.push_back(key);
    return tokenOf(cat("%", key.substr(1)));
  }

  /// The address of a `__local` variable differs between threads, so no constant expression can hold it.
  std::string hoistConstants(Text text) {
    const auto mentionsLocal = [](Text part) { return contains(part, "%local.") || contains(part, "%\"local."); };
    if (!mentionsLocal(text)) return std::string(text);
    const std::size_t space = text.find(" (");
    if (space == Text::npos) return std::string(text);
    const std::size_t end = closing(text, space + 1) + 1;
    const Text operands = inside(text, space + 1);
    if (!mentionsLocal(operands)) return cat(text.substr(0, end), hoistConstants(text.substr(end)));

    const std::vector<Text> words = tokensOf(text.substr(0, space), "");
    const Text opcode = *std::find_if(words.rbegin(), words.rend(), isConstantOpcode);
    const auto start = static_cast<std::size_t>(opcode.data() - text.data());
    std::string plain = hoistConstants(operands);
    if (isArithmetic(opcode)) {
      const std::vector<Text> pair = split(plain, ',');
      plain = cat(pair[0], ", ", readOperand(pair[1]).value);
    }
    const std::string name = cat("%address.", flow_.localAddresses.size());
    flow_.localAddresses += cat(name, " = ", text.substr(start, space - start), " ", plain, "\n");
    return cat(text.substr(0, start), name, hoistConstants(text.substr(end)));
  }

  std::vector<Text> lines_;
  const Module& module_;
  Module names_;
  Module lastParts_;
  Flow flow_;
};

}  // namespace

Flow readFlow(Text function, const Module& module) { return Reader(function, module).run(); }

std::vector<std::size_t> targetsOf(const Instruction& terminator) {
  std::vector<std::size_t> targets;
  for (const Text label : tokensOf(terminator.text, blockPrefix)) {
    targets.push_back(static_cast<std::size_t>(numberIn(label.substr(blockPrefix.size()))));
  }
  return targets;
}

}  // namespace pagecl::passes
