#include "os/files.hpp"

#include <bcrypt.h>

#include "os/windows/win32.hpp"

namespace pagecl::os {
namespace {

namespace fs = std::filesystem;

/// A file that another process has open cannot be replaced, and one that is being replaced cannot be opened. Virus
/// scanners open every new file, so both happen, and soon pass.
template <class Action>
bool patiently(const Action& action) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(2);
  for (;; Sleep(1)) {
    const bool inTime = std::chrono::steady_clock::now() < deadline;
    if (action()) return true;
    if (!inTime || (GetLastError() != ERROR_SHARING_VIOLATION && GetLastError() != ERROR_ACCESS_DENIED)) return false;
  }
}

fs::path withLinksResolved(const fs::path& path) {
  const Kernel file = openFile(path, 0);
  std::wstring name(32768, L'\0');
  const DWORD size = file ? GetFinalPathNameByHandleW(file.get(), name.data(), static_cast<DWORD>(name.size()), 0) : 0;
  name.resize(size);
  return size > 0 ? fs::path(name) : path;
}

std::string randomSuffix() {
  DWORD number = 0;
  fillRandom(std::as_writable_bytes(std::span(&number, 1)));
  return '.' + hexOf(number);
}

}  // namespace

std::optional<std::string> readFile(const fs::path& path) {
  Kernel file;
  if (!patiently([&] { return (file = openFile(path, GENERIC_READ)) != nullptr; })) {
    const DWORD error = GetLastError();
    if (error == ERROR_FILE_NOT_FOUND || error == ERROR_PATH_NOT_FOUND) return std::nullopt;
    fail(error, "read", path);
  }
  std::string content;
  std::array<char, 65536> block;
  for (DWORD count = 1; count > 0; content.append(block.data(), count)) {
    check(ReadFile(file.get(), block.data(), sizeof block, &count, nullptr), "read", path);
  }
  return content;
}

void replaceFile(const fs::path& path, std::string_view content) {
  fs::create_directories(fs::absolute(path).parent_path());
  const fs::path target = withLinksResolved(path);
  const fs::path draft = fs::path(target) += randomSuffix();
  try {
    Kernel file = openFile(draft, GENERIC_WRITE, CREATE_NEW);
    DWORD count = 0;
    check(file && WriteFile(file.get(), content.data(), static_cast<DWORD>(content.size()), &count, nullptr) != 0 &&
              FlushFileBuffers(file.get()) != 0,
          "write", path);
    file.reset();
    check(patiently([&] { return MoveFileExW(draft.c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING) != 0; }),
          "replace", path);
  } catch (const std::system_error&) {
    DeleteFileW(draft.c_str());
    throw;
  }
}

// A folder in the user's profile inherits rights that keep other users out.
void createPrivateFolder(const fs::path& path) {
  std::error_code error;
  fs::create_directories(path, error);
  if (error) throw std::system_error(error, "cannot create " + path.string());
}

bool isLink(const fs::path& path) {
  const DWORD attributes = GetFileAttributesW(path.c_str());
  return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0;
}

std::uint64_t currentSize(const fs::path& path, std::error_code& error) {
  const Kernel file = openFile(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, FILE_FLAG_OPEN_REPARSE_POINT);
  LARGE_INTEGER size{};
  // A file that is being deleted cannot be opened, but is still listed.
  if (!file || GetFileSizeEx(file.get(), &size) == 0) return fs::file_size(path, error);
  error.clear();
  return size.QuadPart;
}

void requireRoom(const fs::path& folder, std::size_t bytes) {
  const Kernel file =
      openFile(folder / ("room" + randomSuffix()), GENERIC_WRITE | DELETE, CREATE_NEW, FILE_FLAG_DELETE_ON_CLOSE);
  LARGE_INTEGER end;
  end.QuadPart = static_cast<LONGLONG>(bytes);
  check(file && SetFilePointerEx(file.get(), end, nullptr, FILE_BEGIN) != 0 && SetEndOfFile(file.get()) != 0,
        "write in", folder);
}

std::string fileStamp(const fs::path& path) {
  const Kernel file = openFile(path, FILE_READ_ATTRIBUTES);
  BY_HANDLE_FILE_INFORMATION facts{};
  if (!file || GetFileInformationByHandle(file.get(), &facts) == 0) return {};
  return hexOf(facts.nFileIndexHigh) + hexOf(facts.nFileIndexLow) + hexOf(facts.nFileSizeLow) +
         hexOf(facts.ftLastWriteTime.dwHighDateTime) + hexOf(facts.ftLastWriteTime.dwLowDateTime);
}

void fillRandom(std::span<std::byte> bytes) {
  const NTSTATUS status = BCryptGenRandom(nullptr, reinterpret_cast<UCHAR*>(bytes.data()),
                                          static_cast<ULONG>(bytes.size()), BCRYPT_USE_SYSTEM_PREFERRED_RNG);
  if (status != 0) fail(ERROR_NOT_SUPPORTED, "get random bytes");
}

}  // namespace pagecl::os
