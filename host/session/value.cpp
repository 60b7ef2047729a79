#include "session/value.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "wire/frame.hpp"

namespace pagecl::session {
namespace {

using Type = Json::value_t;

class Flattener final : public nlohmann::json_sax<Json> {
 public:
  Flattener(std::vector<Value>& values, std::vector<char>& strings) : values_(values), strings_(strings) {}

  bool null() override { return add(Type::null); }
  bool boolean(bool value) override { return add(Type::boolean, value ? 1 : 0); }
  bool number_integer(std::int64_t value) override {
    return add(Type::number_integer, value, static_cast<double>(value));
  }
  bool number_unsigned(std::uint64_t value) override {
    const std::uint64_t largest = std::numeric_limits<std::int64_t>::max();
    return add(Type::number_unsigned, static_cast<std::int64_t>(std::min(value, largest)), static_cast<double>(value));
  }
  bool number_float(double value, const std::string& /*text*/) override { return add(Type::number_float, 0, value); }
  bool string(std::string& value) override {
    add(Type::string);
    values_.back().text = {strings_.data() + strings_.size(), value.size()};
    strings_.insert(strings_.end(), value.begin(), value.end());
    return true;
  }
  bool key(std::string& name) override { return string(name); }
  bool start_object(std::size_t /*size*/) override { return open(Type::object); }
  bool end_object() override { return close(); }
  bool start_array(std::size_t /*size*/) override { return open(Type::array); }
  bool end_array() override { return close(); }
  bool binary(binary_t& /*value*/) override { return false; }
  bool parse_error(std::size_t /*at*/, const std::string& /*token*/, const Json::exception& /*error*/) override {
    return false;
  }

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
  Flattener flattener(values_, strings_);
  if (!Json::sax_parse(text, &flattener)) values_.assign(1, {});
}

}  // namespace pagecl::session
