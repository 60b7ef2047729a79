// Reading the fields of the settings. Each function throws `std::invalid_argument`, naming the field.
#pragma once

#include <cmath>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <string>

namespace pagecl::settings {

[[noreturn]] inline void mustBe(std::string_view name, const std::string& what) {
  throw std::invalid_argument('"' + std::string(name) + "\" must be " + what + '.');
}

/// Null if the field is left out.
inline const nlohmann::json* optionalField(const nlohmann::json& object, const char* name, nlohmann::json::value_t type,
                                           const std::string& what) {
  const auto field = object.find(name);
  if (field == object.end()) return nullptr;
  if (field->type() != type) mustBe(name, what);
  return &*field;
}

/// Leaves `number` as it is if the field is left out.
inline void readWholeNumber(const nlohmann::json& object, const char* name, std::uint64_t least, std::uint64_t most,
                            std::uint64_t& number) {
  const auto field = object.find(name);
  if (field == object.end()) return;
  const double value = field->is_number() ? field->get<double>() : 0;
  if (value < static_cast<double>(least) || value > static_cast<double>(most) || value != std::floor(value)) {
    mustBe(name, "a whole number from " + std::to_string(least) + " to " + std::to_string(most));
  }
  number = static_cast<std::uint64_t>(value);
}

}  // namespace pagecl::settings
