// The OpenCL session manager: frames in, frames out. It knows no operating system, thread or file, and never
// waits for a device or a compiler. `Output` and `Builder` are all that it asks of its surroundings.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "session/builds/builder.hpp"
#include "session/limits.hpp"
#include "wire/frame.hpp"

namespace pagecl::session {

/// Where a session's replies go.
class Output {
 public:
  virtual ~Output() = default;
  /// Room for a reply's data. A lane can hand out memory that the page reads directly, which saves a copy.
  virtual wire::Bytes allocate(wire::Lane lane, std::size_t size) = 0;
  /// Takes a reply without blocking. Replies on one lane must arrive in this order.
  virtual void send(wire::Frame frame) = 0;
  /// Asks for `Session::poll` to be called soon after a driver's command ends.
  virtual void wakeAfter(cl_event /*command*/) {}
  /// Copies a transfer's part to or from page-locked memory.
  virtual void copy(std::byte* to, std::span<const std::byte> from) { std::ranges::copy(from, to); }
  /// The memory of a stripe's slot. Throws `wire::ProtocolError` if there is no such slot.
  virtual wire::Bytes slot(std::uint64_t /*number*/) { throw wire::ProtocolError("the session has no stripes"); }
  virtual void dropStripes(std::uint64_t /*below*/) {}
};

struct Options {
  Limits limits{};
  /// The user's setting that gives the CPU to a page that asks only for a GPU.
  bool cpuAsGpu = false;
  /// Kept at 1 while a kernel may be running, for the supervisor to read after a crash. It can be null.
  std::byte* kernelRunning = nullptr;
  /// The user's setting that accepts barriers on a driver that miscompiles them.
  bool unsafeBarriers = false;
  /// The kinds of device whose drivers copy straight from the lanes. The others are reached over a bus, so they get
  /// page-locked memory, and a second queue that spares launches the cost of profiling.
  cl_device_type directTypes = CL_DEVICE_TYPE_CPU;
  /// The devices are those of PageCL's own driver, in the browser.
  bool builtIn = false;
  /// That driver's command for the call `draw`.
  cl_int (*draw)(cl_command_queue, cl_mem, std::size_t offset, const char* picture, cl_uint, const cl_event*,
                 cl_event*) = nullptr;
};

struct Status {
  /// Names of the devices that have a live context.
  std::vector<std::string> devices;
  std::uint64_t memoryBytes = 0;
  bool computing = false;

  bool operator==(const Status&) const = default;
};

struct State;

class Session {
 public:
  /// Loads no driver; the first call that needs one does. `output` and `builder` must outlive the session.
  Session(Output& output, Builder& builder, Options options);
  ~Session();
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  /// Takes effect from the next call. No limit may be lower than before, since replies have promised room.
  void raiseLimits(const Limits& limits);
  /// False while the lane's last frame waits for its turn, or the device is far behind. Leave the lane unread then.
  [[nodiscard]] bool accepts(wire::Lane lane) const;
  /// Runs a frame's calls when its turn comes, and holds its data until the driver has copied it.
  /// Throws `wire::ProtocolError`, as does `poll`.
  void receive(wire::Frame frame);
  /// Completes what has become ready. Returns whether anything did.
  bool poll();
  /// Whether `poll` has work ahead.
  [[nodiscard]] bool busy() const;
  /// Whether `Output::wakeAfter` will announce the end of each command. If not, `poll` must be called often.
  [[nodiscard]] bool wakesPromptly() const;
  /// How long the oldest wait for a device or a compiler has lasted, not counting waits for the page's user events.
  [[nodiscard]] std::chrono::steady_clock::duration longestWait() const;
  [[nodiscard]] Status status();

 private:
  std::unique_ptr<State> state_;
};

}  // namespace pagecl::session
