// Helpers for calling the C library.
#pragma once

#include <cerrno>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

namespace pagecl::os {

/// Passes on the result of a system call, or throws what `errno` says.
template <typename Result>
Result check(Result result, std::string_view action, std::string_view subject = {}) {
  if (result >= 0) return result;
  const int error = errno;
  std::string message = "cannot " + std::string(action);
  if (!subject.empty()) message.append(" ").append(subject);
  throw std::system_error(error, std::generic_category(), message);
}

/// The null-terminated list that `execve` takes. It points into `texts`.
inline std::vector<char*> pointersTo(std::vector<std::string>& texts) {
  std::vector<char*> pointers(texts.size() + 1);
  for (std::size_t index = 0; index < texts.size(); ++index) pointers[index] = texts[index].data();
  return pointers;
}

}  // namespace pagecl::os
