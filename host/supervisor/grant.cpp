#include "supervisor/grant.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <thread>

#include "os/files.hpp"
#include "settings/origin.hpp"
#include "supervisor/closed.hpp"
#include "supervisor/log.hpp"
#include "supervisor/traces.hpp"
#include "wire/envelope.hpp"

namespace pagecl::supervisor {
namespace {

std::string grantableOrigin(const std::string& origin) {
  try {
    return settings::normaliseOrigin(origin);
  } catch (const std::invalid_argument&) {
    throw Closed(notAllowed,
                 "PageCL runs only on pages with an http or https origin, so not in a sandboxed frame or a local file. "
                 "Serve the page from a web server; http://localhost will do.");
  }
}

}  // namespace

Grant::Grant(settings::Store store, const nlohmann::json& hello)
    : store_(std::move(store)),
      origin_(grantableOrigin(wire::textField(hello, "origin"))),
      top_(grantableOrigin(wire::textField(hello, "top"))),
      once_(wire::flagField(hello, "once")),
      private_(wire::flagField(hello, "private")) {
  labelLog(logLabel(origin_, top_));
  load();
  if (hello.contains("cacheMark")) cacheMark_ = wire::textField(hello, "cacheMark");
  if (hello.contains("machine")) {
    machine_ = wire::textField(hello, "machine");
    if (!machine_.empty() && !settings::isMachineName(machine_))
      throw wire::ProtocolError("no machine has such a name");
  } else if (const settings::Machine* machine = settings_.defaultMachine(origin_, top_)) {
    machine_ = machine->name;
  }
  judge();
}

void Grant::answer(const std::string& decision) {
  if (decision == "never") {
    remember(settings::Access::deny);
    refuse();
  }
  if (decision == "always") {
    remember(settings::Access::allow);
    load();
    judge();
  } else if (decision != "once") {
    throw wire::ProtocolError("an answer must be once, always or never");
  }
  // An "always" that cannot be stored still holds for this session.
  once_ = !stored_;
  judge();
}

void Grant::refresh() {
  if (os::fileStamp(store_.path()) == stamp_) return;
  load();
  judge();
}

bool Grant::isForgotten() const {
  return stored_ && !isStored() && settings_.decide(origin_, top_) == settings::Access::ask;
}

bool Grant::isStored() const {
  if (machine_.empty()) return settings_.decide(origin_, top_) == settings::Access::allow;
  const settings::Machine* machine = settings_.findMachine(machine_);
  return machine != nullptr && machine->grantOf(origin_, top_) != nullptr;
}

void Grant::load() {
  // An editor that saves the file leaves it empty, partly written or missing for a moment.
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(700);
  const bool existed = !stamp_.empty();
  settings::Loaded loaded;
  for (;; std::this_thread::sleep_for(std::chrono::milliseconds(10))) {
    stamp_ = os::fileStamp(store_.path());
    loaded = store_.load();
    const bool steady = stamp_ == os::fileStamp(store_.path()) && !(existed && stamp_.empty());
    if ((steady && loaded.error.empty()) || std::chrono::steady_clock::now() > deadline) break;
  }
  if (!loaded.error.empty()) {
    log(loaded.error);
    throw Closed(notAllowed, "PageCL's settings file cannot be used, so no site is allowed. `pagecl doctor` says why.");
  }
  settings_ = std::move(loaded.settings);
}

void Grant::judge() {
  const settings::Access access = settings_.decide(origin_, top_);
  const bool allowed = isStored();
  // Until the user has answered, a name that no machine has is treated like any other, so that a page cannot guess
  // names.
  const bool isGone = once_ && !machine_.empty() && settings_.findMachine(machine_) == nullptr;
  if (access == settings::Access::deny || (stored_ && !allowed) || isGone) refuse();
  stored_ = allowed;
}

void Grant::remember(settings::Access access) {
  if (private_) return;
  try {
    store_.update([&](settings::Settings& stored) {
      if (machine_.empty()) return stored.setAccess(origin_, top_, access);
      // A refusal of a machine is not stored, since a page could tell it from the prompt for a name that does not
      // exist.
      if (access == settings::Access::allow && !stored_) stored.setMachineGrant(machine_, {origin_, top_}, true);
    });
  } catch (const std::exception& error) {
    log(error.what());
  }
}

void Grant::refuse() const {
  throw Closed(notAllowed, fmt::format("The user {} {} to use {}{}. PageCL's options can change that.",
                                       stored_ ? "no longer allows" : "does not allow", origin_,
                                       machine_.empty() ? "PageCL" : "the machine \"" + machine_ + '"',
                                       top_ == origin_ ? "" : " inside this site"));
}

}  // namespace pagecl::supervisor
