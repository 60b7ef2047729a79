// Windows does not tell which files another process has open, so the search covers the places where browsers keep their
// profiles, and those that `pagecl install --profile` has listed.
#include "os/browser.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <sstream>
#include <stdexcept>

#include "os/files.hpp"
#include "os/windows/memory.hpp"
#include "os/windows/profiles.hpp"

namespace pagecl::os {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::seconds searchTime(5);

/// Windows does not delete a file that is mapped, and Chromium then forgets the file without trying again. So the host
/// deletes its shared files as it exits. That fails for one that the page still has open, which the page will remove.
struct SharedFiles {
  ~SharedFiles() {
    for (const fs::path& path : paths) DeleteFileW(path.c_str());
  }

  std::vector<fs::path> paths;
};

/// A maker's folder holds one for each channel, such as "Chrome" and "Chrome Beta".
std::vector<fs::path> profileFolders() {
  const fs::path local = folderIn("LOCALAPPDATA");
  std::vector<fs::path> parents{local / "Chromium" / "User Data", local / "Vivaldi" / "User Data",
                                folderIn("APPDATA") / "Mozilla" / "Firefox" / "Profiles"};
  for (const char* maker : {"Google", "Microsoft", "BraveSoftware"}) {
    for (const fs::path& product : entriesOf(local / maker)) parents.push_back(product / "User Data");
  }
  std::vector<fs::path> profiles;
  // A listed folder is Chromium's user data, which holds profiles, or one profile of Firefox's.
  std::istringstream listed(readFile(profileList()).value_or(""));
  for (std::string line; std::getline(listed, line);) {
    if (line.ends_with('\r')) line.pop_back();
    parents.push_back(profiles.emplace_back(line));
  }
  for (const fs::path& parent : parents) std::ranges::move(entriesOf(parent), std::back_inserter(profiles));
  return profiles;
}

/// The private file systems of all profiles. The one in which a file was last made comes first.
std::vector<fs::path> privateFileSystems() {
  std::multimap<fs::file_time_type, fs::path, std::greater<>> byTime;
  const auto addEach = [&byTime](const fs::path& origins, const fs::path& below) {
    for (const fs::path& origin : entriesOf(origins)) {
      std::optional<fs::file_time_type> latest;
      for (const fs::path& part : entriesOf(origin / below)) {
        std::error_code gone;
        latest = std::max(latest.value_or(fs::file_time_type::min()), fs::last_write_time(part, gone));
      }
      if (latest) byTime.emplace(*latest, origin / below);
    }
  };
  for (const fs::path& profile : profileFolders()) {
    addEach(profile / "File System", "t");
    addEach(profile / "WebStorage", fs::path("FileSystem") / "t");
    addEach(profile / "storage" / "default", "fs");
  }
  std::vector<fs::path> folders;
  for (auto& [time, folder] : byTime) folders.push_back(std::move(folder));
  return folders;
}

/// The size in a folder's listing is out of date while a file is open, so each file must be opened.
Handle openIfMarked(const fs::path& path, std::string_view nonce, std::size_t size) {
  const auto fits = [size](const Kernel& file) {
    BY_HANDLE_FILE_INFORMATION facts{};
    return file && GetFileInformationByHandle(file.get(), &facts) != 0 && facts.nNumberOfLinks == 1 &&
           (facts.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) == 0 && facts.nFileSizeHigh == 0 &&
           facts.nFileSizeLow == size;
  };
  if (!fits(openFile(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, FILE_FLAG_OPEN_REPARSE_POINT))) return {};
  const Kernel file = openFile(path, GENERIC_READ | GENERIC_WRITE, OPEN_EXISTING, FILE_FLAG_OPEN_REPARSE_POINT);
  std::string start(nonce.size(), '\0');
  DWORD count = 0;
  if (!fits(file) || ReadFile(file.get(), start.data(), static_cast<DWORD>(start.size()), &count, nullptr) == 0)
    return {};
  return start == nonce ? makeMemory(file.get(), size) : Handle();
}

}  // namespace

Handle openOriginPrivateFile(std::string_view nonce, std::size_t size) {
  static SharedFiles shared;
  std::vector<fs::path> folders;
  try {
    folders = privateFileSystems();
  } catch (const std::system_error&) {
    throw std::runtime_error("the host cannot read its list of browser profiles");
  }
  const auto deadline = std::chrono::steady_clock::now() + searchTime;
  for (const fs::path& folder : folders) {
    for (std::vector<fs::path> pending{folder}; !pending.empty();) {
      const fs::path path = std::move(pending.back());
      pending.pop_back();
      if (Handle file = openIfMarked(path, nonce, size)) {
        shared.paths.push_back(path);
        return file;
      }
      // Chromium numbers its files, so the newest comes off the end first.
      if (!isLink(path)) std::ranges::move(entriesOf(path), std::back_inserter(pending));
      if (std::chrono::steady_clock::now() > deadline) {
        throw std::runtime_error("the browser's profile has too many files for the host to search");
      }
    }
  }
  throw std::runtime_error(
      "the file is in no browser profile that the host knows. That happens in a private window, and in a profile "
      "outside the usual folders until `pagecl install --profile` names it");
}

}  // namespace pagecl::os
