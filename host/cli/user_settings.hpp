#pragma once

#include <stdexcept>

#include "settings/store.hpp"

namespace pagecl::cli {

/// The settings that a page's session would run under. Throws if the file is unusable.
inline settings::Settings userSettings() {
  settings::Loaded loaded = settings::Store().load();
  if (!loaded.error.empty()) throw std::runtime_error(loaded.error);
  return std::move(loaded.settings);
}

}  // namespace pagecl::cli
