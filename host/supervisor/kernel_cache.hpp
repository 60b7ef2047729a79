// The one folder that a worker may write to. It holds code that drivers load, so no two sites share one.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>
#include <vector>

namespace pagecl::supervisor {

std::filesystem::path cachesFolder();

/// The folder's path below `cachesFolder`. Different pairs of normalised origins never get the same or nested ones.
std::filesystem::path cacheName(std::string_view origin, std::string_view top);

/// The caches of the origin's frames in other sites, and of other sites' frames in it, where their names show that.
std::vector<std::filesystem::path> cachesOfFrames(std::string_view origin);

/// The file with a cache's mark, which the site's own storage holds too. It lies beside the cache, out of a worker's
/// reach.
std::filesystem::path markFile(const std::filesystem::path& folder);

/// Removes a cache whole, with its mark. Throws `std::system_error` if it stays.
void removeCache(const std::filesystem::path& folder);

/// Whether the folder takes more than `limit` bytes of disk. One that hides its content counts as too large.
bool isLargerThan(const std::filesystem::path& folder, std::uint64_t limit);

/// Removes the compiled files that end too early, as a power cut leaves them. PoCL would load one and abort, in every
/// session. Returns whether there were any.
bool removeTruncatedFiles(const std::filesystem::path& folder);

/// Removes the content, and follows no link. The folder stays, since the rights of a running worker are tied to it.
void emptyFolder(const std::filesystem::path& folder) noexcept;

}  // namespace pagecl::supervisor
