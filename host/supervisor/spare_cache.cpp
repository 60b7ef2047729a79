#include "supervisor/spare_cache.hpp"

#include "os/paths.hpp"
#include "supervisor/kernel_cache.hpp"
#include "supervisor/log.hpp"

namespace pagecl::supervisor {
namespace {

std::filesystem::path sparesFolder() { return os::runtimeFolder() / "spare-caches"; }
std::filesystem::path sparesLock() { return os::runtimeFolder() / "spare-caches.lock"; }

}  // namespace

SpareCache::SpareCache() : locks_(sparesLock()) {
  std::uint64_t number = 0;
  while (!locks_.tryTake(number)) ++number;
  path_ = sparesFolder() / std::to_string(number);
  removeCache(path_);
}

SpareCache::~SpareCache() {
  try {
    removeCache(path_);
  } catch (const std::system_error& error) {
    log(error.what());
  }
}

void sweepSpareCaches() noexcept try {
  std::error_code missing;
  for (const std::filesystem::path& folder : std::filesystem::directory_iterator(sparesFolder(), missing)) {
    const os::Locks locks(sparesLock());
    if (locks.tryTake(std::strtoull(folder.filename().string().c_str(), nullptr, 10))) removeCache(folder);
  }
} catch (const std::exception& error) {
  log(error.what());
}

}  // namespace pagecl::supervisor
