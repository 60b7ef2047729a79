#pragma once

#include <initializer_list>
#include <stdexcept>
#include <string>

#include "store/database.hpp"

namespace pagecl::site {

/// A request that cannot be met, with its HTTP status and a message for the user.
class Refusal : public std::runtime_error {
 public:
  Refusal(int status, const std::string& message, std::int64_t retrySeconds = 0)
      : std::runtime_error(message), status(status), retrySeconds(retrySeconds) {}

  int status;
  std::int64_t retrySeconds;
};

/// In characters.
struct Length {
  std::size_t least;
  std::size_t most;
};

/// Reads the members of a JSON object, and refuses any of the wrong type or size. Text that may be empty may be absent.
class Fields {
 public:
  explicit Fields(const Json& object);

  bool has(const std::string& name) const { return !value(name).is_null(); }
  /// The text exactly as it was sent.
  std::string text(const std::string& name, Length length) const;
  /// The text without the white space around it.
  std::string prose(const std::string& name, Length length) const;
  /// Trimmed, with spaces for tabs, and no line break or other control character.
  std::string line(const std::string& name, Length length) const;
  std::string choice(const std::string& name, std::initializer_list<std::string_view> choices) const;
  double number(const std::string& name, double least, double most) const;
  std::int64_t integer(const std::string& name, std::int64_t least, std::int64_t most) const;
  bool flag(const std::string& name) const;
  Fields object(const std::string& name) const;
  std::vector<Fields> objects(const std::string& name, std::size_t most) const;

 private:
  const Json& value(const std::string& name) const;

  const Json* object_;
};

}  // namespace pagecl::site
