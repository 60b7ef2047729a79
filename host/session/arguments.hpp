// Turns a call's JSON arguments into checked C++ values and live objects.
#pragma once

#include <array>
#include <limits>

#include "session/objects/event.hpp"
#include "session/objects/memory.hpp"
#include "session/objects/program.hpp"
#include "session/outcome.hpp"

namespace pagecl::session {

class Arguments {
 public:
  /// `call` is the name and as many arguments as will be read.
  Arguments(const Objects& objects, const Json& call, const wire::Bytes& data)
      : objects_(objects), call_(call), data_(data) {}

  template <class Value>
  Value next(std::string_view name) {
    Value value{};
    read(name, call_[++index_], value);
    return value;
  }

  /// Null gives an empty value.
  template <class Value>
  Value nullable(std::string_view name) {
    if (!call_[index_ + 1].is_null()) return next<Value>(name);
    ++index_;
    return {};
  }

 private:
  /// The largest integer that a JavaScript number holds exactly.
  static constexpr std::int64_t largestInteger = (1LL << 53) - 1;
  static constexpr std::size_t longestList = 65536;

  static std::int64_t integer(std::string_view name, const Json& json, std::int64_t least, std::int64_t most);
  static void requireList(std::string_view name, const Json& json, std::size_t least, std::size_t most);

  template <std::integral Integer>
  static void read(std::string_view name, const Json& json, Integer& value) {
    using Limits = std::numeric_limits<Integer>;
    constexpr bool wide = sizeof(Integer) == sizeof(std::int64_t);
    const std::int64_t least = wide && Limits::is_signed ? -largestInteger : static_cast<std::int64_t>(Limits::min());
    const std::int64_t most = wide ? largestInteger : static_cast<std::int64_t>(Limits::max());
    value = static_cast<Integer>(integer(name, json, least, most));
  }

  template <class Type>
  void read(std::string_view name, const Json& json, Ref<Type>& value) const {
    if (!json.is_number_integer())
      fail(Type::invalid, "{} must be the id of {}, not {}", name, Type::noun, json.type_name());
    value = objects_.get<Type>(name, integer(name, json, -largestInteger, largestInteger));
  }

  template <class Element>
  void read(std::string_view name, const Json& json, std::vector<Element>& values) const {
    requireList(name, json, 0, longestList);
    values.resize(json.size());
    for (std::size_t index = 0; index < values.size(); ++index) read(name, json[index], values[index]);
  }

  template <class Element, std::size_t length>
  void read(std::string_view name, const Json& json, std::array<Element, length>& values) const {
    requireList(name, json, length, length);
    for (std::size_t index = 0; index < length; ++index) read(name, json[index], values[index]);
  }

  static void read(std::string_view name, const Json& json, bool& value);
  static void read(std::string_view name, const Json& json, double& value);
  static void read(std::string_view name, const Json& json, std::string& value);
  void read(std::string_view name, const Json& json, NewId& value) const;
  void read(std::string_view name, const Json& json, WaitList& value) const;
  void read(std::string_view name, const Json& json, wire::Bytes& value) const;

  const Objects& objects_;
  const Json& call_;
  const wire::Bytes& data_;
  std::size_t index_ = 0;
};

}  // namespace pagecl::session
