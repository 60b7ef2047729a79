#include "regions.hpp"

#include "divergence.hpp"

namespace pagecl::passes {
namespace {

/// The most instructions that a work-item runs again, rather than loading their result from its frame.
constexpr int cheapLimit = 48;

enum class Keeping : std::uint8_t { recomputed, once, inFrame };

struct Value {
  const Instruction* definition = nullptr;
  std::size_t block = 0;
  /// Whether another block uses it.
  bool hasSlot = false;
  /// The number of instructions that compute it from the launch and the ids alone. 0 means not known yet.
  int cost = 0;
};

/// The name of something that belongs to a value: "%.v7" gives `prefix` and then 7.
std::string named(Text prefix, Text value) { return cat(prefix, value.substr(valuePrefix.size())); }

class Cutter {
 public:
  Cutter(std::vector<Block> blocks, const Module& module, bool plain)
      : blocks_(std::move(blocks)), module_(module), plain_(plain), live_(blocks_.size()) {}

  Coroutine run() {
    for (const Block& block : blocks_) {
      if (block.waits) starts_.push_back(block.successors.front());
    }
    placeArrays();
    findLiveValues();
    if (hasBarriers()) divergence_ = findDivergence(blocks_, module_);
    for (const std::size_t start : starts_) coroutine_.regions.push_back(regionFrom(start));
    return std::move(coroutine_);
  }

 private:
  [[nodiscard]] bool hasBarriers() const { return starts_.size() > 1; }

  /// Private arrays go into the frames if a work-item can be suspended, and else stay on the stack.
  void placeArrays() {
    for (Instruction& instruction : blocks_.front().instructions) {
      if (instruction.opcode != "alloca") continue;
      const std::string name = named("%array.", instruction.result);
      std::string address = cat("bitcast ptr ", name, " to ptr");
      if (hasBarriers()) {
        const std::int64_t alignment = numberIn(split(instruction.text, ' ').back());
        const std::int64_t size = roundUp(layoutOf(instruction.operands[0].type, module_).size, alignment);
        coroutine_.fields.push_back({name, {size, alignment}});
        address = cat("getelementptr [", size, " x i8], ptr ", name, ", i32 ", itemNumber);
      } else {
        coroutine_.variables += cat(name, " = ", instruction.text, "\n");
        coroutine_.sharesStack = true;
      }
      instruction = readInstruction(cat(instruction.result, " = ", address), module_);
    }
  }

  void findLiveValues() {
    std::vector<std::vector<std::size_t>> predecessors(blocks_.size());
    for (std::size_t block = 0; block < blocks_.size(); ++block) {
      for (const std::size_t next : blocks_[block].successors) predecessors[next].push_back(block);
      for (const Instruction& instruction : blocks_[block].instructions) {
        if (!instruction.result.empty()) values_[instruction.result] = {&instruction, block};
      }
    }
    const std::function<void(Text, std::size_t)> use = [&](Text name, std::size_t block) {
      Value& value = values_.at(name);
      if (block == value.block) return;
      value.hasSlot = true;
      if (!hasBarriers() || !live_[block].insert(name).second) return;
      for (const std::size_t earlier : predecessors[block]) use(name, earlier);
    };
    for (std::size_t block = 0; block < blocks_.size(); ++block) {
      for (const Instruction& instruction : blocks_[block].instructions) {
        if (instruction.opcode == "phi") continue;
        for (const Text name : tokensOf(instruction.text, valuePrefix)) use(name, block);
      }
      eachPhiInput(block, [&](const Instruction&, Text input) {
        if (input.starts_with(valuePrefix)) use(input, block);
      });
    }
  }

  /// Visits the phis of a block's successors, each with the value that it takes from this block.
  void eachPhiInput(std::size_t block, const std::function<void(const Instruction&, Text)>& visit) const {
    for (const std::size_t next : std::set(blocks_[block].successors.begin(), blocks_[block].successors.end())) {
      for (const Instruction& phi : blocks_[next].instructions) {
        if (phi.opcode != "phi") break;
        visit(phi, std::ranges::find(phi.operands, blocks_[block].label, &Operand::value)[-1].value);
      }
    }
  }

  int costOf(Text name) {
    Value& value = values_.at(name);
    if (value.cost > 0) return value.cost;
    const Instruction& instruction = *value.definition;
    const bool dividesSlowly = isDivision(instruction.opcode) && instruction.operands[1].value.starts_with('%');
    const bool isSlow = dividesSlowly || among(instruction.opcode, {"call", "fdiv", "frem"});
    if (!isPure(instruction, module_) || (isSlow && divergence_.values.contains(name)))
      return value.cost = cheapLimit + 1;
    int cost = 1;
    for (const Text operand : tokensOf(instruction.text, valuePrefix)) cost += costOf(operand);
    return value.cost = std::min(cost, cheapLimit + 1);
  }

  Keeping keepingOf(Text name) {
    if (plain_) return Keeping::inFrame;
    if (costOf(name) <= cheapLimit) return Keeping::recomputed;
    return divergence_.values.contains(name) ? Keeping::inFrame : Keeping::once;
  }

  /// The pointer to where a value is kept across barriers.
  std::string placeOf(Text name) {
    const std::string& type = values_.at(name).definition->type;
    const bool inFrame = keepingOf(name) == Keeping::inFrame;
    const std::string place = named("%kept.", name);
    if (placed_.insert(name).second) {
      if (inFrame) coroutine_.fields.push_back({place, layoutOf(type, module_)});
      if (!inFrame) coroutine_.variables += cat(place, " = alloca ", type, "\n");
    }
    return inFrame ? compute(cat("getelementptr ", type, ", ptr ", place, ", i32 ", itemNumber)) : place;
  }

  void emit(Text line) { region_.body.blocks.back().instructions.push_back(readInstruction(line, module_)); }

  std::string compute(Text text) {
    std::string name = cat("%.t", temporaries_++);
    emit(cat(name, " = ", text));
    return name;
  }

  void storeInSlot(const std::string& slot, const std::string& type, Text value) {
    region_.body.slots[slot] = type;
    emit(cat("store ", type, " ", value, ", ptr ", slot));
  }

  /// `text` as it reads in `block`, which gets the values of other blocks from their slots.
  std::string withSlots(Text text, std::size_t block) {
    return rewrite(text, [&](Text token) {
      if (!token.starts_with(valuePrefix) || values_.at(token).block == block) return std::string(token);
      return compute(cat("load ", values_.at(token).definition->type, ", ptr ", named("%.s", token)));
    });
  }

  std::string recompute(Text name, Module& done) {
    if (const auto found = done.find(name); found != done.end()) return found->second;
    const std::string text = rewrite(values_.at(name).definition->text, [&](Text token) {
      return token.starts_with(valuePrefix) ? recompute(token, done) : std::string(token);
    });
    return done[std::string(name)] = compute(text);
  }

  void resume(std::size_t start) {
    region_.body.blocks.push_back({.label = "%.resume"});
    emit(cat(itemNumber, " = add i32 %.row, ", localIds[0]));
    Module recomputed;
    for (const Text name : live_[start]) {
      const std::string& type = values_.at(name).definition->type;
      const Keeping keeping = keepingOf(name);
      std::string value = named("%.k", name);
      // The first work-items to leave the region overwrite a value that is kept once, so it is read ahead of them all.
      if (keeping == Keeping::once) region_.preamble += cat(value, " = load ", type, ", ptr ", placeOf(name), "\n");
      if (keeping == Keeping::inFrame) value = compute(cat("load ", type, ", ptr ", placeOf(name)));
      if (keeping == Keeping::recomputed) value = recompute(name, recomputed);
      storeInSlot(named("%.s", name), type, value);
    }
    emit(cat("br label ", blocks_[start].label));
  }

  /// Ends a block at a barrier or at the kernel's end. A value that the region does not define is already kept.
  void suspend(std::size_t block, const std::set<std::size_t>& members) {
    std::size_t exit = 0;
    if (blocks_[block].waits) {
      const std::size_t next = blocks_[block].successors.front();
      exit = static_cast<std::size_t>(std::ranges::find(starts_, next) - starts_.begin());
      for (const Text name : live_[next]) {
        const Value& value = values_.at(name);
        if (keepingOf(name) == Keeping::recomputed || !members.contains(value.block)) continue;
        const std::string current = withSlots(name, block);
        emit(cat("store ", value.definition->type, " ", current, ", ptr ", placeOf(name)));
      }
    }
    emit(cat("store i32 ", exit, ", ptr %exit"));
    emit("br label %.done");
    if (std::ranges::count(region_.exits, exit) == 0) region_.exits.push_back(exit);
    region_.mayDisagree |= hasBarriers() && (plain_ || divergence_.blocks[block]);
  }

  void copy(std::size_t block, const std::set<std::size_t>& members) {
    const Block& original = blocks_[block];
    region_.body.blocks.push_back({.label = original.label});
    for (const Instruction& instruction : original.instructions) {
      if (&instruction == &original.instructions.back()) break;
      const Text name = instruction.result;
      if (instruction.opcode == "phi") {
        emit(cat(name, " = load ", instruction.type, ", ptr ", named("%.p", name)));
      } else {
        emit(withSlots(instruction.line(), block));
      }
      if (!name.empty() && values_.at(name).hasSlot) storeInSlot(named("%.s", name), instruction.type, name);
    }
    if (original.waits || original.instructions.back().opcode == "ret") return suspend(block, members);
    eachPhiInput(block, [&](const Instruction& phi, Text input) {
      storeInSlot(named("%.p", phi.result), phi.type, withSlots(input, block));
    });
    emit(withSlots(original.instructions.back().text, block));
  }

  Region regionFrom(std::size_t start) {
    std::set<std::size_t> members;
    const std::function<void(std::size_t)> reach = [&](std::size_t block) {
      if (members.insert(block).second && !blocks_[block].waits) {
        std::ranges::for_each(blocks_[block].successors, std::cref(reach));
      }
    };
    reach(start);
    region_ = {};
    resume(start);
    for (const std::size_t block : members) copy(block, members);
    region_.mayDisagree &= region_.exits.size() > 1;
    return std::move(region_);
  }

  std::vector<Block> blocks_;
  const Module& module_;
  bool plain_;
  /// The first block of each region.
  std::vector<std::size_t> starts_{0};
  std::map<Text, Value> values_;
  /// For each block, the values of other blocks that it or a later one may still use.
  std::vector<std::set<Text>> live_;
  Divergence divergence_;
  std::set<Text> placed_;
  int temporaries_ = 0;
  Region region_;
  Coroutine coroutine_;
};

}  // namespace

Coroutine cutAtBarriers(std::vector<Block> blocks, const Module& module, bool plain) {
  return Cutter(std::move(blocks), module, plain).run();
}

}  // namespace pagecl::passes
