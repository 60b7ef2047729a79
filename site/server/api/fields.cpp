#include "api/fields.hpp"

#include <fmt/ranges.h>
#include <utf8.h>

#include <algorithm>

#include "text.hpp"

namespace pagecl::site {
namespace {

Refusal badField(const std::string& name, std::string_view fault) {
  return {400, fmt::format("The field \"{}\" {}.", name, fault)};
}

void requireLength(const std::string& name, std::string_view text, Length length) {
  if (!utf8::is_valid(text)) throw badField(name, "is not UTF-8");
  const std::size_t count = utf8::distance(text.begin(), text.end());
  if (count == 0 && length.least > 0) throw badField(name, "is empty");
  if (count < length.least) throw badField(name, fmt::format("needs at least {} characters", length.least));
  if (count > length.most) throw badField(name, fmt::format("has {} characters; the limit is {}", count, length.most));
}

}  // namespace

Fields::Fields(const Json& object) : object_(&object) {
  if (!object.is_object()) throw Refusal(400, "A JSON object in UTF-8 is expected.");
}

const Json& Fields::value(const std::string& name) const {
  static const Json absent;
  const auto found = object_->find(name);
  return found == object_->end() ? absent : *found;
}

std::string Fields::text(const std::string& name, Length length) const {
  if (has(name) && !value(name).is_string()) throw badField(name, "must be text");
  auto result = has(name) ? value(name).get<std::string>() : "";
  if (result.find('\0') != std::string::npos) throw badField(name, "holds a NUL character");
  requireLength(name, result, length);
  return result;
}

std::string Fields::prose(const std::string& name, Length length) const {
  auto result = boost::trim_copy(text(name, {0, SIZE_MAX}));
  requireLength(name, result, length);
  return result;
}

std::string Fields::line(const std::string& name, Length length) const {
  auto result = boost::replace_all_copy(prose(name, length), "\t", " ");
  if (std::ranges::any_of(result, [](unsigned char c) { return c < ' '; })) throw badField(name, "must be one line");
  return result;
}

std::string Fields::choice(const std::string& name, std::initializer_list<std::string_view> choices) const {
  auto result = text(name, {0, SIZE_MAX});
  if (std::ranges::find(choices, result) == choices.end()) {
    throw badField(name, fmt::format("must be one of: {}", fmt::join(choices, ", ")));
  }
  return result;
}

double Fields::number(const std::string& name, double least, double most) const {
  const auto& found = value(name);
  if (!found.is_number() || found.get<double>() < least || found.get<double>() > most) {
    throw badField(name, fmt::format("must be a number from {} to {}", least, most));
  }
  return found;
}

std::int64_t Fields::integer(const std::string& name, std::int64_t least, std::int64_t most) const {
  const auto& found = value(name);
  if (!found.is_number_integer() || found.get<std::int64_t>() < least || found.get<std::int64_t>() > most) {
    throw badField(name, fmt::format("must be a whole number from {} to {}", least, most));
  }
  return found;
}

bool Fields::flag(const std::string& name) const {
  if (!value(name).is_boolean()) throw badField(name, "must be true or false");
  return value(name);
}

Fields Fields::object(const std::string& name) const {
  if (!value(name).is_object()) throw badField(name, "must be an object");
  return Fields(value(name));
}

std::vector<Fields> Fields::objects(const std::string& name, std::size_t most) const {
  const auto& found = value(name);
  if (!found.is_array() || found.empty() || found.size() > most) {
    throw badField(name, fmt::format("must be a list of 1 to {} objects", most));
  }
  std::vector<Fields> result;
  for (const auto& item : found) result.emplace_back(item);
  return result;
}

}  // namespace pagecl::site
