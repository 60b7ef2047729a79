// On a CPU, a program may use the array behind CL_MEM_USE_HOST_PTR without mapping it. main.c runs these checks in one
// process, so those that count on a program that has never written directly come first.
#include "check.h"

enum { COUNT = 40000 };

static int* array_of(int value) {
  int* array = aligned_alloc(4096, 1 << 18);
  for (int at = 0; at < COUNT; at++) array[at] = value;
  return array;
}

static cl_mem over(int* array, cl_mem_flags flags) {
  cl_mem buffer = clCreateBuffer(context, CL_MEM_USE_HOST_PTR | flags, COUNT * sizeof(int), array, &status);
  OK(status);
  return buffer;
}

static int count_of(const int* array, int value) {
  int count = 0;
  for (int at = 0; at < COUNT; at++) count += array[at] == value;
  return count;
}

static void end(cl_mem buffer, void* array) {
  OK(clReleaseMemObject(buffer));
  OK(clFinish(queue));
  free(array);
}

static void add_to(cl_mem target, cl_mem source) {
  cl_kernel kernel = clCreateKernel(program, "add", &status);
  OK(clSetKernelArg(kernel, 0, sizeof target, &target));
  OK(clSetKernelArg(kernel, 1, sizeof source, &source));
  OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){COUNT}, NULL, 0, NULL, NULL));
  OK(clReleaseKernel(kernel));
}

static int* map(cl_mem buffer, cl_map_flags flags) {
  return clEnqueueMapBuffer(queue, buffer, CL_TRUE, flags, 0, COUNT * sizeof(int), 0, NULL, NULL, &status);
}

static int count_by_mapping(cl_mem buffer, int value) {
  int* mapped = map(buffer, CL_MAP_READ);
  const int count = count_of(mapped, value);
  OK(clEnqueueUnmapMemObject(queue, buffer, mapped, 0, NULL, NULL));
  return count;
}

CHECK(a_program_that_maps_its_results_may_refill_its_arrays_directly) {
  int *sums = array_of(0), *terms = array_of(1);
  cl_mem target = over(sums, 0), source = over(terms, 0);
  for (int round = 1; round <= 8; round++) {
    add_to(target, source);
    EQUAL(count_by_mapping(target, round), COUNT);
  }
  for (int at = 0; at < COUNT; at++) terms[at] = 10, sums[at] = 100;
  add_to(target, source);
  EQUAL(count_by_mapping(target, 110), COUNT);
  terms[12345] = 11;
  add_to(target, source);
  EQUAL(count_by_mapping(target, 120), COUNT - 1);
  end(source, terms);
  end(target, sums);
}

static void note_last(cl_event event, cl_int reached, void* array) {
  ((atomic_int*)array)[COUNT] = ((int*)array)[COUNT - 1];
}

CHECK(a_host_array_has_the_results_after_each_kind_of_wait) {
  int* array = array_of(0);
  cl_mem buffer = over(array, 0), other = ints(1, (int[]){0});
  for (int kind = 0; kind < 6; kind++) {
    for (int at = 0; at < COUNT; at++) array[at] = kind + 1;
    atomic_int* seen = (atomic_int*)&array[COUNT];
    *seen = 0;
    cl_event done;
    scale(queue, program, buffer, COUNT, 3);
    OK(clEnqueueMarker(queue, &done));
    OK(clFlush(queue));
    if (kind == 0) OK(clFinish(queue));
    if (kind == 1) OK(clWaitForEvents(1, &done));
    if (kind == 2) int_at(other, 0);
    if (kind == 3) OK(clEnqueueWriteBuffer(queue, other, CL_TRUE, 0, sizeof kind, &kind, 0, NULL, NULL));
    while (kind == 4 && INFO(cl_int, clGetEventInfo, done, CL_EVENT_COMMAND_EXECUTION_STATUS) > CL_COMPLETE) continue;
    if (kind == 5) OK(clSetEventCallback(done, CL_COMPLETE, note_last, array));
    while (kind == 5 && *seen == 0) usleep(1000);
    EQUAL(*seen, kind == 5 ? 18 : 0);
    EQUAL(count_of(array, 3 * (kind + 1)), COUNT);
    OK(clReleaseEvent(done));
  }
  OK(clReleaseMemObject(other));
  end(buffer, array);
}

CHECK(a_host_array_is_shared_whatever_its_flags_and_size) {
  const cl_mem_flags flags[] = {0, CL_MEM_HOST_NO_ACCESS, CL_MEM_HOST_READ_ONLY, CL_MEM_HOST_WRITE_ONLY};
  for (int at = 0; at < 4; at++) {
    char text[] = "-abcdefg-";
    cl_mem buffer = clCreateBuffer(context, CL_MEM_USE_HOST_PTR | flags[at], 7, text + 1, &status);
    text[7] = 'G';
    OK(clEnqueueCopyBuffer(queue, buffer, buffer, 5, 0, 2, 0, NULL, NULL));
    OK(clEnqueueFillBuffer(queue, buffer, "!", 1, 5, 1, 0, NULL, NULL));
    OK(clFinish(queue));
    EQUAL(strcmp(text, "-fGcde!G-"), 0);
    OK(clReleaseMemObject(buffer));
  }
}

CHECK(the_program_fills_one_part_of_a_host_array_while_a_kernel_has_another) {
  enum { PART = 8192 };
  int* array = array_of(0);
  cl_mem buffer = over(array, 0);
  for (int part = 0; part < 4; part++) {
    for (int at = 0; at < PART; at++) array[part * PART + at] = part + 1;
    const cl_buffer_region region = {part * PART * sizeof(int), PART * sizeof(int)};
    cl_mem view = clCreateSubBuffer(buffer, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &status);
    scale(queue, program, view, PART, 10);
    OK(clReleaseMemObject(view));
  }
  array[COUNT - 1] = 7;
  OK(clFinish(queue));
  for (int part = 0; part < 4; part++) EQUAL(count_of(array, 10 * (part + 1)), PART);
  EQUAL(array[COUNT - 1], 7);
  end(buffer, array);
}

CHECK(a_kernel_behind_a_user_event_sees_what_was_written_before_that_was_set) {
  int* array = array_of(1);
  cl_mem buffer = over(array, 0);
  cl_event gate = clCreateUserEvent(context, &status);
  OK(clEnqueueBarrierWithWaitList(queue, 1, &gate, NULL));
  scale(queue, program, buffer, COUNT, 3);
  for (int at = 1; at < COUNT; at++) array[at] = 2;
  OK(clSetUserEventStatus(gate, CL_COMPLETE));
  OK(clFinish(queue));
  EQUAL(array[0], 3);
  EQUAL(count_of(array, 6), COUNT - 1);
  OK(clReleaseEvent(gate));
  end(buffer, array);
}

CHECK(a_host_array_stays_shared_while_it_is_mapped) {
  int* array = array_of(0);
  cl_mem buffer = over(array, 0);
  EQUAL(map(buffer, CL_MAP_READ | CL_MAP_WRITE), array);
  for (int round = 1; round < 3; round++) {
    array[5] = round;
    scale(queue, program, buffer, COUNT, 4);
    OK(clFinish(queue));
    EQUAL(array[5], 4 * round);
  }
  OK(clEnqueueUnmapMemObject(queue, buffer, array, 0, NULL, NULL));
  EQUAL(int_at(buffer, 5), 8);
  end(buffer, array);
}

CHECK(a_read_into_the_host_array_is_not_taken_for_a_write) {
  int *array = array_of(2), *ones = array_of(1);
  cl_mem buffer = over(array, 0), source = over(ones, 0);
  scale(queue, program, buffer, COUNT, 5);
  OK(clEnqueueReadBuffer(queue, buffer, CL_FALSE, 0, COUNT * sizeof(int), array, 0, NULL, NULL));
  OK(clEnqueueFillBuffer(queue, buffer, &(int){2}, sizeof(int), 0, COUNT * sizeof(int), 0, NULL, NULL));
  add_to(buffer, source);
  OK(clFinish(queue));
  EQUAL(count_of(array, 3), COUNT);
  end(source, ones);
  end(buffer, array);
}

CHECK(two_buffers_over_one_host_array_see_each_other) {
  int* array = array_of(1);
  cl_mem first = over(array, 0), second = over(array, 0);
  scale(queue, program, first, COUNT, 2);
  scale(queue, program, second, COUNT, 3);
  OK(clReleaseMemObject(second));
  OK(clFinish(queue));
  EQUAL(count_of(array, 6), COUNT);
  end(first, array);
}

CHECK(an_image_shares_its_host_array_and_leaves_the_padding) {
  const cl_image_format format = {CL_RGBA, CL_SIGNED_INT32};
  for (int at = 0; at < 2; at++) {
    cl_int4 host[2][4][8] = {0};
    const cl_mem_flags flags = CL_MEM_USE_HOST_PTR | (at ? CL_MEM_HOST_NO_ACCESS : 0);
    cl_mem image = clCreateImage3D(context, flags, &format, 4, 3, 2, sizeof host[0][0], sizeof host[0], host, &status);
    host[1][2][3].s[1] = 5;
    host[0][0][4].s[0] = 9;
    OK(clEnqueueCopyImage(queue, image, image, (size_t[]){3, 2, 1}, (size_t[]){0, 1, 0}, (size_t[]){1, 1, 1}, 0, NULL,
                          NULL));
    OK(clFinish(queue));
    EQUAL(host[0][1][0].s[1], 5);
    EQUAL(host[0][0][4].s[0], 9);
    OK(clReleaseMemObject(image));
  }
}

struct Ending {
  int* array;
  atomic_int last;
};

static void note_and_free(cl_mem buffer, void* data) {
  struct Ending* ending = data;
  const int last = ending->array[COUNT - 1];
  free(ending->array);
  ending->last = last;
}

CHECK(a_destructor_runs_after_the_commands_on_its_buffer) {
  for (int kind = 0; kind < 8; kind++) {
    const int isShared = kind & 1, isHeld = kind & 2, losesQueue = kind & 4;
    struct Ending ending = {array_of(2)};
    cl_command_queue own = clCreateCommandQueue(context, device, 0, &status);
    cl_mem buffer = isShared ? over(ending.array, 0) : ints(COUNT, ending.array);
    OK(clSetMemObjectDestructorCallback(buffer, note_and_free, &ending));
    cl_event gate = isHeld ? clCreateUserEvent(context, &status) : NULL;
    if (gate) OK(clEnqueueBarrierWithWaitList(own, 1, &gate, NULL));
    scale(own, program, buffer, COUNT, 3);
    OK(clEnqueueReadBuffer(own, buffer, CL_FALSE, 0, COUNT * sizeof(int), ending.array, 0, NULL, NULL));
    OK(losesQueue ? clReleaseCommandQueue(own) : clFlush(own));
    OK(clReleaseMemObject(buffer));
    if (gate) {
      EQUAL(ending.last, 0);
      OK(clSetUserEventStatus(gate, CL_COMPLETE));
      OK(clReleaseEvent(gate));
    }
    while (ending.last == 0) usleep(1000);
    EQUAL(ending.last, 6);
    if (!losesQueue) OK(clReleaseCommandQueue(own));
  }
}
