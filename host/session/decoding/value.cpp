#include "session/decoding/value.hpp"

#include <array>
#include <boost/json/basic_parser_impl.hpp>
#include <boost/json/src.hpp>
#include <cmath>
#include <cstdlib>
#include <limits>

#include "wire/frame.hpp"

namespace pagecl::session {
namespace {

using Type = Json::value_t;

using Error = boost::json::error_code;
using Text = boost::json::string_view;

/// The handler of Boost.JSON's parser, which is several times as fast as that of the library that writes the replies.
class Flattener {
 public:
  static constexpr std::size_t max_array_size = wire::maxRequestText;
  static constexpr std::size_t max_object_size = wire::maxRequestText;
  static constexpr std::size_t max_string_size = wire::maxRequestText;
  static constexpr std::size_t max_key_size = wire::maxRequestText;

  Flattener(std::vector<Value>& values, std::vector<char>& strings) : values_(values), strings_(strings) {}

  bool on_null(Error& /*error*/) { return add(Type::null); }
  bool on_bool(bool value, Error& /*error*/) { return add(Type::boolean, value ? 1 : 0); }
  bool on_int64(std::int64_t value, Text /*text*/, Error& /*error*/) {
    return add(value < 0 ? Type::number_integer : Type::number_unsigned, value, static_cast<double>(value));
  }
  bool on_uint64(std::uint64_t value, Text /*text*/, Error& /*error*/) {
    return add(Type::number_unsigned, std::numeric_limits<std::int64_t>::max(), static_cast<double>(value));
  }
  bool on_double(double /*approximately*/, Text text, Error& /*error*/) {
    const double value = std::strtod(std::string(text).c_str(), nullptr);
    return std::isfinite(value) && add(Type::number_float, 0, value);
  }
  bool on_string_part(Text part, std::size_t /*size*/, Error& /*error*/) {
    strings_.insert(strings_.end(), part.begin(), part.end());
    return true;
  }
  bool on_string(Text part, std::size_t size, Error& error) {
    on_string_part(part, size, error);
    add(Type::string);
    values_.back().text = {strings_.data() + strings_.size() - size, size};
    return true;
  }
  bool on_key_part(Text part, std::size_t size, Error& error) { return on_string_part(part, size, error); }
  bool on_key(Text part, std::size_t size, Error& error) { return on_string(part, size, error); }
  bool on_object_begin(Error& /*error*/) { return open(Type::object); }
  bool on_object_end(std::size_t /*size*/, Error& /*error*/) { return close(); }
  bool on_array_begin(Error& /*error*/) { return open(Type::array); }
  bool on_array_end(std::size_t /*size*/, Error& /*error*/) { return close(); }
  static bool on_document_begin(Error& /*error*/) { return true; }
  static bool on_document_end(Error& /*error*/) { return true; }
  static bool on_number_part(Text /*text*/, Error& /*error*/) { return true; }
  static bool on_comment_part(Text /*text*/, Error& /*error*/) { return true; }
  static bool on_comment(Text /*text*/, Error& /*error*/) { return true; }

 private:
  bool add(Type type, std::int64_t integer = 0, double number = 0) {
    if (depth_ > 0) ++values_[open_[depth_ - 1]].size;
    values_.push_back({type, 0, 1, integer, number, {}});
    return true;
  }

  bool open(Type type) {
    if (depth_ == open_.size()) throw wire::ProtocolError("a frame nests more than 8 deep");
    add(type);
    open_[depth_++] = values_.size() - 1;
    return true;
  }

  bool close() {
    const std::size_t start = open_[--depth_];
    values_[start].span = static_cast<std::uint32_t>(values_.size() - start);
    return true;
  }

  std::vector<Value>& values_;
  std::vector<char>& strings_;
  std::array<std::size_t, 8> open_{};
  std::size_t depth_ = 0;
};

}  // namespace

const Value& Value::element(std::size_t index) const {
  const Value* found = &first();
  for (; index > 0; --index) found = &found->next();
  return *found;
}

const Value& Value::field(std::string_view name) const {
  static const Value none;
  const Value* key = this + 1;
  for (std::size_t left = size / 2; left > 0; --left, key += 1 + key->next().span) {
    if (key->text == name) return key->next();
  }
  return none;
}

Document::Document(std::string_view text) {
  // No string is longer than its JSON, so this block never moves.
  strings_.reserve(text.size());
  values_.reserve(text.size() / 4 + 8);
  boost::json::basic_parser<Flattener> parser({}, values_, strings_);
  Error error;
  const std::size_t used = parser.write_some(false, text.data(), text.size(), error);
  if (error || !parser.done() || used < text.size()) values_.assign(1, {});
}

}  // namespace pagecl::session
