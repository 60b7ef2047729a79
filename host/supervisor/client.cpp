#include "supervisor/client.hpp"

#include <fmt/core.h>

#include "supervisor/machines/connection.hpp"
#include "supervisor/quota.hpp"
#include "supervisor/worker_process.hpp"
#include "wire/envelope.hpp"

namespace pagecl::supervisor {
namespace {

/// Stands where an origin would. No origin has this form.
constexpr std::string_view commandLine = "command-line";

/// `Peer` is a `WorkerProcess` or a `Connection`.
template <typename Peer>
wire::Packet awaitFrame(Peer& peer, Client::Deadline deadline) {
  for (;; peer.pause()) {
    if (std::chrono::steady_clock::now() > deadline) throw Closed(sessionLost, "the time limit was reached");
    while (auto packet = peer.receive()) {
      if (packet->kind == wire::PacketKind::frame) return std::move(*packet);
    }
  }
}

}  // namespace

Client::Client(const settings::Settings& settings, bool check)
    : quota_(std::make_unique<Quota>(commandLine, commandLine, settings.limits)),
      worker_(std::make_unique<WorkerProcess>(settings, *quota_, check)) {}

Client::Client(const settings::Machine& machine) {
  // The far end takes only web origins, and no site can have this one.
  const std::string origin = "https://command-line.pagecl.invalid";
  connection_ = std::make_unique<Connection>(machine, Orders{origin, origin});
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(machine.timeoutSeconds);
  while (connection_->state() != Connection::State::ready) {
    if (connection_->state() == Connection::State::queued && std::chrono::steady_clock::now() > deadline)
      throw StillQueued();
    connection_->pause();
    connection_->receive();
  }
}

Client::~Client() = default;

const std::vector<std::string>& Client::driverFaults() const {
  return worker_ ? worker_->driverFaults() : connection_->driverFaults();
}

void Client::post(nlohmann::json frame, std::string_view data) {
  frame["seq"] = seq_ + 1;
  const std::string text = wire::serialise(frame);
  if (text.size() > wire::maxRequestText || data.size() > wire::maxData) {
    throw std::length_error("a frame holds at most 256 KiB of calls and 512 KiB of data");
  }
  ++seq_;
  if (worker_) {
    worker_->send(wire::encodePacket(wire::PacketKind::frame, text, wire::bytesOf(data)));
  } else {
    connection_->send(wire::PacketKind::frame, text, wire::bytesOf(data));
  }
}

void Client::receive(Reply& reply) {
  std::string pieces;
  do {
    const wire::Packet packet = worker_ ? awaitFrame(*worker_, deadline_) : awaitFrame(*connection_, deadline_);
    reply.data = wire::textOf(packet.data.view);
    reply.body = wire::parseObject(packet.text);
    if (reply.body.contains("notice")) (reply.body["notice"] == "check" ? reply.reports : reply.printed) += reply.data;
    if (reply.body.contains("piece")) pieces += reply.data;
  } while (!reply.body.contains("seq"));
  if (wire::flagField(reply.body, "pieces")) reply.body = wire::parseObject(pieces);
  reply.body.erase("room");
}

Reply Client::send(const nlohmann::json& calls, std::string_view data) {
  using nlohmann::json;
  if (!calls.is_array() || calls.empty()) throw std::invalid_argument("\"calls\" must be a list of at least one call");
  Reply reply;
  json refusal;
  for (std::size_t index = 0; index + 1 < calls.size(); ++index) {
    // A call that waits is answered late. A refusal comes at once, and so ahead of the acknowledgement.
    post({{"calls", json::array({calls[index]})}, {"ask", true}, {"quiet", true}}, data);
    post({{"calls", json::array()}, {"ack", true}});
    do {
      receive(reply);
      if (!refusal.is_null() || reply.body["seq"] != seq_ - 1 || !reply.body.contains("error")) continue;
      refusal = reply.body;
      json& message = refusal["error"]["message"];
      message = fmt::format("an earlier {} failed: {}", calls[index][0].get<std::string>(), message.get<std::string>());
    } while (reply.body["seq"] != seq_);
  }
  if (refusal.is_null()) {
    post({{"calls", json::array({calls.back()})}, {"ask", true}}, data);
    do receive(reply);
    while (reply.body["seq"] != seq_);
  } else {
    reply.body = std::move(refusal);
  }
  if (const json cause = reply.body.value("/error/cause"_json_pointer, json()); !cause.is_null()) {
    post({{"calls", json::array({{"told", cause}})}});
  }
  return reply;
}

nlohmann::json Client::call(const nlohmann::json& call, std::string_view data) {
  nlohmann::json body = send(nlohmann::json::array({call}), data).body;
  if (body.contains("error")) throw std::runtime_error(body["error"].value("message", "the call failed"));
  return std::move(body["value"]);
}

}  // namespace pagecl::supervisor
