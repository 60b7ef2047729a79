#include "expand.hpp"

#include "instruction.hpp"

namespace pagecl::passes {
namespace {

/// Divides by 1 instead of 0, and instead of -1, by which the lowest integer overflows. `name` starts new names.
std::string safeDivision(const Instruction& division, const std::string& name, const Module& module) {
  const std::string& type = division.type;
  const std::string& divisor = division.operands[1].value;
  const bool isVector = type.starts_with('<');
  const std::string truth = isVector ? cat("<", numberIn(type.substr(1)), " x i1>") : "i1";
  const auto constant = [&](int value) {
    return isVector ? cat("splat (", memberOf(type, 0, module), " ", value, ")") : cat(value);
  };
  const bool isSigned = division.opcode.starts_with('s');
  const bool negates = division.opcode == "sdiv";
  std::string text = cat(name, ".moved = add ", type, " ", divisor, ", ", constant(isSigned ? 1 : 0), "\n");
  text += cat(name, ".traps = icmp ult ", type, " ", name, ".moved, ", constant(isSigned ? 2 : 1), "\n");
  text +=
      cat(name, ".by = select ", truth, " ", name, ".traps, ", type, " ", constant(1), ", ", type, " ", divisor, "\n");
  text += cat(negates ? name : division.result, " = ", division.opcode, " ", type, " ", division.operands[0].value,
              ", ", name, ".by\n");
  if (!negates) return text;
  text += cat(name, ".minus = sub ", type, " zeroinitializer, ", name, "\n");
  return text + cat(division.result, " = select ", truth, " ", name, ".traps, ", type, " ", name, ".minus, ", type, " ",
                    name, "\n");
}

/// Each argument is stored behind a word with its size.
std::string recordedPrint(const Instruction& call, const std::string& name, const Module& module,
                          std::string& variables) {
  std::string text;
  std::int64_t offset = 0;
  const auto store = [&](const Operand& operand) {
    text += cat(name, ".", offset, " = getelementptr i8, ptr ", name, ", i32 ", offset, "\n");
    text += cat("store ", operand.type, " ", operand.value, ", ptr ", name, ".", offset, ", align 1\n");
    offset += layoutOf(operand.type, module).size;
  };
  for (std::size_t at = 1; at < call.operands.size(); ++at) {
    store({"i32", cat(layoutOf(call.operands[at].type, module).size)});
    store(call.operands[at]);
  }
  variables += cat(name, " = alloca [", offset, " x i8]\n");
  return text + cat(call.result, " = call i32 @__pagecl_print(ptr ", call.operands[0].value, ", ptr ", name, ", i32 ",
                    offset, ")\n");
}

}  // namespace

std::string expandFunction(Text function, const Module& module) {
  std::string variables;
  std::string body;
  for (const Text line : bodyOf(function)) {
    if (contains(line, "div ") || contains(line, "rem ") || contains(line, "printf(")) {
      const Instruction instruction = readInstruction(line, module);
      const std::string name = cat("%expanded", body.size());
      if (isDivision(instruction.opcode) && numberIn(instruction.operands[1].value) <= 0) {
        body += safeDivision(instruction, name, module);
        continue;
      }
      if (instruction.callee == "@user.printf") {
        body += recordedPrint(instruction, name, module, variables);
        continue;
      }
    }
    body += cat(line, "\n");
  }
  return cat(function.substr(0, function.find('\n') + 1), variables, body, "}");
}

}  // namespace pagecl::passes
