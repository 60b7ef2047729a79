#include "lanes.hpp"

#include <set>

namespace pagecl::passes {
namespace {

/// How much a value grows from each lane to the next, if that is a constant. Such a value is held as that of the first
/// lane, and any other as a vector.
using Stride = std::optional<std::int32_t>;

/// A larger body would take too long to compile twice.
constexpr std::size_t mostInstructions = 8000;

bool isScalar(Text type) { return type.empty() || !contains("<[{%", type.substr(0, 1)); }
bool isLiteral(Text value) { return value == cat(numberIn(value)); }
bool isPlainAccess(const Instruction& instruction) {
  return among(instruction.opcode, {"load", "store"}) && instruction.flags.empty();
}

/// An atomic function on local memory is a volatile load and store, between which no other work-item may run.
bool hasVolatileAccess(const Block& block) {
  return std::ranges::any_of(block.instructions,
                             [](const Instruction& instruction) { return contains(instruction.flags, "volatile"); });
}

/// Intrinsics that work on each element of a vector. The last operand of those in the second list stays a scalar.
bool isElementwise(Text name) {
  return among(name, {"fabs",     "sqrt",    "fma",      "fmuladd",  "floor",    "ceil",    "trunc", "rint",
                      "copysign", "minimum", "maximum",  "smin",     "smax",     "umin",    "umax",  "ctpop",
                      "fshl",     "fshr",    "sadd.sat", "uadd.sat", "ssub.sat", "usub.sat"});
}
bool hasScalarFlag(Text name) { return among(name, {"abs", "ctlz", "cttz", "is.fpclass"}); }

class Widener {
 public:
  Widener(const Body& body, const Module& module) : body_(body), module_(module) {
    types_[cat(localIds[0])] = "i32";
    for (const auto& [slot, type] : body.slots) types_[slot] = type;
    for (const Block& block : body.blocks) {
      labels_[block.label] = &block;
      for (const Instruction& instruction : block.instructions) types_[instruction.result] = instruction.type;
    }
    types_.erase("");
  }

  std::optional<Code> run() {
    if (types_.size() > mostInstructions || std::ranges::any_of(body_.blocks, hasVolatileAccess)) return std::nullopt;
    findStrides();
    const auto fits = [&](const auto& entry) { return strideOf(entry.first) || isScalar(entry.second); };
    if (!std::ranges::all_of(types_, fits) || maySplitAfterWriting(body_.blocks.front(), false)) return std::nullopt;
    // A loop usually waits for the result of its last turn, and a second vector fills that time.
    if (loopsOnlyInStep()) lanes_ *= 2;
    Code code;
    for (const auto& [slot, type] : body_.slots) {
      code.variables += cat(slot, " = alloca ", strideOf(slot) ? type : vectorOf(type), "\n");
    }
    for (const Block& block : body_.blocks) {
      text_ += cat(block.label.substr(1), ":\n");
      for (const Instruction& instruction : block.instructions) widen(instruction);
    }
    return Code{renamed(code.variables), renamed(text_), lanes_};
  }

 private:
  [[nodiscard]] std::string vectorOf(Text type) const { return cat("<", lanes_, " x ", type, ">"); }

  [[nodiscard]] std::vector<const Block*> successorsOf(const Block& block) const {
    std::vector<const Block*> successors;
    for (const Text label : tokensOf(block.instructions.back().text, blockPrefix)) {
      successors.push_back(labels_.find(label)->second);
    }
    return successors;
  }

  [[nodiscard]] bool isInLoop(const Block& block) const {
    std::set<const Block*> reached;
    std::vector<const Block*> pending = successorsOf(block);
    while (!pending.empty()) {
      const Block* next = pending.back();
      pending.pop_back();
      if (reached.insert(next).second) std::ranges::copy(successorsOf(*next), std::back_inserter(pending));
    }
    return reached.contains(&block);
  }

  /// Whether there is a loop, and none in which the lanes may disagree.
  [[nodiscard]] bool loopsOnlyInStep() const {
    bool hasLoop = false;
    for (const Block& block : body_.blocks) {
      if (!isInLoop(block)) continue;
      if (!isUniform(block.instructions.back())) return false;
      hasLoop = true;
    }
    return hasLoop;
  }

  [[nodiscard]] std::string renamed(Text text) const {
    return rewrite(text, [&](Text token) {
      const bool isLabel = labels_.contains(cat("%", token));
      if (isLabel) return cat(".w", token.substr(1));
      const bool isOwn = types_.contains(token) || labels_.contains(token) || token == "%.done";
      return isOwn ? cat("%.w", token.substr(2)) : std::string(token);
    });
  }

  /// What the body does not define is the same in all lanes.
  [[nodiscard]] Stride strideOf(Text value) const {
    const auto found = strides_.find(value);
    return found == strides_.end() ? 0 : found->second;
  }

  [[nodiscard]] bool isUniform(const Instruction& instruction) const {
    return std::ranges::all_of(tokensOf(instruction.text, "%."), [&](Text name) { return strideOf(name) == 0; });
  }

  [[nodiscard]] bool usesSlot(const Instruction& instruction) const {
    return isPlainAccess(instruction) && body_.slots.contains(instruction.operands[1].value);
  }

  [[nodiscard]] bool onlyReads(const Instruction& instruction) const {
    return isPure(instruction, module_) || (instruction.opcode == "load" && isPlainAccess(instruction));
  }

  [[nodiscard]] Stride addressStride(const std::vector<Operand>& operands) const {
    Stride stride = strideOf(operands[1].value);
    Text type = operands[0].type;
    for (std::size_t at = 2; at < operands.size(); ++at) {
      const Stride index = strideOf(operands[at].value);
      if (!stride || !index) return std::nullopt;
      if (at > 2) type = memberOf(type, numberIn(operands[at].value), module_);
      stride = static_cast<std::int32_t>(*stride + *index * layoutOf(type, module_).size);
    }
    return stride;
  }

  /// Strides are exact in the arithmetic of 32 bits, which wraps around, so only such values have one other than 0.
  [[nodiscard]] Stride resultStride(const Instruction& instruction) const {
    const auto& operands = instruction.operands;
    const Text opcode = instruction.opcode;
    if (usesSlot(instruction)) return strideOf(operands[1].value);
    if (onlyReads(instruction) && isUniform(instruction)) return 0;
    if (opcode == "getelementptr") return addressStride(operands);
    if (!among(instruction.type, {"i32", "ptr"}) || operands.empty()) return std::nullopt;
    const Stride first = strideOf(operands[0].value);
    if (among(opcode, {"bitcast", "freeze", "ptrtoint", "inttoptr"})) return first;
    if (!isArithmetic(opcode) || !first || !strideOf(operands[1].value)) return std::nullopt;
    const std::int64_t left = *first;
    const std::int64_t right = *strideOf(operands[1].value);
    const std::int64_t literal = numberIn(operands[1].value);
    if (opcode == "add" || contains(instruction.flags, "disjoint")) return static_cast<std::int32_t>(left + right);
    if (opcode == "sub") return static_cast<std::int32_t>(left - right);
    if (!isLiteral(operands[1].value)) return std::nullopt;
    if (opcode == "mul") return static_cast<std::int32_t>(left * literal);
    if (opcode == "shl") return static_cast<std::int32_t>(left << (literal & 31));
    return std::nullopt;
  }

  /// All lanes take the same way, so a value has a stride if all that flows into it agrees on one.
  void findStrides() {
    strides_[cat(localIds[0])] = 1;
    const auto isPending = [&](Text name) { return types_.contains(name) && !strides_.contains(name); };
    for (bool changed = true; changed;) {
      changed = false;
      const auto merge = [&](const std::string& name, Stride stride) {
        const auto [known, isNew] = strides_.emplace(name, stride);
        const bool conflicts = known->second && known->second != stride;
        if (conflicts) known->second.reset();
        changed |= isNew || conflicts;
      };
      for (const Block& block : body_.blocks) {
        for (const Instruction& instruction : block.instructions) {
          const auto& operands = instruction.operands;
          if (instruction.opcode == "store" && usesSlot(instruction)) {
            if (!isPending(operands[0].value)) merge(operands[1].value, strideOf(operands[0].value));
          } else if (!instruction.result.empty() && std::ranges::none_of(tokensOf(instruction.text, "%."), isPending)) {
            merge(instruction.result, resultStride(instruction));
          }
        }
      }
    }
  }

  bool maySplitAfterWriting(const Block& block, bool hasWritten) {
    if (!visited_.emplace(&block, hasWritten).second) return false;
    const Instruction& terminator = block.instructions.back();
    hasWritten |= std::ranges::any_of(block.instructions, [&](const Instruction& instruction) {
      return &instruction != &terminator && !usesSlot(instruction) && !onlyReads(instruction);
    });
    if (hasWritten && !isUniform(terminator)) return true;
    return std::ranges::any_of(successorsOf(block),
                               [&](const Block* next) { return maySplitAfterWriting(*next, hasWritten); });
  }

  void emit(Text line) { text_ += cat(line, "\n"); }

  std::string compute(Text text) {
    std::string name = cat("%.wn", text_.size());
    emit(cat(name, " = ", text));
    return name;
  }

  std::string splat(const Operand& operand) {
    const std::string type = vectorOf(operand.type);
    const std::string first =
        compute(cat("insertelement ", type, " poison, ", operand.type, " ", operand.value, ", i32 0"));
    return compute(
        cat("shufflevector ", type, " ", first, ", ", type, " poison, ", vectorOf("i32"), " zeroinitializer"));
  }

  /// The operand's value in all lanes.
  std::string vector(const Operand& operand) {
    const Stride stride = strideOf(operand.value);
    if (!stride) return operand.value;
    if (*stride == 0) return splat(operand);
    std::vector<std::string> steps;
    for (std::int64_t lane = 0; lane < lanes_; ++lane) {
      steps.push_back(cat("i32 ", static_cast<std::int32_t>(lane * *stride)));
    }
    const std::string offsets = cat("<", join(steps, ", "), ">");
    if (operand.type == "i32") return compute(cat("add ", vectorOf("i32"), " ", splat(operand), ", ", offsets));
    return compute(cat("getelementptr i8, ptr ", operand.value, ", ", vectorOf("i32"), " ", offsets));
  }

  std::string typedVector(const Operand& operand) { return cat(vectorOf(operand.type), " ", vector(operand)); }

  /// An instruction's text as it reads in one lane.
  std::string inLane(Text text, std::int64_t lane) {
    return rewrite(text, [&](Text name) {
      const Stride stride = strideOf(name);
      if (stride == 0) return std::string(name);
      const std::string& type = types_.find(name)->second;
      if (!stride) return compute(cat("extractelement ", vectorOf(type), " ", name, ", i32 ", lane));
      const auto offset = static_cast<std::int32_t>(lane * *stride);
      return compute(type == "i32" ? cat("add i32 ", name, ", ", offset)
                                   : cat("getelementptr i8, ptr ", name, ", i32 ", offset));
    });
  }

  /// Runs an instruction once for each lane.
  void repeat(const Instruction& instruction) {
    const std::string type = vectorOf(instruction.type);
    std::string results = "poison";
    for (int lane = 0; lane < lanes_; ++lane) {
      const std::string text = inLane(instruction.text, lane);
      if (instruction.result.empty()) {
        emit(text);
      } else {
        const std::string value = compute(text);
        results =
            compute(cat("insertelement ", type, " ", results, ", ", instruction.type, " ", value, ", i32 ", lane));
      }
    }
    if (!instruction.result.empty()) emit(cat(instruction.result, " = bitcast ", type, " ", results, " to ", type));
  }

  /// Goes on as the first lane does, if all lanes agree.
  void branch(const Instruction& instruction) {
    const Operand& condition = instruction.operands[0];
    const std::string mask = cat("i", lanes_);
    const auto bitsOf = [&](Text truths) {
      return compute(cat("bitcast ", vectorOf("i1"), " ", truths, " to ", mask));
    };
    const std::string label = cat(".wagreed", text_.size());
    if (instruction.opcode == "br") {
      const std::string bits = bitsOf(condition.value);
      const std::string all = compute(cat("icmp eq ", mask, " ", bits, ", -1"));
      emit(cat("br i1 ", all, ", label ", instruction.operands[1].value, ", label %", label, "\n", label, ":"));
      const std::string none = compute(cat("icmp eq ", mask, " ", bits, ", 0"));
      return emit(cat("br i1 ", none, ", label ", instruction.operands[2].value, ", label %.wsplit"));
    }
    const std::string first = splat({condition.type, inLane(condition.value, 0)});
    const std::string bits = bitsOf(compute(cat("icmp eq ", typedVector(condition), ", ", first)));
    const std::string all = compute(cat("icmp eq ", mask, " ", bits, ", -1"));
    emit(cat("br i1 ", all, ", label %", label, ", label %.wsplit\n", label, ":"));
    emit(inLane(instruction.text, 0));
  }

  /// The text of one instruction that does the work of all lanes, or nothing if there is none.
  std::string vectorForm(const Instruction& instruction) {
    const auto& operands = instruction.operands;
    const Text opcode = instruction.opcode;
    const std::string start = cat(opcode, " ", instruction.flags);
    if (isPlainAccess(instruction)) {
      // A vector of `i1` has a bit for each element, where an array has a byte.
      const bool isPacked = among(operands[0].type, {"i8", "i16", "i32", "i64", "float", "double", "ptr"});
      const bool isConsecutive = isPacked && strideOf(operands[1].value) == layoutOf(operands[0].type, module_).size;
      if (!isConsecutive && !usesSlot(instruction)) return "";
      const std::string data = opcode == "load" ? vectorOf(instruction.type) : typedVector(operands[0]);
      return cat(start, data, ", ptr ", operands[1].value, isConsecutive && !usesSlot(instruction) ? ", align 1" : "");
    }
    if (isCast(opcode)) return cat(start, typedVector(operands[0]), " to ", vectorOf(instruction.type));
    if (isArithmetic(opcode) || among(opcode, {"icmp", "fcmp"})) {
      const std::string left = typedVector(operands[0]);
      return cat(start, left, ", ", vector(operands[1]));
    }

    const Text callee = instruction.callee;
    const Text intrinsic = callee.starts_with("@llvm.") ? callee.substr(6, callee.rfind('.') - 6) : "";
    const bool isCall = isElementwise(intrinsic) || hasScalarFlag(intrinsic);
    if (!isCall && !among(opcode, {"select", "fneg", "freeze", "getelementptr"})) return "";
    std::vector<std::string> parts;
    for (const Operand& operand : operands) {
      const bool mayStay = opcode == "getelementptr" || (opcode == "select" && parts.empty()) ||
                           (hasScalarFlag(intrinsic) && !parts.empty());
      const bool stays = mayStay && strideOf(operand.value) == 0;
      parts.push_back(stays ? cat(operand.type, " ", operand.value) : typedVector(operand));
    }
    if (!isCall) return start + join(parts, ", ");
    return cat("call ", vectorOf(instruction.type), " @llvm.", intrinsic, ".v", lanes_,
               callee.substr(callee.rfind('.') + 1), "(", join(parts, ", "), ")");
  }

  void widen(const Instruction& instruction) {
    const bool isTerminator = among(instruction.opcode, {"br", "switch", "unreachable"});
    bool isOnce = !instruction.result.empty() && strideOf(instruction.result);
    if (instruction.opcode == "store" && usesSlot(instruction)) {
      isOnce = strideOf(instruction.operands[1].value).has_value();
    } else if (isTerminator || (instruction.opcode == "store" && isPlainAccess(instruction))) {
      isOnce = isUniform(instruction);
    }
    if (isOnce) return emit(instruction.line());
    if (isTerminator) return branch(instruction);
    const std::string text = vectorForm(instruction);
    if (text.empty()) return repeat(instruction);
    emit(cat(instruction.result, instruction.result.empty() ? "" : " = ", text));
  }

  const Body& body_;
  const Module& module_;
  /// The type of each value and slot that the body defines.
  Module types_;
  std::map<std::string, const Block*, std::less<>> labels_;
  std::map<std::string, Stride, std::less<>> strides_;
  std::set<std::pair<const Block*, bool>> visited_;
  /// WebAssembly's vectors hold four words.
  int lanes_ = 4;
  std::string text_;
};

}  // namespace

Code oneLane(const Body& body) {
  Code code;
  for (const auto& [slot, type] : body.slots) code.variables += cat(slot, " = alloca ", type, "\n");
  for (const Block& block : body.blocks) {
    code.blocks += cat(block.label.substr(1), ":\n");
    for (const Instruction& instruction : block.instructions) code.blocks += cat(instruction.line(), "\n");
  }
  return code;
}

std::optional<Code> allLanes(const Body& body, const Module& module) { return Widener(body, module).run(); }

}  // namespace pagecl::passes
