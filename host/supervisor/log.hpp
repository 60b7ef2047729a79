#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace pagecl::supervisor {

/// Replaces control characters, by which a page or another machine could forge lines or command a terminal.
std::string printable(std::string text);

/// Adds a line to `host.log` in the state folder, and with `PAGECL_DEBUG` set also to standard error. It is made
/// `printable`. A log that cannot be written is no error.
void log(std::string_view line) noexcept;

/// Starts each later line with this text, by which `eraseFromLog` can find it.
void labelLog(std::string label);
/// Keeps all later lines out of the file.
void keepLogOffDisk();
/// Sends all later lines to standard error.
void logToStandardError();
/// Removes the lines that hold any of these texts from the log's files.
void eraseFromLog(const std::vector<std::string>& texts);

/// The first 100 different lines that this process has logged.
const std::vector<std::string>& loggedLines();

}  // namespace pagecl::supervisor
