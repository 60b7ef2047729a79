#include "session/objects/context.hpp"

#include <algorithm>

#include "session/state.hpp"

namespace pagecl::session {

void Context::requireDevice(const Ref<Device>& device) const {
  if (std::ranges::find(devices, device) == devices.end()) {
    fail(CL_INVALID_DEVICE, "{} is not one of the context's devices", device->name);
  }
}

void Context::requireSame(std::string_view name, const Ref<Context>& other) const {
  if (other.get() != this) fail(CL_INVALID_CONTEXT, "{} belongs to another context", name);
}

Ref<Stream> Context::openStream(const Device& device, cl_command_queue_properties properties) {
  auto stream = std::make_shared<Stream>();
  stream->handle =
      opencl::create("create the queue", clCreateCommandQueue, handle.get(), device.handle.get(), properties);
  stream->outOfOrder = (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0;
  stream->onCpu = (device.type & CL_DEVICE_TYPE_CPU) != 0;
  // Oclgrind runs commands inside `clFlush`.
  stream->callsBack = stream->onCpu && device.platform->name != "Oclgrind";
  std::erase_if(streams, [](const auto& other) { return other.expired(); });
  streams.push_back(stream);
  return stream;
}

void Context::fence(const Stream& source, Handle<cl_event> event) {
  // A stream's later fence covers its earlier ones.
  std::erase_if(fences_, [&](const Fence& old) { return old.source == &source; });
  fences_.push_back({&source, ++lastFence_, std::move(event)});
}

void Context::applyFences(Stream& stream) {
  if (stream.lastFence == lastFence_) return;
  std::vector<cl_event> events;
  std::erase_if(fences_, [&](const Fence& fence) {
    if (fence.number <= stream.lastFence || (fence.source == &stream && !stream.outOfOrder)) return false;
    if (opencl::statusOf(fence.event) <= CL_COMPLETE) return true;
    events.push_back(fence.event.get());
    return false;
  });
  if (!events.empty()) {
    check(stream.enqueueBarrier(static_cast<cl_uint>(events.size()), events.data(), nullptr), "order the queue");
  }
  stream.lastFence = lastFence_;
}

void Queue::onRelease(State& state) { state.backlog.checkpoint(stream); }

}  // namespace pagecl::session
