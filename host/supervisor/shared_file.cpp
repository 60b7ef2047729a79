#include "supervisor/shared_file.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "os/browser.hpp"
#include "os/files.hpp"
#include "supervisor/log.hpp"
#include "supervisor/nonce.hpp"
#include "wire/envelope.hpp"
#include "wire/rings.hpp"
#include "wire/stripes.hpp"

namespace pagecl::supervisor {
namespace {

constexpr std::size_t mostStripesInUse = 6;

nlohmann::json answerAfter(const std::function<void()>& attempt) try {
  attempt();
  return {{"type", "shared"}, {"ok", true}, {"reason", ""}};
} catch (const std::runtime_error& error) {
  return {{"type", "shared"}, {"ok", false}, {"reason", error.what()}};
}

}  // namespace

SharedFile::SharedFile(settings::Lane lane) : lane_(lane), nonce_(makeNonce()) {}

SharedFile::~SharedFile() {
  const std::uint32_t ended = 1;
  if (file_) os::writeAt(file_, wire::layout::ended, std::as_bytes(std::span(&ended, 1)));
}

void SharedFile::erase() const {
  if (file_) os::erase(file_, wire::layout::lastReply, wire::layout::fileSize);
  for (const os::Handle& stripe : stripes_) os::erase(stripe, wire::stripe::firstSlot, wire::stripe::fileSize);
}

nlohmann::json SharedFile::share(const Use& use) {
  if (std::exchange(asked_, true)) throw wire::ProtocolError("a session has only one shared file");
  nlohmann::json answer = answerAfter([&] {
    if (lane_ == settings::Lane::port) throw std::runtime_error("PageCL's settings choose the port");
    os::Handle file = os::openOriginPrivateFile(nonce_, wire::layout::fileSize);
    use(file);
    file_ = std::move(file);
  });
  if (!file_) log("no shared file: " + wire::textField(answer, "reason"));
  return answer;
}

nlohmann::json SharedFile::shareStripe(const nlohmann::json& stripe, const Use& use) {
  if (!file_ || !stripe.is_number_unsigned()) throw wire::ProtocolError("a stripe needs a number and the shared file");
  const std::string mark = fmt::format("{}-{}.", nonce_, stripe.get<std::uint64_t>());
  nlohmann::json answer = answerAfter([&] {
    stripes_.push_back(os::openOriginPrivateFile(mark, wire::stripe::fileSize));
    if (stripes_.size() > mostStripesInUse) stripes_.pop_front();
    use(stripes_.back());
  });
  answer["stripe"] = stripe;
  return answer;
}

}  // namespace pagecl::supervisor
