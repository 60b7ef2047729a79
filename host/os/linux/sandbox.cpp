#include "os/linux/sandbox.hpp"

#include <cstdio>

namespace pagecl::os {

Confined enterSandbox(const Sandbox& sandbox) {
  Access access = driverAccess();
  access.write.insert(access.write.end(), {sandbox.cache.main, sandbox.cache.spare});
  access.execute.insert(access.execute.end(), sandbox.read.begin(), sandbox.read.end());
  access.write.insert(access.write.end(), sandbox.write.begin(), sandbox.write.end());
  Confined confined{enterCache(sandbox.cache), {}};
  if (sandbox.mode == ConfinementMode::off) return confined;

  const auto attempt = [&sandbox](const auto& step) {
    try {
      step();
    } catch (const std::runtime_error& error) {
      if (sandbox.mode == ConfinementMode::required) throw Unconfined(error.what());
      std::fprintf(stderr, "not fully confined: %s\n", error.what());
    }
  };
  attempt([&] { limitResources(sandbox.memoryBytes, sandbox.fileBytes); });
  attempt([&] { restrictPaths(access); });
  attempt([&] { confined.refusals = restrictSystemCalls(); });
  return confined;
}

}  // namespace pagecl::os
