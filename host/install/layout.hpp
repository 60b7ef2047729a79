// A build tree, a tarball and a copy made by `install --copy` hold bin/, extension/ and perhaps lib/ side by side.
// A system package has share/pagecl/extension/ instead.
#pragma once

#include <filesystem>
#include <optional>

namespace pagecl::install {

inline std::filesystem::path rootOf(const std::filesystem::path& host) { return host.parent_path().parent_path(); }

/// The folder that holds chromium/, firefox/ and pagecl.xpi, if they came with this host.
inline std::optional<std::filesystem::path> extensionsOf(const std::filesystem::path& host) {
  for (const auto* place : {"extension", "share/pagecl/extension"}) {
    const auto folder = rootOf(host) / place;
    std::error_code unreadable;
    if (std::filesystem::exists(folder / "chromium/manifest.json", unreadable)) return folder;
  }
  return std::nullopt;
}

}  // namespace pagecl::install
