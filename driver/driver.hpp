// PageCL's own OpenCL driver, as its owner sees it. The session makes the OpenCL calls, and has validated each of them.
// The driver has no thread of its own, so its owner gives it time by calling `advance`.
#pragma once

#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <string>

#include "opencl/api.hpp"

namespace pagecl::driver {

/// Takes the `facts` of driver/api/imports.ts. It comes before any OpenCL call.
void start(const nlohmann::json& facts);
/// How many bytes of buffers and images the devices hold.
std::uint64_t memoryBytes();
/// Runs queued commands for some milliseconds at most, unless a work-group takes longer. Returns whether it
/// has more to do without waiting for the GPU.
bool advance();
/// What kernels have printed since the last call.
std::string takePrinted();

/// Has the GPU make a bitmap of the memory from `offset` on. `picture` is a `Picture` of client/wire/pictures.ts, as
/// JSON.
cl_int enqueueDraw(cl_command_queue queue, cl_mem memory, std::size_t offset, const char* picture, cl_uint,
                   const cl_event*, cl_event* event);

/// A build throws this while the compiler is at work. The same calls succeed once the compiler has answered.
struct CompilerPending {};
/// Lets go of the compiler's answers, when no build will be tried again.
void forgetAnswers();

}  // namespace pagecl::driver
