// Contexts, and the queues and samplers in them.
#pragma once

#include "session/objects/device.hpp"
#include "session/scheduling/backlog.hpp"
#include "session/scheduling/page_locked.hpp"

namespace pagecl::session {

struct Queue;

struct Context final : Object {
  static constexpr cl_int invalid = CL_INVALID_CONTEXT;
  static constexpr std::string_view noun = "a context";

  void requireDevice(const Ref<Device>& device) const;
  /// `name` is the argument that belongs to `other`.
  void requireSame(std::string_view name, const Ref<Context>& other) const;
  Ref<Stream> openStream(const Device& device, cl_command_queue_properties properties);

  /// Makes every later command of this context wait for `event`, as if the host had waited for it.
  void fence(const Stream& source, Handle<cl_event> event);
  /// Holds `stream` back behind the fences that it has not passed yet.
  void applyFences(Stream& stream);

  Handle<cl_context> handle;
  std::vector<Ref<Device>> devices;
  /// The context's own driver queue, on which new memory gets its first contents.
  Ref<Stream> service;
  std::vector<std::weak_ptr<Stream>> streams;
  /// This queue's next wait reports a failed creation in the context, if the page did not ask for that call's result.
  std::weak_ptr<Queue> firstQueue;
  PageLockedPool pageLocked;

 private:
  struct Fence {
    const Stream* source;
    std::uint64_t number;
    Handle<cl_event> event;
  };

  std::vector<Fence> fences_;
  std::uint64_t lastFence_ = 0;
};

struct Queue final : Object {
  static constexpr cl_int invalid = CL_INVALID_COMMAND_QUEUE;
  static constexpr std::string_view noun = "a command queue";

  void onRelease(State& state) override;

  Ref<Context> context;
  Ref<Device> device;
  Ref<Stream> stream;
  /// Whether the page asked for profiling. A metered session has it on regardless.
  bool profiled = false;
  QueueFailures failures;
  /// The last held command that all later ones must wait for: any command of an in-order queue, or a barrier of an
  /// out-of-order one.
  CallNumber heldBarrier = 0;
  /// The held commands of an out-of-order queue. Only a wait for the whole queue must follow them.
  std::vector<CallNumber> heldOutOfOrder;
};

struct Sampler final : Object {
  static constexpr cl_int invalid = CL_INVALID_SAMPLER;
  static constexpr std::string_view noun = "a sampler";

  Ref<Context> context;
  Handle<cl_sampler> handle;
};

}  // namespace pagecl::session
