// Mapping, host pointers and a heap that grows.
#include "check.h"

CHECK(a_mapping_is_written_back) {
  cl_mem buffer = ints(4, (int[]){1, 2, 3, 4});
  cl_event event;
  int* mapped = clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 4, 8, 0, NULL, &event, &status);
  EQUAL(INFO(cl_uint, clGetEventInfo, event, CL_EVENT_COMMAND_TYPE), CL_COMMAND_MAP_BUFFER);
  EQUAL(INFO(cl_uint, clGetMemObjectInfo, buffer, CL_MEM_MAP_COUNT), 1);
  mapped[1] += 10 * mapped[0];
  EQUAL(clEnqueueUnmapMemObject(queue, buffer, mapped + 1, 0, NULL, NULL), CL_INVALID_VALUE);
  OK(clEnqueueUnmapMemObject(queue, buffer, mapped, 0, NULL, NULL));
  EQUAL(int_at(buffer, 2), 23);
  EQUAL(clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_READ, 8, 12, 0, NULL, NULL, &status), NULL);
  EQUAL(status, CL_INVALID_VALUE);
  OK(clReleaseEvent(event));
  OK(clReleaseMemObject(buffer));
}

CHECK(a_mapping_that_is_unmapped_before_it_lands_harms_nothing) {
  cl_mem buffer = ints(4, (int[]){1, 2, 3, 4});
  cl_event gate = clCreateUserEvent(context, &status);
  void* mapped = clEnqueueMapBuffer(queue, buffer, CL_FALSE, CL_MAP_WRITE, 0, 16, 1, &gate, NULL, &status);
  OK(clEnqueueUnmapMemObject(queue, buffer, mapped, 0, NULL, NULL));
  int* other = memset(aligned_alloc(128, 128), 0, 128);
  OK(clSetUserEventStatus(gate, CL_COMPLETE));
  EQUAL(int_at(buffer, 3), 4);
  EQUAL(other[3], 0);
  free(other);
  OK(clReleaseEvent(gate));
  OK(clReleaseMemObject(buffer));
}

CHECK(a_host_pointer_is_where_mappings_land) {
  static int host[512] = {[256] = 7};
  cl_mem buffer = clCreateBuffer(context, CL_MEM_USE_HOST_PTR | CL_MEM_READ_WRITE, sizeof host, host, &status);
  cl_mem half = clCreateSubBuffer(buffer, 0, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){1024, 1024}, &status);
  EQUAL(INFO(cl_bitfield, clGetMemObjectInfo, half, CL_MEM_FLAGS), CL_MEM_USE_HOST_PTR | CL_MEM_READ_WRITE);
  EQUAL(INFO(void*, clGetMemObjectInfo, half, CL_MEM_HOST_PTR), host + 256);
  scale(queue, program, half, 256, 3);
  EQUAL(clEnqueueMapBuffer(queue, half, CL_TRUE, CL_MAP_READ, 0, 4, 0, NULL, NULL, &status), host + 256);
  EQUAL(host[256], 21);
  OK(clEnqueueUnmapMemObject(queue, half, host + 256, 0, NULL, NULL));
  OK(clReleaseMemObject(buffer));
  OK(clReleaseMemObject(half));
  EQUAL(clCreateBuffer(context, CL_MEM_USE_HOST_PTR, 4, NULL, &status), NULL);
  EQUAL(status, CL_INVALID_HOST_PTR);
}

CHECK(an_image_at_a_host_pointer_keeps_its_pitch) {
  static cl_int4 host[3][8];
  const cl_image_format format = {CL_RGBA, CL_SIGNED_INT32};
  cl_mem image = clCreateImage2D(context, CL_MEM_USE_HOST_PTR, &format, 4, 3, sizeof host[0], host, &status);
  const size_t origin[] = {1, 1, 0}, region[] = {2, 2, 1};
  size_t pitch = 0;
  OK(clEnqueueFillImage(queue, image, (cl_int[]){-1, 2, 3, 4}, origin, region, 0, NULL, NULL));
  void* mapped =
      clEnqueueMapImage(queue, image, CL_TRUE, CL_MAP_WRITE, origin, region, &pitch, NULL, 0, NULL, NULL, &status);
  EQUAL(mapped, &host[1][1]);
  EQUAL(pitch, sizeof host[0]);
  EQUAL(host[2][2].s[0], -1);
  host[2][1].s[3] = 40;
  OK(clEnqueueUnmapMemObject(queue, image, mapped, 0, NULL, NULL));
  cl_int4 packed[2][2];
  OK(clEnqueueReadImage(queue, image, CL_TRUE, origin, region, 0, 0, packed, 0, NULL, NULL));
  EQUAL(packed[1][0].s[3], 40);
  OK(clReleaseMemObject(image));
}

// Only the pages that are touched take memory.
CHECK(the_heap_grows_during_a_read_and_passes_2_gib) {
  enum { COUNT = 3 << 20 };
  const size_t gap = sizeof(size_t) == 8 ? 4200 : 2100;
  int* low = malloc(COUNT * sizeof(int));
  for (int at = 0; at < COUNT; at++) low[at] = at;
  cl_mem buffer = ints(COUNT, low);
  scale(queue, program, buffer, COUNT, 2);
  cl_event gate = clCreateUserEvent(context, &status);
  OK(clEnqueueReadBuffer(queue, buffer, CL_FALSE, 0, COUNT * sizeof(int), low, 1, &gate, NULL));
  char* fillers[4];
  for (int at = 0; at < 4; at++) fillers[at] = malloc(gap / 3 << 20);
  int* high = (int*)fillers[3];
  EQUAL((uintptr_t)high >> 20 >= gap, 1);
  OK(clSetUserEventStatus(gate, CL_COMPLETE));
  OK(clFinish(queue));
  EQUAL(low[COUNT - 1], 2 * (COUNT - 1));

  memcpy(high, low, COUNT * sizeof(int));
  cl_mem there = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, COUNT * sizeof(int), high, &status);
  scale(queue, program, there, COUNT, 2);
  EQUAL(clEnqueueMapBuffer(queue, there, CL_TRUE, CL_MAP_READ, 0, COUNT * sizeof(int), 0, NULL, NULL, &status), high);
  int wrong = 0;
  for (int at = 0; at < COUNT; at++) wrong += high[at] != 4 * at;
  EQUAL(wrong, 0);
  OK(clEnqueueUnmapMemObject(queue, there, high, 0, NULL, NULL));
  int* block = clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_READ, 0, COUNT * sizeof(int), 0, NULL, NULL, &status);
  EQUAL(block[COUNT - 1], 2 * (COUNT - 1));
  OK(clEnqueueUnmapMemObject(queue, buffer, block, 0, NULL, NULL));
  OK(clFinish(queue));
  OK(clReleaseMemObject(there));
  OK(clReleaseMemObject(buffer));
  OK(clReleaseEvent(gate));
  for (int at = 0; at < 4; at++) free(fillers[at]);
  free(low);
}

CHECK(a_buffer_over_the_reported_limit_is_refused) {
  const cl_ulong limit = INFO(cl_ulong, clGetDeviceInfo, device, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
  EQUAL(clCreateBuffer(context, CL_MEM_READ_WRITE, limit + 1, NULL, &status), NULL);
  EQUAL(status, CL_INVALID_BUFFER_SIZE);
}
