// What the entry points of libOpenCL share. They only pass their arguments on, to the JavaScript in this folder.
#pragma once

#undef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <stdint.h>

typedef void (*ContextErrorCallback)(const char*, const void*, size_t, void*);
typedef void (*ContextCallback)(cl_context, void*);
typedef void (*MemCallback)(cl_mem, void*);
typedef void (*ProgramCallback)(cl_program, void*);
typedef void (*EventCallback)(cl_event, cl_int, void*);

/// Runs the entry point with this number, and returns its status or its pointer.
intptr_t pagecl_call(int32_t number, const uint64_t* values, size_t count);
