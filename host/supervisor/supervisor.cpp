#include "supervisor/supervisor.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "supervisor/closed.hpp"
#include "supervisor/log.hpp"
#include "supervisor/machines/listing.hpp"
#include "supervisor/machines/machine_relay.hpp"
#include "supervisor/relay.hpp"
#include "supervisor/release.hpp"
#include "supervisor/spare_cache.hpp"
#include "supervisor/traces.hpp"
#include "wire/envelope.hpp"

namespace pagecl::supervisor {
namespace {

using nlohmann::json;

constexpr std::chrono::milliseconds settingsPeriod(250);

json awaitMessage(BrowserPort& browser) {
  for (;;) {
    if (auto message = browser.await(std::nullopt)) return std::move(*message);
  }
}

void setSite(const settings::Store& store, const settings::Site& site) {
  if (site.access == settings::Access::ask) return forgetSite(site.origin, site.top);
  store.update([&](settings::Settings& stored) { stored.set(site); });
}

json answerSettings(const json& request) {
  requireMatchingExtension(request);
  const settings::Store store;
  const std::string& type = wire::textField(request, "type");
  if (type == "listMachines") return listMachines(store.load().settings, request);
  if (type != "getSettings" && type != "setSite" && type != "setOptions" && type != "setMachineSite") {
    throw wire::ProtocolError("a session must start with hello");
  }
  std::string refusal;
  try {
    if (type == "setSite") setSite(store, settings::parseSite(request));
    if (type == "setOptions") store.update([&](settings::Settings& stored) { applyOptions(stored, request); });
    if (type == "setMachineSite") {
      store.update([&](settings::Settings& stored) {
        stored.setMachineGrant(wire::textField(request, "machine"), settings::parseMachineGrant(request),
                               wire::flagField(request, "allow"));
      });
    }
  } catch (const std::exception& error) {
    refusal = error.what();
  }
  const settings::Loaded loaded = store.load();
  return {{"type", "settings"},
          {"version", PAGECL_VERSION},
          {"path", store.path().string()},
          {"settings", toJson(loaded.settings)},
          {"error", refusal.empty() ? loaded.error : refusal}};
}

json consentMessage(const Grant& grant) {
  json message{{"type", "consent"}};
  if (!grant.machineName().empty()) message["machine"] = grant.machineName();
  if (const auto* machine = grant.settings().findMachine(grant.machineName())) message["command"] = machine->command;
  return message;
}

void awaitConsent(BrowserPort& browser, Grant& grant) {
  if (!grant.isGiven()) browser.send(consentMessage(grant));
  while (!grant.isGiven()) {
    if (const auto message = browser.await(settingsPeriod)) {
      if (wire::textField(*message, "type") != "answer") throw wire::ProtocolError("the user has not yet answered");
      grant.answer(wire::textField(*message, "decision"));
    }
    grant.refresh();
  }
}

[[noreturn]] void compute(BrowserPort& browser, Grant& grant, bool check) {
  if (const auto* machine = grant.settings().findMachine(grant.machineName())) {
    MachineRelay(browser, grant, *machine, check).run();
  }
  Relay relay(browser, grant, check);
  log("started a session");
  try {
    relay.run();
  } catch (const Closed& closed) {
    throw Closed(sessionLost, closed.what());
  }
}

[[noreturn]] void serveSession(BrowserPort& browser, const json& hello) {
  if (wire::flagField(hello, "private")) keepLogOffDisk();
  requireMatchingExtension(hello);
  Grant grant(settings::Store(), hello);
  awaitConsent(browser, grant);
  try {
    compute(browser, grant, wire::flagField(hello, "check"));
  } catch (const Closed&) {
    // The worker ran for a moment after the site was forgotten, and may have left new traces.
    if (grant.isForgotten()) {
      keepLogOffDisk();
      eraseTraces(grant.origin(), grant.top());
    }
    throw;
  }
}

[[noreturn]] void serve(BrowserPort& browser) {
  json message = awaitMessage(browser);
  if (wire::textField(message, "type") == "hello") serveSession(browser, message);
  for (;; message = awaitMessage(browser)) browser.send(answerSettings(message));
}

int closeWith(BrowserPort& browser, const Closed& closed) {
  log(fmt::format("{}: {}", closed.name(), closed.what()));
  browser.send({{"type", "closed"}, {"name", closed.name()}, {"message", closed.what()}});
  browser.flushBeforeExit();
  return EXIT_FAILURE;
}

}  // namespace

int run() {
  BrowserPort browser;
  sweepSpareCaches();
  try {
    serve(browser);
  } catch (const BrowserLeft&) {
    browser.flushBeforeExit();
    return EXIT_SUCCESS;
  } catch (const Closed& closed) {
    return closeWith(browser, closed);
  } catch (const wire::ProtocolError& error) {
    return closeWith(browser, {sessionLost, fmt::format("The protocol was broken: {}.", error.what())});
  } catch (const std::exception& error) {
    // The cause can name paths in the user's home.
    log(error.what());
    return closeWith(browser, {sessionLost, "The PageCL host failed. `pagecl doctor` or the host's log says why."});
  }
}

}  // namespace pagecl::supervisor
