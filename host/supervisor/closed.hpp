#pragma once

#include <stdexcept>
#include <string>

namespace pagecl::supervisor {

inline constexpr const char* sessionLost = "PAGECL_SESSION_LOST";
inline constexpr const char* notAllowed = "PAGECL_NOT_ALLOWED";
inline constexpr const char* versionMismatch = "PAGECL_VERSION_MISMATCH";
inline constexpr const char* unconfined = "PAGECL_UNCONFINED";
inline constexpr const char* overLimit = "PAGECL_LIMIT";
inline constexpr const char* noChecker = "PAGECL_NO_CHECKER";

/// Ends a session. The page reads the message, which gives the cause and the cure.
class Closed : public std::runtime_error {
 public:
  Closed(const char* name, const std::string& message) : std::runtime_error(message), name_(name) {}
  [[nodiscard]] const char* name() const { return name_; }

 private:
  const char* name_;
};

}  // namespace pagecl::supervisor
