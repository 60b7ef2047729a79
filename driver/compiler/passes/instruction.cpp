#include "instruction.hpp"

namespace pagecl::passes {
namespace {

bool isType(Text word) {
  const bool isInteger = word.starts_with('i') && numberIn(word.substr(1)) > 0;
  return isInteger || contains("<[{%", word.substr(0, 1)) ||
         among(word, {"ptr", "float", "double", "half", "void", "label"});
}

/// The rest of `text`, starting with its `part`.
Text from(Text text, Text part) { return text.substr(static_cast<std::size_t>(part.data() - text.data())); }

bool isComparison(Text opcode) { return among(opcode, {"icmp", "fcmp"}); }

/// `type` with another type of element, or that type itself if `type` is no vector.
std::string shapedLike(Text type, Text element) {
  return type.starts_with('<') ? cat("<", numberIn(type.substr(1)), " x ", element, ">") : std::string(element);
}

std::string resultType(const Instruction& instruction, const Module& module) {
  const auto& operands = instruction.operands;
  const Text opcode = instruction.opcode;
  if (isComparison(opcode)) return shapedLike(operands[0].type, "i1");
  if (among(opcode, {"getelementptr", "alloca"})) return "ptr";
  if (among(opcode, {"select", "atomicrmw"})) return operands[1].type;
  if (opcode == "cmpxchg") return cat("{ ", operands[1].type, ", i1 }");
  if (opcode == "extractelement") return std::string(memberOf(operands[0].type, 0, module));
  if (opcode == "shufflevector") return shapedLike(operands[2].type, memberOf(operands[0].type, 0, module));
  Text type = operands[0].type;
  if (opcode == "extractvalue") {
    for (std::size_t at = 1; at < operands.size(); ++at) type = memberOf(type, numberIn(operands[at].value), module);
  }
  return std::string(type);
}

/// `rest` starts with the first type.
void readOperands(Instruction& instruction, Text rest) {
  auto& operands = instruction.operands;
  const std::vector<Text> words = split(rest, ' ');
  if (instruction.opcode == "call") {
    const Text call = *std::ranges::find_if(words, [](Text word) { return word.starts_with('@') || word == "asm"; });
    instruction.type = words.front();
    instruction.callee = keyOf(tokensOf(call, "").front());
    if (call == "asm") return;
    for (const Text argument : split(parametersOf(call), ',')) operands.push_back(readOperand(argument));
  } else if (isCast(instruction.opcode)) {
    instruction.type = words.back();
    operands.push_back(readOperand(rest.substr(0, rest.rfind(" to "))));
  } else if (instruction.opcode == "phi") {
    for (const Text pair : split(from(rest, words[1]), ',')) {
      for (const Text part : split(inside(pair), ',')) operands.push_back({std::string(words[0]), std::string(part)});
    }
  } else {
    const std::vector<Text> parts = split(rest, ',');
    const bool hasOneType =
        isArithmetic(instruction.opcode) || among(instruction.opcode, {"icmp", "fcmp", "extractvalue"});
    for (const Text part : parts) {
      if (part.starts_with("align ") || part.starts_with('!')) break;
      const bool isTyped = operands.empty() || !hasOneType;
      operands.push_back(isTyped ? readOperand(part) : Operand{operands[0].type, std::string(part)});
    }
  }
}

}  // namespace

Operand readOperand(Text text) {
  const std::vector<Text> words = split(text, ' ');
  if (words.size() == 1) return {std::string(text), ""};
  const auto start = words.back().starts_with('(') ? std::ranges::find_if(words, isConstantOpcode) : words.end() - 1;
  return {std::string(words.front()), std::string(from(text, *start))};
}

Instruction readInstruction(Text line, const Module& module) {
  Instruction instruction;
  const std::vector<Text> words = split(line, ' ');
  auto word = words.begin();
  if (word->starts_with('%')) {
    instruction.result = *word;
    word += 2;
  }
  if (among(*word, {"tail", "notail"})) ++word;
  instruction.text = from(line, *word);
  instruction.opcode = *word;
  for (++word; word != words.end() && !isType(word->substr(0, word->find(','))); ++word) {
    instruction.flags += cat(*word, " ");
  }
  if (word != words.end()) readOperands(instruction, from(line, *word));
  if (!instruction.result.empty() && instruction.type.empty()) instruction.type = resultType(instruction, module);
  return instruction;
}

bool isCast(Text opcode) {
  return among(opcode, {"trunc", "zext", "sext", "fptrunc", "fpext", "fptoui", "fptosi", "uitofp", "sitofp", "ptrtoint",
                        "ptrtoaddr", "inttoptr", "bitcast"});
}

bool isDivision(Text opcode) { return among(opcode, {"sdiv", "udiv", "srem", "urem"}); }

bool isArithmetic(Text opcode) {
  return isDivision(opcode) || among(opcode, {"add", "sub", "mul", "shl", "lshr", "ashr", "and", "or", "xor", "fadd",
                                              "fsub", "fmul", "fdiv", "frem"});
}

bool isConstantOpcode(Text word) {
  return isCast(word) || isArithmetic(word) || among(word, {"getelementptr", "splat"});
}

bool isPure(const Instruction& instruction, const Module& module) {
  if (instruction.result.empty()) return false;
  if (instruction.opcode != "call")
    return !among(instruction.opcode, {"load", "alloca", "atomicrmw", "cmpxchg", "phi"});
  const auto callee = module.find(instruction.callee);
  if (callee == module.end()) return false;
  const Text header = Text(callee->second).substr(0, callee->second.find('\n'));
  const std::vector<Text> groups = tokensOf(header, "#");
  return !groups.empty() && contains(module.find(groups.front())->second, "memory(none)");
}

}  // namespace pagecl::passes
