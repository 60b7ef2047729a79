#include "supervisor/grant.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <thread>

#include "os/files.hpp"
#include "settings/origin.hpp"
#include "supervisor/closed.hpp"
#include "supervisor/log.hpp"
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
      once_(wire::flagField(hello, "once")) {
  load();
}

void Grant::answer(const std::string& decision) {
  if (decision == "never") {
    remember(settings::Access::deny);
    refuse();
  }
  if (decision == "always") {
    remember(settings::Access::allow);
    load();
  } else if (decision != "once") {
    throw wire::ProtocolError("an answer must be once, always or never");
  }
  // An "always" that cannot be stored still holds for this session.
  once_ = !stored_;
}

void Grant::refresh() {
  if (os::fileStamp(store_.path()) != stamp_) load();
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
  const settings::Access access = settings_.decide(origin_, top_);
  if (access == settings::Access::deny || (stored_ && access != settings::Access::allow)) refuse();
  stored_ = access == settings::Access::allow;
}

void Grant::remember(settings::Access access) {
  try {
    store_.update([&](settings::Settings& stored) { stored.setAccess(origin_, top_, access); });
  } catch (const std::exception& error) {
    log(error.what());
  }
}

void Grant::refuse() const {
  throw Closed(notAllowed, fmt::format("The user {} {} to use PageCL{}. PageCL's options can change that.",
                                       stored_ ? "no longer allows" : "does not allow", origin_,
                                       top_ == origin_ ? "" : " inside this site"));
}

}  // namespace pagecl::supervisor
