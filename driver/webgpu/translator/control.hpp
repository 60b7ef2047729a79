#pragma once

#include "wasm.hpp"
#include "writer.hpp"

namespace pagecl::passes {

inline std::string nameOf(std::uint32_t function) { return cat("function", function); }

/// Writes WebAssembly's blocks, loops, branches and calls. `nested.hpp` and `flat.hpp` are two ways to do that.
class Control {
 public:
  explicit Control(Writer& out) : out(out) {}
  Control(const Control&) = delete;
  Control& operator=(const Control&) = delete;
  virtual ~Control() = default;

  /// These blocks start together.
  virtual void openBlocks(std::size_t count) = 0;
  virtual void openLoop() = 0;
  /// Returns false at the end of the function.
  virtual bool end() = 0;
  /// The statements that branch to the label `depth` levels out.
  virtual std::string branch(std::size_t depth) = 0;

  /// Takes the arguments from the stack, and leaves the result there. Returns whether names from before still hold.
  virtual bool call(std::uint32_t index, const Function& callee) {
    std::vector<std::string> arguments;
    for (const StackValue& value : out.pop(callee.parameters.size())) arguments.push_back(value.name);
    const std::string expression = cat(nameOf(index), "(", join(arguments, ", "), ")");
    if (callee.results.empty()) out.line(expression, ";");
    if (!callee.results.empty()) out.push(expression).isWide = isWide(callee.results.front());
    return true;
  }

  /// Makes the function's body of all that has been written.
  [[nodiscard]] virtual std::string body() const { return out.text; }

 protected:
  Writer& out;
};

}  // namespace pagecl::passes
