#include "imports.hpp"

#include "accesses.hpp"

namespace pagecl::passes {
namespace {

constexpr std::uint32_t globalFence = 2;

void callBuiltIn(Text name, const std::vector<StackValue>& operands, Writer& out) {
  std::vector<std::string> arguments;
  arguments.reserve(operands.size());
  for (const StackValue& operand : operands) arguments.push_back(cat("real(", operand.name, ")"));
  out.push("bits(", name, "(", join(arguments, ", "), "))").origin = Origin::inert;
}

}  // namespace

void translateImport(const Function& import, Writer& out) {
  const Text name = import.import;
  if (name == "gpu.copyWords") return translateCopy(4, out);
  if (name == "gpu.fillWords") return translateFill(4, out);
  std::vector<StackValue> operands = out.pop(import.parameters.size());
  // A constant may come from another block, where its value is no longer known here.
  const std::optional<std::uint32_t> number = operands.empty() ? std::nullopt : operands.back().constant;
  if (name.starts_with("wgsl.")) {
    callBuiltIn(name.substr(name.find('.') + 1), operands, out);
  } else if (name == "gpu.in") {
    operands[0].space = static_cast<Space>(number.value_or(0) % volatileAccess);
    operands[0].isVolatile = number.value_or(volatileAccess) >= volatileAccess;
    out.stack.push_back(operands[0]);
  } else if (name == "gpu.barrier") {
    out.needs.hasBarriers = true;
    out.line("workgroupBarrier();", (number.value_or(globalFence) & globalFence) != 0 ? " storageBarrier();" : "");
  } else if (name.starts_with("gpu.start.")) {
    out.push(name.ends_with("private") ? "PRIVATE" : name.ends_with("local") ? "LOCAL" : "LAUNCH", " * 4u");
  } else if (among(name, {"gpu.size", "gpu.item", "gpu.group"})) {
    out.push(name == "gpu.size"   ? "vec3u(SIZE_X, SIZE_Y, SIZE_Z)"
             : name == "gpu.item" ? "item"
                                  : "groupId",
             "[", operands[0].name, "]");
  } else {
    refuse(cat("the built-in GPU has no function '", name, "'"));
  }
}

}  // namespace pagecl::passes
