// Turns a call's JSON arguments into checked C++ values and live objects.
#pragma once

#include <array>
#include <limits>

#include "session/decoding/value.hpp"
#include "session/objects/event.hpp"
#include "session/objects/memory.hpp"
#include "session/objects/program.hpp"

namespace pagecl::session {

// The handlers add sizes without a check for overflow, which is safe because each is below 2^53.
static_assert(sizeof(std::size_t) == sizeof(std::uint64_t), "Emscripten needs -sMEMORY64=2");

class Arguments {
 public:
  /// `call` is the name and as many arguments as will be read.
  Arguments(const Objects& objects, const Value& call, const wire::Bytes& data)
      : objects_(objects), last_(&call.first()), data_(data) {}

  template <class Type>
  Type next(std::string_view name) {
    Type value{};
    last_ = &last_->next();
    read(name, *last_, value);
    return value;
  }

  /// Null gives an empty value.
  template <class Type>
  Type nullable(std::string_view name) {
    if (last_->next().type != Json::value_t::null) return next<Type>(name);
    last_ = &last_->next();
    return {};
  }

 private:
  /// The largest integer that a JavaScript number holds exactly.
  static constexpr std::int64_t largestInteger = (1LL << 53) - 1;
  static constexpr std::size_t longestList = 65536;

  static std::int64_t integer(std::string_view name, const Value& json, std::int64_t least, std::int64_t most);
  static void requireList(std::string_view name, const Value& json, std::size_t least, std::size_t most);

  template <std::integral Integer>
  static void read(std::string_view name, const Value& json, Integer& value) {
    using Limits = std::numeric_limits<Integer>;
    constexpr bool wide = sizeof(Integer) == sizeof(std::int64_t);
    const std::int64_t least = wide && Limits::is_signed ? -largestInteger : static_cast<std::int64_t>(Limits::min());
    const std::int64_t most = wide ? largestInteger : static_cast<std::int64_t>(Limits::max());
    value = static_cast<Integer>(integer(name, json, least, most));
  }

  template <class Type>
  void read(std::string_view name, const Value& json, Ref<Type>& value) const {
    if (!json.isInteger()) fail(Type::invalid, "{} must be the id of {}, not {}", name, Type::noun, json.typeName());
    value = objects_.get<Type>(name, integer(name, json, -largestInteger, largestInteger));
  }

  template <class Element>
  void read(std::string_view name, const Value& json, std::vector<Element>& values) const {
    requireList(name, json, 0, longestList);
    values.resize(json.size);
    readElements(name, json, values);
  }

  template <class Element, std::size_t length>
  void read(std::string_view name, const Value& json, std::array<Element, length>& values) const {
    requireList(name, json, length, length);
    readElements(name, json, values);
  }

  void readElements(std::string_view name, const Value& list, auto& values) const {
    const Value* element = &list + 1;
    for (auto& value : values) {
      read(name, *element, value);
      element += element->span;
    }
  }

  static void read(std::string_view name, const Value& json, bool& value);
  static void read(std::string_view name, const Value& json, double& value);
  static void read(std::string_view name, const Value& json, std::string& value);
  void read(std::string_view name, const Value& json, NewId& value) const;
  void read(std::string_view name, const Value& json, WaitList& value) const;
  void read(std::string_view name, const Value& json, wire::Bytes& value) const;

  const Objects& objects_;
  const Value* last_;
  const wire::Bytes& data_;
};

}  // namespace pagecl::session
