#include "supervisor/traces.hpp"

#include <set>

#include "settings/store.hpp"
#include "supervisor/kernel_cache.hpp"
#include "supervisor/log.hpp"

namespace pagecl::supervisor {

std::string logLabel(const std::string& origin, const std::string& top) {
  return '[' + origin + (top == origin ? "" : " inside " + top) + ']';
}

void forgetSite(const std::string& origin, const std::string& top) {
  std::set<std::pair<std::string, std::string>> places{{origin, top}};
  const auto takeOut = [&](const auto& entry) {
    const bool isTaken =
        origin == top ? entry.origin == origin || entry.top == origin : entry.origin == origin && entry.top == top;
    if (isTaken) places.emplace(entry.origin, entry.top);
    return isTaken;
  };
  settings::Store().update([&](settings::Settings& stored) {
    std::erase_if(stored.sites, takeOut);
    for (settings::Machine& machine : stored.machines) std::erase_if(machine.sites, takeOut);
  });
  for (const auto& place : places) eraseTraces(place.first, place.second);
  if (origin != top) return;
  // A frame's entry may have left the settings by an edit of the file.
  for (const auto& cache : cachesOfFrames(origin)) removeCache(cache);
  eraseFromLog({origin + ' ', origin + ']'});
}

void eraseTraces(const std::string& origin, const std::string& top) {
  removeCache(cachesFolder() / cacheName(origin, top));
  eraseFromLog({logLabel(origin, top)});
}

}  // namespace pagecl::supervisor
