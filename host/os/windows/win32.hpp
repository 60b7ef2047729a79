// Helpers for calling Windows. Text is UTF-8 everywhere else in the host.
#pragma once

#include <windows.h>

#include <array>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace pagecl::os {

struct KernelCloser {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
/// Owns a `HANDLE`. It is empty, never `INVALID_HANDLE_VALUE`, if there is none.
using Kernel = std::unique_ptr<void, KernelCloser>;

/// Throws `std::system_error`, with the message "cannot ACTION SUBJECT".
[[noreturn]] void fail(DWORD error, std::string_view action, const std::filesystem::path& subject = {});
/// Throws what `GetLastError` says, unless a call has succeeded.
void check(bool succeeded, std::string_view action, const std::filesystem::path& subject = {});
/// Takes the result of a call that makes a handle, or throws likewise.
Kernel own(HANDLE handle, std::string_view action);
Kernel duplicate(HANDLE handle);

/// Opens a file without keeping others from it. If that fails the result is empty, and `GetLastError` says why.
Kernel openFile(const std::filesystem::path& path, DWORD access, DWORD disposition = OPEN_EXISTING, DWORD flags = 0);

/// The entries of a folder, or none if it cannot be listed.
std::vector<std::filesystem::path> entriesOf(const std::filesystem::path& folder);
/// The folder that a variable such as LOCALAPPDATA names. Throws if it is unset.
std::filesystem::path folderIn(const char* variable);
std::filesystem::path systemFolder();

std::wstring widen(std::string_view text);
std::string narrow(std::wstring_view text);
std::string hexOf(DWORD number);

/// The SHA-256 of a text.
std::array<DWORD, 8> digestOf(std::string_view text);

}  // namespace pagecl::os
