// What the checks share. Each is a function that main.c calls, and it is ordinary OpenCL unless its name says PageCL.
#pragma once

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

extern cl_platform_id platform;
extern cl_device_id device;
extern cl_context context;
extern cl_command_queue queue;
extern cl_program program;
extern _Thread_local cl_int status;

void expect(long long actual, long long expected, const char* text, const char* file, int line);
#define EQUAL(actual, expected) expect((long long)(actual), (long long)(expected), #actual, __FILE__, __LINE__)
#define OK(call) EQUAL(call, CL_SUCCESS)
/// The answer to a query whose type is `type`.
#define INFO(type, function, ...)                           \
  ({                                                        \
    type value;                                             \
    size_t size;                                            \
    OK(function(__VA_ARGS__, sizeof value, &value, &size)); \
    EQUAL(size, sizeof value);                              \
    value;                                                  \
  })

void add_check(const char* name, void (*check)(void));
#define CHECK(name)                                                                     \
  static void name(void);                                                               \
  __attribute__((constructor)) static void add_##name(void) { add_check(#name, name); } \
  static void name(void)

cl_mem ints(size_t count, const int* values);
int int_at(cl_mem buffer, size_t index);
/// Multiplies the first `count` elements by `by`.
void scale(cl_command_queue on, cl_program from, cl_mem buffer, size_t count, int by);
