// Contexts, queues and samplers, and the end of any object.
#include <algorithm>

#include "session/generated/calls.hpp"

namespace pagecl::session::calls {

Outcome release(State& state, const Release& call) {
  state.objects.remove(static_cast<std::int64_t>(call.id))->onRelease(state);
  return {};
}

Outcome createContext(State& state, const CreateContext& call) {
  if (call.devices.empty()) fail(CL_INVALID_VALUE, "devices is empty");
  const Device& first = *call.devices.front();
  auto context = std::make_shared<Context>();
  std::vector<cl_device_id> raws;
  for (const auto& device : call.devices) {
    if (device->platform != first.platform) {
      fail(CL_INVALID_DEVICE, "{} and {} are on different platforms, so they need a context each", first.name,
           device->name);
    }
    if (std::ranges::find(context->devices, device) != context->devices.end()) continue;
    context->devices.push_back(device);
    raws.push_back(device->handle.get());
    state.deviceMemoryBytes = std::min(state.deviceMemoryBytes, device->info<cl_ulong>(CL_DEVICE_GLOBAL_MEM_SIZE));
  }
  const std::array<cl_context_properties, 3> properties{
      CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(first.platform->raw), 0};
  context->handle = opencl::create("create the context", clCreateContext, properties.data(),
                                   static_cast<cl_uint>(raws.size()), raws.data(), nullptr, nullptr);
  context->service = context->openStream(first, state.metered ? CL_QUEUE_PROFILING_ENABLE : 0);
  context->service->meterUsers = state.metered ? 1 : 0;
  if ((first.type & state.options.directTypes) == 0)
    context->pageLocked.open(context->handle, context->openStream(first, 0)->handle);
  std::erase_if(state.contexts, [](const auto& other) { return other.expired(); });
  state.contexts.push_back(context);
  state.objects.add(call.id, std::move(context));
  return {};
}

Outcome createQueue(State& state, const CreateQueue& call) {
  call.context->requireDevice(call.device);
  if (call.properties < 2 * CL_QUEUE_ON_DEVICE_DEFAULT && (call.properties & CL_QUEUE_ON_DEVICE) != 0) {
    fail(refused, "on-device queues escape the session's limit on queued work");
  }
  if ((call.properties & ~cl_bitfield{CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE}) != 0) {
    fail(CL_INVALID_VALUE, "properties {:#x} may ask only for profiling and out-of-order execution", call.properties);
  }
  if ((call.properties & ~call.device->info<cl_command_queue_properties>(CL_DEVICE_QUEUE_PROPERTIES)) != 0) {
    fail(CL_INVALID_QUEUE_PROPERTIES, "{} has no out-of-order queues", call.device->name);
  }
  auto queue = std::make_shared<Queue>();
  queue->context = call.context;
  queue->device = call.device;
  queue->profiled = (call.properties & CL_QUEUE_PROFILING_ENABLE) != 0;
  queue->stream =
      call.context->openStream(*call.device, call.properties | (state.metered ? CL_QUEUE_PROFILING_ENABLE : 0));
  if (queue->profiled && (call.device->type & state.options.directTypes) == 0 && !queue->stream->outOfOrder) {
    queue->stream->otherQueue = std::exchange(queue->stream->handle, call.context->openStream(*call.device, 0)->handle);
  }
  queue->stream->meterUsers = state.metered ? 1 : 0;
  if (call.context->firstQueue.expired()) call.context->firstQueue = queue;
  state.objects.add(call.id, std::move(queue));
  return {};
}

Outcome createSampler(Objects& objects, const CreateSampler& call) {
  if (call.addressing < CL_ADDRESS_NONE || call.addressing > CL_ADDRESS_MIRRORED_REPEAT) {
    fail(CL_INVALID_VALUE, "addressing {:#x} is not one of CL_ADDRESS_...", call.addressing);
  }
  if (call.filter != CL_FILTER_NEAREST && call.filter != CL_FILTER_LINEAR) {
    fail(CL_INVALID_VALUE, "filter {:#x} is not one of CL_FILTER_...", call.filter);
  }
  if (!call.normalized && call.addressing >= CL_ADDRESS_REPEAT) {
    fail(CL_INVALID_VALUE, "repeating needs normalized coordinates");
  }
  auto sampler = std::make_shared<Sampler>();
  sampler->context = call.context;
  sampler->handle = opencl::create("create the sampler", clCreateSampler, call.context->handle.get(),
                                   static_cast<cl_bool>(call.normalized), call.addressing, call.filter);
  objects.add(call.id, std::move(sampler));
  return {};
}

}  // namespace pagecl::session::calls
