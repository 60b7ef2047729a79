// The JSON of a request, held in two blocks of memory. A tree of `Json` costs more to make and free than a small launch
// does.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "session/scheduling/outcome.hpp"

namespace pagecl::session {

/// One JSON value. It is followed in memory by what it holds: an array's elements, or an object's keys and values in
/// turn.
struct Value {
  Json::value_t type = Json::value_t::null;
  /// The number of its own elements, and the number of `Value`s that it takes up with everything nested in it.
  std::uint32_t size = 0;
  std::uint32_t span = 1;
  /// A boolean or an integer. An integer too large for this type is clamped to its maximum.
  std::int64_t integer = 0;
  double number = 0;
  std::string_view text;

  [[nodiscard]] bool isInteger() const {
    return type == Json::value_t::number_integer || type == Json::value_t::number_unsigned;
  }
  [[nodiscard]] bool isNumber() const { return isInteger() || type == Json::value_t::number_float; }
  [[nodiscard]] const char* typeName() const { return Json(type).type_name(); }
  [[nodiscard]] const Value& first() const { return *(this + 1); }
  [[nodiscard]] const Value& next() const { return *(this + span); }
  /// An array's element, which must exist.
  [[nodiscard]] const Value& element(std::size_t index) const;
  /// An object's field, or null.
  [[nodiscard]] const Value& field(std::string_view name) const;
};

/// A parsed JSON text. Moving a `Document` leaves its `Value`s at the same addresses.
class Document {
 public:
  /// Text that is not JSON gives null. Throws `wire::ProtocolError` if it nests too deeply.
  explicit Document(std::string_view text);
  Document(Document&&) = default;
  Document& operator=(Document&&) = default;

  [[nodiscard]] const Value& root() const { return values_.front(); }

 private:
  std::vector<Value> values_;
  std::vector<char> strings_;
};

}  // namespace pagecl::session
