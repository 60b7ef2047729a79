#include "library.h"

#define FOR_EACH_AXIS(function, name, beyond) \
  PRIMITIVE(function##_0, name ".0"); \
  PRIMITIVE(function##_1, name ".1"); \
  PRIMITIVE(function##_2, name ".2"); \
  BUILT_IN size_t function(uint axis) { \
    return axis == 0 ? function##_0() : axis == 1 ? function##_1() : axis == 2 ? function##_2() : beyond; \
  }

FOR_EACH_AXIS(get_local_id, "local", 0)
FOR_EACH_AXIS(get_group_id, "group", 0)
FOR_EACH_AXIS(get_global_offset, "offset", 0)
FOR_EACH_AXIS(get_local_size, "size", 1)
FOR_EACH_AXIS(get_global_size, "global", 1)
FOR_EACH_AXIS(get_num_groups, "groups", 1)

PRIMITIVE(dimensions, "dimensions");
BUILT_IN uint get_work_dim(void) { return dimensions(); }

BUILT_IN size_t get_global_id(uint axis) {
  return get_global_offset(axis) + get_group_id(axis) * get_local_size(axis) + get_local_id(axis);
}

// The optimiser must not copy a barrier, or work-items that wait at the same one would seem to wait at two.
__attribute__((noduplicate)) void suspend(cl_mem_fence_flags flags) __asm__("pagecl.barrier");

BUILT_IN void barrier(cl_mem_fence_flags flags) { suspend(flags); }

// On the CPU one thread runs a whole work-group, so only a fence for other groups has anything to do.
BUILT_IN void mem_fence(cl_mem_fence_flags flags) {
  if (flags & CLK_GLOBAL_MEM_FENCE) __atomic_thread_fence(__ATOMIC_SEQ_CST);
}
BUILT_IN void read_mem_fence(cl_mem_fence_flags flags) { mem_fence(flags); }
BUILT_IN void write_mem_fence(cl_mem_fence_flags flags) { mem_fence(flags); }

// These are OpenCL C 2.0's names for what the functions above can do.
BUILT_IN void work_group_barrier(cl_mem_fence_flags flags) { suspend(flags); }
BUILT_IN size_t get_enqueued_local_size(uint axis) { return get_local_size(axis); }

BUILT_IN size_t get_local_linear_id(void) {
  return (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0);
}

BUILT_IN size_t get_global_linear_id(void) {
  size_t id = 0;
  for (int axis = 2; axis >= 0; axis--) id = id * get_global_size(axis) + get_global_id(axis) - get_global_offset(axis);
  return id;
}

// The first work-item makes the whole of an asynchronous copy at once, and waiting for it is a barrier.
#define COPIES(T, N) \
  BUILT_IN event_t async_work_group_strided_copy(local T##N* to, const global T##N* from, size_t count, size_t stride, \
                                                 event_t event) { \
    if (get_local_linear_id() == 0) \
      for (size_t at = 0; at < count; at++) to[at] = from[at * stride]; \
    return event; \
  } \
  BUILT_IN event_t async_work_group_strided_copy(global T##N* to, const local T##N* from, size_t count, size_t stride, \
                                                 event_t event) { \
    if (get_local_linear_id() == 0) \
      for (size_t at = 0; at < count; at++) to[at * stride] = from[at]; \
    return event; \
  } \
  BUILT_IN event_t async_work_group_copy(T##N* to, const T##N* from, size_t count, event_t event) { \
    if (get_local_linear_id() == 0) \
      for (size_t at = 0; at < count; at++) to[at] = from[at]; \
    return event; \
  } \
  BUILT_IN void prefetch(const T##N* from, size_t count) {}

EACH_TYPE(EACH_WIDTH, COPIES)

BUILT_IN void wait_group_events(int count, event_t* events) { suspend(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE); }
