#pragma once

#include "module.hpp"

namespace pagecl::passes {

struct Operand {
  std::string type;
  /// Empty where an instruction names only a type, as `load` does first.
  std::string value;
};

struct Instruction {
  /// Empty if it gives no value.
  std::string result;
  std::string type;
  /// All that follows the result.
  std::string text;
  std::string opcode;
  /// The words between the opcode and the first type, such as `nsw` or a comparison's predicate.
  std::string flags;
  std::string callee;
  /// Those of a `phi` are its values, each followed by its block.
  std::vector<Operand> operands;

  [[nodiscard]] std::string line() const { return cat(result, result.empty() ? "" : " = ", text); }
};

Instruction readInstruction(Text line, const Module& module);

/// Reads a type and a value, and skips the attributes between them.
Operand readOperand(Text text);

bool isCast(Text opcode);
bool isArithmetic(Text opcode);
bool isDivision(Text opcode);

/// Whether a word can start a constant expression.
bool isConstantOpcode(Text word);

/// Whether the result depends only on the operands, and nothing else changes.
bool isPure(const Instruction& instruction, const Module& module);

}  // namespace pagecl::passes
