// Contexts, queues and events. All queues of a device share one order of commands.
#include "driver/api/objects.hpp"

namespace pagecl::driver {

cl_int enqueue(cl_command_queue queue, cl_event* event, Step step, bool isBrief) {
  const auto progress = event != nullptr ? std::make_shared<Progress>() : nullptr;
  if (event != nullptr) *event = new _cl_event{progress};
  queue->device.scheduler.schedule({std::move(step), progress, progress && queue->isTimed}, isBrief);
  return CL_SUCCESS;
}

}  // namespace pagecl::driver

using namespace pagecl::driver;

cl_context clCreateContext(const cl_context_properties*, cl_uint, const cl_device_id* devices,
                           void (*)(const char*, const void*, size_t, void*), void*, cl_int* status) {
  return created(_cl_context{*devices[0]->device}, status);
}

cl_command_queue clCreateCommandQueue(cl_context context, cl_device_id, cl_command_queue_properties properties,
                                      cl_int* status) {
  return created(_cl_command_queue{context->device, (properties & CL_QUEUE_PROFILING_ENABLE) != 0}, status);
}

cl_int clReleaseContext(cl_context context) { return release(context); }
cl_int clReleaseCommandQueue(cl_command_queue queue) { return release(queue); }
cl_int clReleaseEvent(cl_event event) { return release(event); }
cl_int clFlush(cl_command_queue) { return CL_SUCCESS; }

/// The session calls this only as it ends, and need not wait for the GPU then.
cl_int clFinish(cl_command_queue queue) {
  while (queue->device.scheduler.advance()) {
  }
  return CL_SUCCESS;
}

cl_int clEnqueueMarkerWithWaitList(cl_command_queue queue, cl_uint, const cl_event*, cl_event* event) {
  return enqueue(queue, event, [] { return true; });
}

cl_int clEnqueueBarrierWithWaitList(cl_command_queue queue, cl_uint, const cl_event*, cl_event* event) {
  return clEnqueueMarkerWithWaitList(queue, 0, nullptr, event);
}

cl_int clEnqueueMigrateMemObjects(cl_command_queue queue, cl_uint, const cl_mem*, cl_mem_migration_flags, cl_uint,
                                  const cl_event*, cl_event* event) {
  return clEnqueueMarkerWithWaitList(queue, 0, nullptr, event);
}

cl_int clGetEventInfo(cl_event event, cl_event_info name, size_t size, void* value, size_t* sizeReturned) {
  const Answer answer{size, value, sizeReturned};
  return name == CL_EVENT_COMMAND_EXECUTION_STATUS ? answer.as(event->progress->status) : CL_INVALID_VALUE;
}

cl_int clGetEventProfilingInfo(cl_event event, cl_profiling_info name, size_t size, void* value, size_t* sizeReturned) {
  const Answer answer{size, value, sizeReturned};
  const Progress& progress = *event->progress;
  if (name == CL_PROFILING_COMMAND_END) return answer.as(progress.ended);
  return answer.as(name == CL_PROFILING_COMMAND_START ? progress.started : progress.queued);
}
