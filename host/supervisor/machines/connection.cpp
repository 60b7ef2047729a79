#include "supervisor/machines/connection.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>
#include <thread>

#include "supervisor/log.hpp"
#include "supervisor/machines/command.hpp"
#include "supervisor/machines/diagnosis.hpp"
#include "supervisor/machines/listing.hpp"
#include "supervisor/release.hpp"
#include "wire/envelope.hpp"

namespace pagecl::supervisor {
namespace {

constexpr std::size_t longestGreeting = 64;
constexpr std::size_t mostPrintedKept = 16 << 10;
constexpr std::size_t longestFarReason = 1500;

/// The name in a far end's `closed`, if that is one that a page may get before `ready`.
const char* knownName(std::string_view given) {
  for (const char* name : {unconfined, overLimit, noChecker}) {
    if (given == name) return name;
  }
  return sessionLost;
}

}  // namespace

Connection::Connection(settings::Machine machine, Orders orders)
    : machine_(std::move(machine)), orders_(std::move(orders)) {
  const Prepared prepared = prepareCommand(machine_);
  if (mentionsSrun(machine_.command) && !prepared.hasWatcher) {
    state_ = State::queued;
    heard_.reset();
  }
  try {
    command_ = std::make_unique<os::Command>(prepared.words);
  } catch (const std::system_error& error) {
    log(fmt::format("{}: {}", machine_.name, error.what()));
    fail("has a command whose program this computer cannot start. Install it, or give its full path.");
  }
}

void Connection::send(wire::PacketKind kind, std::string_view text, std::span<const std::byte> data) {
  if (!link_ || state_ != State::ready) throw wire::ProtocolError("a frame came before the session was ready");
  link_->send(kind, text, data);
}

std::optional<wire::Packet> Connection::receive() try {
  if (!link_) readGreeting();
  if (!link_) return std::nullopt;
  auto packet = link_->receive(wire::maxReplyText);
  if (link_->ended()) {
    const auto status = awaitExit();
    throw diagnoseJob(machine_.name, printed_)
        .value_or(diagnoseEnd(machine_.name, mentionsSrun(machine_.command), status));
  }
  if (!packet) return std::nullopt;
  if (packet->kind == wire::PacketKind::closed) {
    const std::string_view name = state_ == State::ready ? "" : wire::textOf(packet->data.view);
    end({knownName(name),
         fmt::format("On the machine \"{}\": {}", machine_.name, packet->text.substr(0, longestFarReason))});
  }
  if (state_ == State::ready && (wire::isFrame(packet->kind) || packet->kind == wire::PacketKind::status))
    return packet;
  if (state_ == State::ready || packet->kind != wire::PacketKind::ready) {
    throw wire::ProtocolError("a packet is out of place");
  }
  takeReady(*packet);
  return std::nullopt;
} catch (const wire::ProtocolError& error) {
  fail(
      fmt::format("broke the protocol: {}. Check that its command starts one task, and that nothing else prints on "
                  "its standard output.",
                  error.what()));
}

void Connection::readGreeting() {
  // Packets follow the line directly, so it is read a byte at a time.
  for (std::array<std::byte, 1> letter{}; !greeting_.ends_with('\n');) {
    const auto count = command_->output().read(letter);
    if (!count) {
      const auto status = awaitExit();
      throw diagnoseStart(machine_.name, printed_, status);
    }
    if (*count == 0) return;
    greeting_ += static_cast<char>(letter[0]);
    if (greetingStart.starts_with(greeting_.substr(0, greetingStart.size())) && greeting_.size() < longestGreeting)
      continue;
    std::array<std::byte, 200> rest{};
    greeting_ += wire::textOf(std::span(rest).first(command_->output().read(rest).value_or(0)));
    log(fmt::format("{} printed on standard output: {}", machine_.name, greeting_));
    fail(
        "prints other text ahead of PageCL's, such as a login banner. Make its shell's start-up files, such as "
        "~/.bashrc, print only in interactive shells; `pagecl doctor` shows the text.");
  }
  if (greeting_.ends_with("\r\n")) {
    fail("is reached through a terminal, which changes bytes. Give ssh the option -T, and take --pty from srun.");
  }
  int version = 0;
  std::string release;
  std::istringstream(greeting_.substr(greetingStart.size())) >> version >> release;
  if (version != protocolVersion) {
    fail(fmt::format("has PageCL {}, and this computer has PageCL {}. Update PageCL {}.", release, PAGECL_VERSION,
                     version < protocolVersion ? "there" : "here"),
         versionMismatch);
  }
  state_ = State::connecting;
  heard_ = Link::Clock::now();
  printed_.clear();
  link_.emplace(command_->output(), command_->input())
      .send(wire::PacketKind::start, wire::serialise({{"origin", orders_.origin},
                                                      {"top", orders_.top},
                                                      {"check", orders_.check},
                                                      {"cpuAsGpu", orders_.cpuAsGpu},
                                                      {"timeoutSeconds", machine_.timeoutSeconds}}));
}

void Connection::takeReady(const wire::Packet& packet) {
  std::istringstream faults(packet.text);
  for (std::string fault; std::getline(faults, fault) && driverFaults_.size() < 16;) driverFaults_.push_back(fault);
  if (!orders_.check) rememberDevices(machine_, wire::textOf(packet.data.view));
  state_ = State::ready;
}

Connection::Interests Connection::interests(bool read) const {
  const auto [input, output] = link_ ? link_->interests(read) : Link::Interests{{{&command_->output(), true}, {}}};
  return {input, output, {errorsEnded_ ? nullptr : &command_->errors(), true}};
}

void Connection::attend(const Interests& happened) {
  const auto& [input, output, errors] = happened;
  if (link_) link_->attend({input, output});
  if (errors.readable || errors.closed) readErrors();
  if (isLoading() || (!input.readable && !input.closed)) checkSilence();
}

void Connection::pause() {
  Interests happened = interests(true);
  os::wait(happened, linkRounds);
  attend(happened);
}

bool Connection::readErrors() {
  std::array<std::byte, 16 << 10> block;
  const auto count = command_->errors().read(block);
  errorsEnded_ = !count;
  line_ += wire::textOf(std::span(block).first(count.value_or(0)));
  if (!line_.empty() && (errorsEnded_ || line_.size() > mostPrintedKept)) line_ += '\n';
  for (std::size_t end = 0; (end = line_.find('\n')) != line_.npos; line_.erase(0, end + 1)) {
    const std::string line = line_.substr(0, end);
    const bool isWatcher = line.find(watcherLine) != line.npos;
    if (!link_ && isWatcher) {
      state_ = State::queued;
      heard_ = Link::Clock::now();
    } else if (!link_ && state_ != State::queued && line.find("queued and waiting for resources") != line.npos) {
      state_ = State::queued;
      heard_.reset();
    }
    if (line.empty() || line == watcherLine) continue;
    printed_ += line + '\n';
    if (logAllowance_ > 0) log(fmt::format("{} printed: {}", machine_.name, line));
    logAllowance_ -= std::min(logAllowance_, line.size() + 64);
  }
  printed_.erase(0, printed_.size() - std::min(printed_.size(), mostPrintedKept));
  return count.value_or(0) > 0;
}

void Connection::checkSilence() const {
  std::chrono::seconds limit(machine_.timeoutSeconds);
  if (isLoading()) limit = std::max(limit, leastFarLoadTime);
  const auto now = Link::Clock::now();
  if ((link_ && !isLoading() ? link_->silence() : now - heard_.value_or(now)) < limit) return;
  if (isLoading())
    fail(fmt::format("has not loaded its drivers within {} s. Run `pagecl doctor` there.", limit.count()));
  if (state_ == State::connecting) {
    fail(
        fmt::format("has not answered within {} s. Check your network and your VPN, or give it longer with "
                    "`pagecl machine add --timeout`.",
                    limit.count()));
  }
  fail(fmt::format(
      "has been silent for {} s, so the link is taken for dead. Check your network, and open a new session.",
      limit.count()));
}

std::optional<int> Connection::awaitExit() {
  // The cause is often the last thing that the command prints.
  command_->closeInput();
  const auto deadline = Link::Clock::now() + std::chrono::seconds(3);
  while (Link::Clock::now() < deadline) {
    const auto exit = command_->exit();
    command_->output().drain();
    if (!errorsEnded_ && readErrors()) continue;
    if (exit) return exit->code;
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return std::nullopt;
}

void Connection::end(const Closed& otherwise) {
  // Slurm ends every process of a job, so the far end may first report the death of its worker.
  awaitExit();
  throw diagnoseJob(machine_.name, printed_).value_or(otherwise);
}

void Connection::fail(std::string_view rest, const char* name) const { throw machineError(machine_.name, rest, name); }

}  // namespace pagecl::supervisor
