#include "spaces.hpp"

#include <optional>

#include "../../compiler/passes/instruction.hpp"

namespace pagecl::passes {
namespace {

constexpr Text accessImports = R"(
declare ptr @gpu.in(ptr, i32) nounwind
declare void @gpu.copyWords(ptr, ptr, i32) nounwind
declare void @gpu.fillWords(ptr, i8 zeroext, i32) nounwind
)";

/// Traces a function's pointers back to where they come from. A pointer that has no entry yet may still be in any one
/// space, which is also true of null.
class Origins {
 public:
  Origins(Text function, const Module& module) {
    for (const Text parameter : split(parametersOf(function), ','))
      spaces_[readOperand(parameter).value] = Space::unknown;
    for (const Text line : bodyOf(function)) {
      if (!line.starts_with("  %") || !(contains(line, "ptr") || contains(line, "alloca"))) continue;
      const Instruction instruction = readInstruction(withoutMetadata(line), module);
      if (instruction.type == "ptr") pointers_[instruction.result] = instruction;
    }
    for (bool changed = true; changed;) {
      changed = false;
      for (const auto& [name, instruction] : pointers_) {
        const std::optional<Space> old = find(name);
        const std::optional<Space> space = meet(old, sourceOf(instruction));
        if (space && space != old) spaces_[name] = *space;
        changed |= space != old;
      }
    }
  }

  [[nodiscard]] std::optional<Space> find(Text pointer) const {
    if (among(pointer, {"null", "undef", "poison"})) return std::nullopt;
    if (!pointer.starts_with('%')) return contains(pointer, "@") ? Space::global : Space::unknown;
    const auto found = spaces_.find(pointer);
    return found == spaces_.end() ? std::nullopt : std::optional(found->second);
  }

  /// A pointer as another and the bytes that it lies behind that.
  [[nodiscard]] std::pair<Text, std::int64_t> withOffset(Text pointer) const {
    const auto found = pointers_.find(pointer);
    if (found == pointers_.end()) return {pointer, 0};
    const auto& operands = found->second.operands;
    const bool isStep = found->second.opcode == "getelementptr" && contains(found->second.flags, "nuw") &&
                        operands[0].type == "i8" && numberIn(operands[2].value) > 0;
    if (!isStep) return {pointer, 0};
    const auto [base, offset] = withOffset(operands[1].value);
    return {base, offset + numberIn(operands[2].value)};
  }

 private:
  static std::optional<Space> meet(std::optional<Space> one, std::optional<Space> other) {
    return !one ? other : !other || one == other ? one : Space::unknown;
  }

  [[nodiscard]] std::optional<Space> sourceOf(const Instruction& instruction) const {
    const auto& operands = instruction.operands;
    if (instruction.opcode == "alloca" || instruction.callee == "@gpu.start.private") return Space::privately;
    if (instruction.callee == "@gpu.start.local") return Space::local;
    if (instruction.callee == "@gpu.start.launch") return Space::launch;
    if (instruction.opcode == "getelementptr") return find(operands[1].value);
    if (instruction.opcode == "freeze") return find(operands[0].value);
    if (instruction.opcode == "select") return meet(find(operands[1].value), find(operands[2].value));
    if (instruction.opcode == "load") {
      // The only pointers among the arguments are those of buffers and images.
      const std::optional<Space> from = find(operands[1].value);
      return !from ? from : from == Space::launch ? Space::global : Space::unknown;
    }
    if (instruction.opcode != "phi") return Space::unknown;
    std::optional<Space> space;
    for (std::size_t at = 0; at < operands.size(); at += 2) space = meet(space, find(operands[at].value));
    return space;
  }

  std::map<std::string, Instruction, std::less<>> pointers_;
  std::map<std::string, Space, std::less<>> spaces_;
};

class Marker {
 public:
  Marker(Text function, const Module& module) : module_(module), origins_(function, module) {
    text_ = function.substr(0, function.find('\n') + 1);
    for (const Text line : bodyOf(function)) {
      const std::string marked = mark(line);
      text_ += marked + "\n";
    }
    text_ += "}";
  }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  /// Writes the call that marks a pointer, and returns the name of its result. A constant offset is added after the
  /// call, where the back end makes it part of the access.
  std::string marked(Text pointer, bool isVolatile = false) {
    const int space = static_cast<int>(origins_.find(pointer).value_or(Space::unknown));
    std::string name = cat("%marked.", text_.size());
    const auto [base, offset] = origins_.withOffset(pointer);
    text_ +=
        cat(name, ".base = call ptr @gpu.in(ptr ", base, ", i32 ", space + (isVolatile ? volatileAccess : 0), ")\n");
    text_ += cat(name, " = getelementptr inbounds nuw i8, ptr ", name, ".base, i32 ", offset, "\n");
    return name;
  }

  std::string mark(Text line) {
    if (contains(line, "@llvm.memcpy.") || contains(line, "@llvm.memset.")) return markRange(line);
    if (contains(line, "@llvm.fmuladd.") && contains(line, "f32(")) return replaceAll(line, ".fmuladd.", ".fma.");
    const std::vector<Text> words = split(line, ' ');
    const Text opcode = words[words.size() > 2 && words[1] == "=" ? 2 : 0];
    if (!among(opcode, {"load", "store", "atomicrmw", "cmpxchg"})) return std::string(line);
    const Text operand = split(line, ',')[among(opcode, {"load", "store"}) ? 1 : 0];
    Text pointer = operand.substr(operand.find("ptr ") + Text("ptr ").size());
    if (pointer.starts_with('%')) pointer = tokensOf(pointer, "%").front();
    const auto start = static_cast<std::size_t>(pointer.data() - line.data());
    return cat(line.substr(0, start), marked(pointer, contains(line, " volatile ")),
               line.substr(start + pointer.size()));
  }

  /// The back end would move bytes, and two work-items can share a word only through atomic operations.
  std::string markRange(Text line) {
    const Instruction call = readInstruction(withoutMetadata(line), module_);
    const bool copies = call.callee.starts_with("@llvm.memcpy.");
    const std::vector<Text> arguments = split(parametersOf(call.text), ',');
    const auto isAligned = [](Text argument) {
      const std::size_t at = argument.find(" align ");
      return at != Text::npos && numberIn(argument.substr(at + Text(" align ").size())) >= 4;
    };
    const std::string& size = call.operands[2].value;
    const std::string to = marked(call.operands[0].value);
    const std::string from = copies ? cat("ptr ", marked(call.operands[1].value)) : std::string(arguments[1]);
    const bool inWords = !size.starts_with('%') && numberIn(size) % 4 == 0 && isAligned(arguments[0]) &&
                         (!copies || isAligned(arguments[1]));
    if (!inWords) return cat("call void ", call.callee, "(ptr ", to, ", ", from, ", ", arguments[2], ", i1 false)");
    return cat("call void ", copies ? "@gpu.copyWords" : "@gpu.fillWords", "(ptr ", to, ", ", from, ", i32 ", size,
               ")");
  }

  const Module& module_;
  Origins origins_;
  std::string text_;
};

}  // namespace

std::string markSpaces(Text optimised) {
  const Module module = readModule(optimised);
  std::string types;
  std::string rest;
  for (const auto& [key, text] : module) {
    if (key.substr(1).starts_with("llvm.")) continue;
    (key.starts_with('%') ? types : rest) += (isFunction(text) ? Marker(text, module).text() : text) + "\n";
  }
  return cat(wasmHeader, types, rest, accessImports);
}

}  // namespace pagecl::passes
