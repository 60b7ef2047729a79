#include "flat.hpp"

namespace pagecl::passes {

void Flat::startCase(std::int64_t next, std::int64_t number) {
  out.line("next = ", next, "u; }\ncase ", number, "u {");
}

void Flat::openBlocks(std::size_t count) {
  for (; count > 0; --count) open_.push_back({++lastCase_, false});
}

void Flat::openLoop() {
  open_.push_back({++lastCase_, true});
  startCase(lastCase_, lastCase_);
}

bool Flat::end() {
  if (open_.empty()) return false;
  if (!open_.back().isLoop) startCase(open_.back().number, open_.back().number);
  open_.pop_back();
  return true;
}

std::string Flat::branch(std::size_t depth) {
  return cat("next = ", open_[open_.size() - 1 - depth].number, "u; break;");
}

std::string Flat::variable(Text role, std::size_t place, bool wide) {
  std::string name = cat(role, wide ? "Wide" : "", place);
  declarations_.insert(cat("var ", name, ": ", typeOf(wide), ";\n"));
  return name;
}

std::int64_t Flat::caseOf(std::uint32_t index, const Function& callee) {
  if (calleeCases_.contains(index)) return calleeCases_[index];
  std::vector<std::string> arguments;
  for (const char type : callee.parameters) arguments.push_back(variable("argument", arguments.size(), isWide(type)));
  const std::string result =
      callee.results.empty() ? "" : variable("result", 0, isWide(callee.results.front())) + " = ";
  calls_ += cat("case ", ++lastCase_, "u { ", result, nameOf(index), "(", join(arguments, ", "), "); next = back; }\n");
  return calleeCases_[index] = lastCase_;
}

bool Flat::call(std::uint32_t index, const Function& callee) {
  if (!shared_.contains(index)) return Control::call(index, callee);
  const auto keep = [&](Text role, const std::vector<StackValue>& values) {
    for (std::size_t at = 0; at < values.size(); ++at) {
      out.line(variable(role, at, values[at].isWide), " = ", values[at].name, ";");
    }
  };
  keep("argument", out.pop(callee.parameters.size()));
  keep("kept", out.stack);
  const std::int64_t target = caseOf(index, callee);
  out.line("back = ", ++lastCase_, "u;");
  startCase(target, lastCase_);
  for (std::size_t at = 0; at < out.stack.size(); ++at) {
    out.stack[at].name = out.bind(variable("kept", at, out.stack[at].isWide)).name;
  }
  for (const char type : callee.results) out.push(variable("result", 0, isWide(type))).isWide = isWide(type);
  return false;
}

std::string Flat::body() const {
  std::string text = "var next = 0u;\nvar back = 0u;\n";
  for (const std::string& declaration : declarations_) text += declaration;
  return cat(text, "loop { switch (next) {\ndefault {\n", out.text, "}\n", calls_, "} }\n");
}

}  // namespace pagecl::passes
