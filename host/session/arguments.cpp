#include "session/arguments.hpp"

namespace pagecl::session {

std::int64_t Arguments::integer(std::string_view name, const Json& json, std::int64_t least, std::int64_t most) {
  const bool fits = json.is_number_unsigned() ? json.get<std::uint64_t>() <= static_cast<std::uint64_t>(most)
                                              : json.is_number_integer();
  if (!fits || json.get<std::int64_t>() < least) {
    fail(CL_INVALID_VALUE, "{} must be an integer from {} to {}, not {}", name, least, most,
         json.is_number() ? json.dump() : json.type_name());
  }
  return json.get<std::int64_t>();
}

void Arguments::requireList(std::string_view name, const Json& json, std::size_t least, std::size_t most) {
  if (!json.is_array()) fail(CL_INVALID_VALUE, "{} must be an array, not {}", name, json.type_name());
  if (json.size() < least || json.size() > most) {
    fail(CL_INVALID_VALUE, "{} must have {}{} elements, not {}", name, least == most ? "" : "at most ", most,
         json.size());
  }
}

void Arguments::read(std::string_view name, const Json& json, bool& value) {
  if (!json.is_boolean()) fail(CL_INVALID_VALUE, "{} must be a boolean, not {}", name, json.type_name());
  value = json.get<bool>();
}

void Arguments::read(std::string_view name, const Json& json, double& value) {
  if (!json.is_number()) fail(CL_INVALID_VALUE, "{} must hold finite numbers, not {}", name, json.type_name());
  value = json.get<double>();
}

void Arguments::read(std::string_view name, const Json& json, std::string& value) {
  if (!json.is_string()) fail(CL_INVALID_VALUE, "{} must be a string, not {}", name, json.type_name());
  value = json.get<std::string>();
}

void Arguments::read(std::string_view name, const Json& json, NewId& value) const {
  value.value = integer(name, json, 1, largestInteger);
  objects_.requireRoom(value);
}

void Arguments::read(std::string_view name, const Json& json, WaitList& value) const {
  try {
    read(name, json, value.events);
  } catch (Error& error) {
    if (error.code == CL_INVALID_EVENT) error.code = CL_INVALID_EVENT_WAIT_LIST;
    throw;
  }
}

void Arguments::read(std::string_view name, const Json& json, wire::Bytes& value) const {
  std::array<std::size_t, 2> range{};
  read(name, json, range);
  const auto [offset, length] = range;
  if (offset + length > data_.view.size()) {
    fail(CL_INVALID_VALUE, "{} ends at byte {} of the frame's {}", name, offset + length, data_.view.size());
  }
  value = {data_.view.subspan(offset, length), data_.owner};
}

}  // namespace pagecl::session
