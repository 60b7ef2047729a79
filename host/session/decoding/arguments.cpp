#include "session/decoding/arguments.hpp"

namespace pagecl::session {

std::int64_t Arguments::integer(std::string_view name, const Value& json, std::int64_t least, std::int64_t most) {
  if (!json.isInteger() || json.integer < least || json.integer > most) {
    fail(CL_INVALID_VALUE, "{} must be an integer from {} to {}, not {}", name, least, most,
         json.isNumber() ? fmt::format("{}", json.number) : json.typeName());
  }
  return json.integer;
}

void Arguments::requireList(std::string_view name, const Value& json, std::size_t least, std::size_t most) {
  if (json.type != Json::value_t::array) fail(CL_INVALID_VALUE, "{} must be an array, not {}", name, json.typeName());
  if (json.size < least || json.size > most) {
    fail(CL_INVALID_VALUE, "{} must have {}{} elements, not {}", name, least == most ? "" : "at most ", most,
         json.size);
  }
}

void Arguments::read(std::string_view name, const Value& json, bool& value) {
  if (json.type != Json::value_t::boolean)
    fail(CL_INVALID_VALUE, "{} must be a boolean, not {}", name, json.typeName());
  value = json.integer != 0;
}

void Arguments::read(std::string_view name, const Value& json, double& value) {
  if (!json.isNumber()) fail(CL_INVALID_VALUE, "{} must hold finite numbers, not {}", name, json.typeName());
  value = json.number;
}

void Arguments::read(std::string_view name, const Value& json, std::string& value) {
  if (json.type != Json::value_t::string) fail(CL_INVALID_VALUE, "{} must be a string, not {}", name, json.typeName());
  value = json.text;
}

void Arguments::read(std::string_view name, const Value& json, NewId& value) const {
  value.value = integer(name, json, 1, largestInteger);
  objects_.requireRoom(value);
}

void Arguments::read(std::string_view name, const Value& json, WaitList& value) const {
  try {
    read(name, json, value.events);
  } catch (Error& error) {
    if (error.code == CL_INVALID_EVENT) error.code = CL_INVALID_EVENT_WAIT_LIST;
    throw;
  }
}

void Arguments::read(std::string_view name, const Value& json, wire::Bytes& value) const {
  std::array<std::size_t, 2> range{};
  read(name, json, range);
  const auto [offset, length] = range;
  if (offset + length > data_.view.size()) {
    fail(CL_INVALID_VALUE, "{} ends at byte {} of the frame's {}", name, offset + length, data_.view.size());
  }
  value = {data_.view.subspan(offset, length), data_.owner};
}

}  // namespace pagecl::session
