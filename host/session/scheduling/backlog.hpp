// The commands that drivers have been given and have not finished, and what must outlive them. Only some commands have
// an event, and each event also stands for the commands without one that come before it.
#pragma once

#include <deque>
#include <functional>
#include <set>

#include "session/objects/objects.hpp"

namespace pagecl::session {

struct Event;
class Output;

enum class Work { other, kernel, copy };

/// Nanoseconds of device time.
struct Meter {
  cl_ulong kernel = 0;
  cl_ulong copy = 0;
};

struct Tracked {
  Handle<cl_event> done;
  /// Memory that the driver may touch until the command is done.
  std::shared_ptr<void> keep;
  /// How many bytes of `keep` are the page's data.
  std::size_t heldBytes = 0;
  /// How many bytes of `keep` are device memory that the page has released.
  std::size_t releasedBytes = 0;
  Work metered = Work::other;
  std::weak_ptr<Event> event;
  std::size_t commands = 0;
  bool wakes = false;
};

/// A driver's queue.
struct Stream {
  /// The value that `retired` will have when every tracked command is done.
  [[nodiscard]] std::uint64_t end() const { return retired + tracked.size(); }

  /// Switches `handle` to the profiling queue if the next command needs it, and back once no command has for a while.
  void chooseQueue(bool needsProfiling);
  /// As `clEnqueueBarrierWithWaitList`.
  cl_int enqueueBarrier(cl_uint count, const cl_event* waitList, cl_event* event) const;

  Handle<cl_command_queue> handle;
  /// Profiling slows each launch on a GPU, so there a profiled stream has a second queue without it.
  Handle<cl_command_queue> otherQueue;
  /// How many more commands go to the queue with profiling, even if none of them needs it.
  int profiledFor = 0;
  bool outOfOrder = false;
  bool onCpu = false;
  /// The driver's callbacks come soon enough to wake the session.
  bool callsBack = false;
  std::uint64_t lastFence = 0;

  std::deque<Tracked> tracked;
  std::size_t untracked = 0;
  /// How many entries have left `tracked`.
  std::uint64_t retired = 0;
  bool needsFlush = false;
  /// The status of a command that has failed on the device, until a wait turns it into `fault`.
  cl_int faultStatus = CL_SUCCESS;
  Ref<Failure> fault;

  int meterUsers = 0;
  Meter meter;
  /// Callbacks, each of which runs when `retired` reaches the number beside it.
  std::deque<std::pair<std::uint64_t, std::function<void()>>> observers;

  /// The first and the latest command of the transfer in progress.
  Handle<cl_event> transferStart;
  Handle<cl_event> transferLatest;
};

/// A profiling counter, or 0 if the driver has none for this command.
cl_ulong timeOf(const Handle<cl_event>& event, cl_profiling_info name);

class Backlog {
 public:
  /// The session stops taking calls while the drivers hold `window` commands.
  explicit Backlog(std::size_t window) : window_(window) {}

  /// Whether the next command must have an event, to keep the count of finished ones fresh.
  [[nodiscard]] bool wantsEvent(const Stream& stream) const;
  /// Counts a command that has been enqueued. `command.done` may be null.
  void add(const Ref<Stream>& stream, Tracked command);
  /// Makes the last entry of `stream->tracked` stand for all of its commands. Returns the value that `retired` will
  /// have when they are done.
  std::uint64_t checkpoint(const Ref<Stream>& stream);
  /// Makes a checkpoint wherever commands have no event, so that `idle` is false for as long as they run.
  void trackAll();
  void keepUntilIdle(const Ref<Stream>& stream, std::shared_ptr<void> memory, std::size_t bytes);

  void flush();
  /// Frees the memory that finished commands held. Returns whether any command has finished.
  bool retire();
  /// Blocks until the drivers have let go of everything.
  void drain();

  [[nodiscard]] bool idle() const { return active_.empty(); }
  /// Whether a command is known to be unfinished, or has no event to tell by.
  [[nodiscard]] bool mayBeRunning() const { return commands_ > 0 || untracked_ > 0; }
  [[nodiscard]] bool isFull() const { return commands_ >= window_; }
  [[nodiscard]] std::size_t heldBytes() const { return heldBytes_; }
  [[nodiscard]] std::size_t releasedBytes() const { return releasedBytes_; }
  [[nodiscard]] const Meter& meter() const { return meter_; }
  /// Has CPU drivers wake the session when the oldest and the newest command of each stream end. GPU drivers are only
  /// polled: NVIDIA's callbacks come later than a poll does, and keep a core spinning.
  void requestWakeUps(Output& output);
  [[nodiscard]] bool wakesPromptly() const;

 private:
  void retireFront(Stream& stream, cl_int status);

  /// The streams that have tracked commands or need a flush.
  std::vector<Ref<Stream>> active_;
  /// The streams that have had a command without an event since the last `trackAll`.
  std::set<std::weak_ptr<Stream>, std::owner_less<>> unmarked_;
  std::size_t window_;
  std::size_t commands_ = 0;
  std::size_t untracked_ = 0;
  std::size_t heldBytes_ = 0;
  std::size_t releasedBytes_ = 0;
  Meter meter_;
};

}  // namespace pagecl::session
