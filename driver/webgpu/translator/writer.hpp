// The text of one function in WGSL, as the translation of its instructions builds it up.
#pragma once

#include <map>
#include <optional>
#include <set>

#include "spaces.hpp"

namespace pagecl::passes {

inline Text typeOf(bool isWide) { return isWide ? "vec2u" : "u32"; }

/// How a float came about, as far as the shader's compiler could make use of that.
enum class Origin : std::uint8_t { unknown, inert, sum, product };

/// A value on WebAssembly's stack, which a `let` holds.
struct StackValue {
  std::string name;
  bool isWide = false;
  Space space = Space::unknown;
  bool isVolatile = false;
  Origin origin = Origin::unknown;
  std::optional<std::uint32_t> constant{};
};

/// What a function needs of its shader, apart from what its callees need.
struct Needs {
  /// How often it calls each function.
  std::map<std::uint32_t, std::int64_t> callees;
  /// WGSL has no other way than atomic operations to store a byte beside another work-item's.
  bool atomicGlobal = false;
  bool atomicLocal = false;
  std::int64_t stackBytes = 0;
  bool hasBarriers = false;
};

struct Writer {
  void line(const auto&... parts) { text += cat(parts..., "\n"); }

  std::string newName() { return cat("v", names++); }

  /// Even a constant gets a name, because WGSL refuses a constant expression that overflows.
  StackValue bind(const auto&... expression) {
    StackValue value{newName()};
    line("let ", value.name, " = ", expression..., ";");
    return value;
  }

  StackValue& push(const auto&... expression) { return stack.emplace_back(bind(expression...)); }

  StackValue pop() {
    StackValue value = std::move(stack.back());
    stack.pop_back();
    return value;
  }

  /// The last `count` values, in their order.
  std::vector<StackValue> pop(std::size_t count) {
    std::vector<StackValue> values(stack.end() - static_cast<std::ptrdiff_t>(count), stack.end());
    stack.resize(stack.size() - count);
    return values;
  }

  std::string text;
  std::vector<StackValue> stack;
  Needs needs;
  std::int64_t names = 0;
};

}  // namespace pagecl::passes
