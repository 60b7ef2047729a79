// Callbacks, user events and threads.
#include "check.h"

#ifdef __EMSCRIPTEN_PTHREADS__
#include <pthread.h>
#endif

static void note_status(cl_event event, cl_int reached, void* result) {
  EQUAL(INFO(cl_context, clGetEventInfo, event, CL_EVENT_CONTEXT), context);
  *(atomic_int*)result = reached;
}

CHECK(a_callback_fires_while_the_program_sleeps) {
  int value = 0;
  cl_mem buffer = ints(1, (int[]){5});
  cl_event done;
  atomic_int result = 1;
  scale(queue, program, buffer, 1, 3);
  OK(clEnqueueReadBuffer(queue, buffer, CL_FALSE, 0, sizeof value, &value, 0, NULL, &done));
  OK(clSetEventCallback(done, CL_COMPLETE, note_status, &result));
  OK(clReleaseEvent(done));
  OK(clFlush(queue));
  while (result == 1) usleep(1000);
  EQUAL(result, CL_COMPLETE);
  EQUAL(value, 15);
  OK(clReleaseMemObject(buffer));
}

static void open_gate(cl_event unused, cl_int reached, void* gate) { OK(clSetUserEventStatus(gate, reached)); }

CHECK(a_callback_opens_the_way_for_each_kind_of_wait) {
  cl_command_queue other = clCreateCommandQueue(context, device, 0, &status);
  cl_mem buffer = ints(1, (int[]){5});
  cl_mem busy = clCreateBuffer(context, 0, 16 << 20, NULL, &status);
  for (int kind = 0; kind < 3; kind++) {
    cl_event gate = clCreateUserEvent(context, &status), done;
    OK(clEnqueueBarrierWithWaitList(queue, 1, &gate, NULL));
    scale(other, program, busy, 4 << 20, 3);
    OK(clEnqueueMarker(other, &done));
    OK(clSetEventCallback(done, CL_COMPLETE, open_gate, gate));
    OK(clFlush(other));
    if (kind == 0) OK(clFinish(queue));
    if (kind == 1) OK(clWaitForEvents(1, &gate));
    if (kind == 2) EQUAL(int_at(buffer, 0), 5);
    OK(clReleaseEvent(done));
    OK(clReleaseEvent(gate));
  }
  OK(clReleaseMemObject(busy));
  OK(clReleaseMemObject(buffer));
  OK(clReleaseCommandQueue(other));
}

// PoCL 3.1 aborts if it is shown this.
CHECK(pagecl_survives_a_failed_user_event_ahead_of_a_fill_and_a_marker) {
  for (int round = 0; round < 20; round++) {
    cl_mem buffer = ints(1, (int[]){5});
    cl_event gate = clCreateUserEvent(context, &status), filled;
    atomic_int result = 1;
    OK(clEnqueueFillBuffer(queue, buffer, &round, sizeof round, 0, sizeof round, 1, &gate, &filled));
    OK(clEnqueueMarkerWithWaitList(queue, 1, &filled, NULL));
    OK(clSetEventCallback(filled, CL_COMPLETE, note_status, &result));
    OK(clSetUserEventStatus(gate, CL_INVALID_VALUE));
    EQUAL(clFinish(queue), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
    while (result == 1) usleep(1000);
    EQUAL(result, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
    EQUAL(int_at(buffer, 0), 5);
    OK(clReleaseEvent(filled));
    OK(clReleaseEvent(gate));
    OK(clReleaseMemObject(buffer));
  }
}

#ifdef __EMSCRIPTEN_PTHREADS__
static void* double_ten_times(void* buffer) {
  for (int round = 0; round < 10; round++) scale(queue, program, buffer, 1, 2);
  OK(clFinish(queue));
  return NULL;
}

CHECK(threads_share_objects_and_wait_behind_a_user_event) {
  cl_mem buffer = ints(1, (int[]){1});
  cl_event gate = clCreateUserEvent(context, &status);
  OK(clEnqueueBarrierWithWaitList(queue, 1, &gate, NULL));
  pthread_t threads[3];
  for (int at = 0; at < 3; at++) pthread_create(&threads[at], NULL, double_ten_times, buffer);
  usleep(300000);
  OK(clSetUserEventStatus(gate, CL_COMPLETE));
  for (int at = 0; at < 3; at++) pthread_join(threads[at], NULL);
  EQUAL(int_at(buffer, 0), 1 << 30);
  OK(clReleaseEvent(gate));
  OK(clReleaseMemObject(buffer));
}
#endif
