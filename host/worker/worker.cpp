#include "worker/worker.hpp"

#include <cstdio>
#include <cstdlib>
#include <nlohmann/json.hpp>

#include "os/confinement.hpp"
#include "os/drivers.hpp"
#include "os/files.hpp"
#include "os/worker_cache.hpp"
#include "settings/settings.hpp"
#include "wire/envelope.hpp"
#include "worker/loop.hpp"
#include "worker/port.hpp"

namespace pagecl::worker {
namespace {

/// What a driver and its compiler may use beyond the page's buffers.
constexpr std::uint64_t driverMemory = 8ULL << 30;
/// A driver's own shared memory counts as a file.
constexpr std::uint64_t leastFileSize = 256U << 20;

os::Access accessFor(const settings::Confinement& chosen, const os::CacheFolders& cache) {
  os::Access access = os::driverAccess();
  access.write.insert(access.write.end(), {cache.main, cache.spare});
  access.execute.insert(access.execute.end(), chosen.read.begin(), chosen.read.end());
  access.write.insert(access.write.end(), chosen.write.begin(), chosen.write.end());
  return access;
}

/// Returns the handle on which the supervisor hears of refused system calls, if the system has one.
os::Handle confine(const settings::Settings& chosen, const os::Access& access) {
  if (chosen.confinement.mode == settings::ConfinementMode::off) return {};
  const auto attempt = [&chosen](const auto& step) {
    try {
      step();
    } catch (const std::runtime_error& error) {
      if (chosen.confinement.mode == settings::ConfinementMode::required) throw;
      std::fprintf(stderr, "not fully confined: %s\n", error.what());
    }
  };
  const settings::Limits& limits = chosen.limits;
  attempt([&] { os::limitResources(limits.memoryBytes + driverMemory, std::max(limits.cacheBytes, leastFileSize)); });
  attempt([&] { os::restrictPaths(access); });
  os::Handle refusals;
  attempt([&] { refusals = os::restrictSystemCalls(); });
  return refusals;
}

[[noreturn]] void finish(Port& port, wire::PacketKind kind, std::string_view reason) {
  port.send(kind, reason.substr(0, wire::maxReplyText));
  port.flushBeforeExit();
  // Destructors would wait for the driver to finish its work, which may be endless.
  std::_Exit(EXIT_FAILURE);
}

}  // namespace

void run() {
  os::Link link = os::parentLink();
  Port port(std::move(link.messages));
  const nlohmann::json orders = wire::parseObject(port.await().text);
  const settings::Settings chosen = settings::parseSettings(orders.at("settings"));
  const os::CacheFolders folders = os::inheritedCache();
  const os::Access access = accessFor(chosen.confinement, folders);
  const std::filesystem::path cache = os::enterCache(folders);
  // The supervisor reads this byte after a crash, and blames a kernel only if it is set.
  const os::Handle kernelFlag = os::createMemoryFile(1);
  std::byte* const kernelRunning = os::mapShared(kernelFlag, 1).data();
  try {
    const os::Handle refusals = confine(chosen, access);
    refusals ? os::sendHandles(link.handles, {&kernelFlag, &refusals}) : os::sendHandles(link.handles, {&kernelFlag});
  } catch (const std::exception& error) {
    finish(port, wire::PacketKind::unconfined, error.what());
  }
  std::string faults;
  for (const std::string& fault : os::loadDrivers()) faults += fault + '\n';
  port.send(wire::PacketKind::ready, faults.substr(0, wire::maxReplyText));

  const settings::Limits& limits = chosen.limits;
  Loop loop(port, std::move(link.handles), wire::flagField(orders, "check"), std::chrono::seconds(limits.waitSeconds),
            {limits, chosen.cpuAsGpu, cache, kernelRunning});
  try {
    loop.run();
  } catch (const wire::ProtocolError& error) {
    finish(port, wire::PacketKind::closed, std::string("The page broke the protocol: ") + error.what() + '.');
  } catch (const std::bad_alloc&) {
    finish(port, wire::PacketKind::closed, "The worker ran out of memory. Release buffers, or use smaller ones.");
  } catch (const std::exception& error) {
    finish(port, wire::PacketKind::closed, std::string("The worker failed: ") + error.what() + '.');
  }
}

}  // namespace pagecl::worker
