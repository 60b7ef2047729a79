#include "worker/worker.hpp"

#include <cstdlib>
#include <nlohmann/json.hpp>

#include "os/confinement.hpp"
#include "os/drivers.hpp"
#include "os/files.hpp"
#include "os/process.hpp"
#include "settings/sandbox.hpp"
#include "wire/envelope.hpp"
#include "worker/loop.hpp"
#include "worker/port.hpp"

namespace pagecl::worker {
namespace {

[[noreturn]] void finish(Port& port, wire::PacketKind kind, std::string_view reason) {
  port.send(kind, reason.substr(0, wire::maxReplyText));
  port.flushBeforeExit();
  // Destructors would wait for the driver to finish its work, which may be endless.
  os::exitNow(EXIT_FAILURE);
}

}  // namespace

void run() {
  os::Link link = os::parentLink();
  Port port(std::move(link.messages));
  const nlohmann::json orders = wire::parseObject(port.await().text);
  const settings::Settings chosen = settings::parseSettings(orders.at("settings"));
  // The supervisor reads this byte after a crash, and blames a kernel only if it is set.
  std::byte* const kernelRunning = os::mapShared(os::receiveHandles(link.handles).at(0), 1).data();
  std::filesystem::path cache;
  try {
    const os::Confined confined = os::enterSandbox(settings::sandboxOf(chosen, os::inheritedCache()));
    if (confined.refusals) os::sendHandles(link.handles, {&confined.refusals});
    cache = confined.cache;
  } catch (const os::Unconfined& error) {
    finish(port, wire::PacketKind::unconfined, error.what());
  }
  std::string faults;
  for (const std::string& fault : os::loadDrivers()) faults += fault + '\n';
  port.send(wire::PacketKind::ready, faults.substr(0, wire::maxReplyText));

  const settings::Limits& limits = chosen.limits;
  Loop loop(port, std::move(link.handles), wire::flagField(orders, "check"), std::chrono::seconds(limits.waitSeconds),
            cache, {sessionLimits(limits), chosen.cpuAsGpu, kernelRunning, chosen.unsafeBarriers});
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
