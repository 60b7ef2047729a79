// Files that several processes use at once. A failure throws `std::system_error`, whose message names the path.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "os/handle.hpp"

namespace pagecl::os {

/// A whole file, or nothing if it does not exist.
std::optional<std::string> readFile(const std::filesystem::path& path);

/// Replaces a file so that a reader, or a crash, sees the old content or the new. Follows a link, keeps the file's
/// permissions, and creates missing folders.
void replaceFile(const std::filesystem::path& path, std::string_view content);

/// Creates a folder and its missing parents, for this user alone.
void createPrivateFolder(const std::filesystem::path& path);

/// Whether a path leads elsewhere. On Windows, `std::filesystem` does not know every kind of link.
bool isLink(const std::filesystem::path& path);

/// A file's size at this moment. On Windows, `std::filesystem` can give the size that it had when it was last closed.
std::uint64_t currentSize(const std::filesystem::path& path, std::error_code& error);

/// Throws unless a file of `bytes` can be written in the folder, as when the disk is full or read-only.
void requireRoom(const std::filesystem::path& folder, std::size_t bytes);

/// A text that changes whenever the file is written, replaced or removed.
std::string fileStamp(const std::filesystem::path& path);

/// Numbered locks that processes share through one empty file. They end with this object, or with the process.
class Locks {
 public:
  explicit Locks(const std::filesystem::path& path);
  void take(std::uint64_t number) const;
  [[nodiscard]] bool tryTake(std::uint64_t number) const;
  [[nodiscard]] bool othersHoldAny(std::uint64_t first, std::uint64_t count) const;

 private:
  Handle file_;
};

/// Maps a file for the rest of the process's life, since a driver's threads may use the memory until then.
std::span<std::byte> mapShared(const Handle& file, std::size_t size);

/// Maps a file for as long as the result lives.
std::shared_ptr<std::byte> mapSharedOwned(const Handle& file, std::size_t size);

/// A file of zeros that exists only in memory.
Handle createMemoryFile(std::size_t size);

/// Returns whether all of it was written.
bool writeAt(const Handle& file, std::uint64_t offset, std::span<const std::byte> bytes);
/// Turns the bytes from `start` to `end` into zeros, as far as the file system can, and keeps the file's size.
void erase(const Handle& file, std::uint64_t start, std::uint64_t end);

/// A handle that is readable after any process has changed the first 4096 bytes of the file, until it is drained. Other
/// writes may make it readable too.
Handle watchWrites(const Handle& file);

/// Unpredictable bytes.
void fillRandom(std::span<std::byte> bytes);

}  // namespace pagecl::os
