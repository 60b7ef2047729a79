#include "os/windows/win32.hpp"

#include <bcrypt.h>

#include <cstdio>
#include <system_error>

#include "os/paths.hpp"

namespace pagecl::os {

void fail(DWORD error, std::string_view action, const std::filesystem::path& subject) {
  std::string message = "cannot " + std::string(action);
  if (!subject.empty()) message.append(" ").append(subject.string());
  throw std::system_error(static_cast<int>(error), std::system_category(), message);
}

void check(bool succeeded, std::string_view action, const std::filesystem::path& subject) {
  if (!succeeded) fail(GetLastError(), action, subject);
}

Kernel own(HANDLE handle, std::string_view action) {
  check(handle != nullptr && handle != INVALID_HANDLE_VALUE, action);
  return Kernel(handle);
}

Kernel duplicate(HANDLE handle) {
  HANDLE copy = nullptr;
  DuplicateHandle(GetCurrentProcess(), handle, GetCurrentProcess(), &copy, 0, FALSE, DUPLICATE_SAME_ACCESS);
  return own(copy, "copy a handle");
}

Kernel openFile(const std::filesystem::path& path, DWORD access, DWORD disposition, DWORD flags) {
  constexpr DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
  HANDLE file = CreateFileW(path.c_str(), access, sharing, nullptr, disposition, flags, nullptr);
  return Kernel(file == INVALID_HANDLE_VALUE ? nullptr : file);
}

std::vector<std::filesystem::path> entriesOf(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> entries;
  std::error_code error;
  for (std::filesystem::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
    entries.push_back(at->path());
  }
  return entries;
}

std::filesystem::path folderIn(const char* variable) {
  std::filesystem::path folder = environmentVariable(variable).value_or("");
  if (!folder.is_absolute()) throw std::runtime_error(std::string("the variable ") + variable + " names no folder");
  return folder;
}

std::filesystem::path systemFolder() {
  std::wstring folder(MAX_PATH, L'\0');
  folder.resize(GetSystemDirectoryW(folder.data(), MAX_PATH));
  return folder;
}

std::wstring widen(std::string_view text) {
  std::wstring wide(text.size(), L'\0');
  const int size = static_cast<int>(text.size());
  wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size));
  return wide;
}

std::string narrow(std::wstring_view text) {
  std::string bytes(text.size() * 3, '\0');
  const int size = static_cast<int>(text.size());
  bytes.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), size, bytes.data(), size * 3, nullptr, nullptr));
  return bytes;
}

std::string hexOf(DWORD number) {
  std::array<char, 9> digits{};
  std::snprintf(digits.data(), digits.size(), "%08lx", number);
  return digits.data();
}

std::array<DWORD, 8> digestOf(std::string_view text) {
  std::vector<UCHAR> input(text.begin(), text.end());
  std::array<DWORD, 8> digest{};
  BCRYPT_ALG_HANDLE algorithm = nullptr;
  NTSTATUS status = BCryptOpenAlgorithmProvider(&algorithm, BCRYPT_SHA256_ALGORITHM, nullptr, 0);
  if (status == 0) {
    status = BCryptHash(algorithm, nullptr, 0, input.data(), static_cast<ULONG>(input.size()),
                        reinterpret_cast<UCHAR*>(digest.data()), sizeof digest);
    BCryptCloseAlgorithmProvider(algorithm, 0);
  }
  if (status != 0) fail(ERROR_NOT_SUPPORTED, "compute a SHA-256");
  return digest;
}

}  // namespace pagecl::os
