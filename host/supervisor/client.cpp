#include "supervisor/client.hpp"

#include "supervisor/quota.hpp"
#include "supervisor/worker_process.hpp"
#include "wire/envelope.hpp"

namespace pagecl::supervisor {
namespace {

/// Stands where an origin would. No origin has this form.
constexpr std::string_view commandLine = "command-line";

wire::Packet awaitFrame(WorkerProcess& worker, Client::Deadline deadline) {
  for (;; worker.pause()) {
    if (std::chrono::steady_clock::now() > deadline) throw Closed(sessionLost, "the time limit was reached");
    while (auto packet = worker.receive()) {
      if (packet->kind == wire::PacketKind::frame) return std::move(*packet);
    }
  }
}

}  // namespace

struct Client::Parts {
  Parts(const settings::Settings& settings, bool check)
      : quota(commandLine, commandLine, settings.limits), worker(settings, quota, check) {}

  Quota quota;
  WorkerProcess worker;
};

Client::Client(const settings::Settings& settings, bool check) : parts_(std::make_unique<Parts>(settings, check)) {}

Client::~Client() = default;

const std::vector<std::string>& Client::driverFaults() const { return parts_->worker.driverFaults(); }

Reply Client::send(const nlohmann::json& calls, std::string_view data) {
  const std::string text = wire::serialise({{"seq", seq_ + 1}, {"calls", calls}, {"ask", true}});
  if (text.size() > wire::maxRequestText || data.size() > wire::maxData) {
    throw std::length_error("a frame holds at most 256 KiB of calls and 512 KiB of data");
  }
  ++seq_;
  parts_->worker.send(wire::encodePacket(wire::PacketKind::frame, text, wire::bytesOf(data)));

  Reply reply;
  std::string pieces;
  for (;;) {
    const wire::Packet packet = awaitFrame(parts_->worker, deadline_);
    const std::string_view content = wire::textOf(packet.data.view);
    reply.body = wire::parseObject(packet.text);
    if (reply.body.contains("notice")) {
      (reply.body["notice"] == "check" ? reply.reports : reply.printed) += content;
    } else if (reply.body.contains("piece")) {
      pieces += content;
    } else {
      if (wire::flagField(reply.body, "pieces")) reply.body = wire::parseObject(pieces);
      reply.data = content;
      return reply;
    }
  }
}

nlohmann::json Client::call(const nlohmann::json& call, std::string_view data) {
  nlohmann::json body = send(nlohmann::json::array({call}), data).body;
  if (body.contains("error")) throw std::runtime_error(body["error"].value("message", "the call failed"));
  return std::move(body["value"]);
}

}  // namespace pagecl::supervisor
