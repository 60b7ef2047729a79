// Contexts, queues and events. All queues share one order of commands, so a context and a queue hold nothing.
#include "driver/api/objects.hpp"
#include "driver/driver.hpp"

namespace pagecl::driver {

cl_int enqueue(cl_event* event, Step step, bool isBrief) {
  const auto progress = event != nullptr ? std::make_shared<Progress>() : nullptr;
  if (event != nullptr) *event = new _cl_event{progress};
  schedule(std::move(step), progress, isBrief);
  return CL_SUCCESS;
}

}  // namespace pagecl::driver

using namespace pagecl::driver;

cl_context clCreateContext(const cl_context_properties*, cl_uint, const cl_device_id*,
                           void (*)(const char*, const void*, size_t, void*), void*, cl_int* status) {
  return created(_cl_context{}, status);
}

cl_command_queue clCreateCommandQueue(cl_context, cl_device_id, cl_command_queue_properties, cl_int* status) {
  return created(_cl_command_queue{}, status);
}

cl_int clReleaseContext(cl_context context) { return release(context); }
cl_int clReleaseCommandQueue(cl_command_queue queue) { return release(queue); }
cl_int clReleaseEvent(cl_event event) { return release(event); }
cl_int clFlush(cl_command_queue) { return CL_SUCCESS; }

cl_int clFinish(cl_command_queue) {
  while (advance()) {
  }
  return CL_SUCCESS;
}

cl_int clEnqueueMarkerWithWaitList(cl_command_queue, cl_uint, const cl_event*, cl_event* event) {
  return enqueue(event, [] { return true; });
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
