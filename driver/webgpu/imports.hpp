// What the GPU device asks of JavaScript, in driver/webgpu/device.ts. The GPU does it all in the order of the calls.
#pragma once

#include "driver/api/imports.hpp"

namespace pagecl::driver::gpu::js {

using driver::js::Number;

void PAGECL_IMPORT(gpu, grow)(Number bytes);
/// The address and the size of a write or a clearing are multiples of 4.
void PAGECL_IMPORT(gpu, write)(Number address, Number pointer, Number bytes);
void PAGECL_IMPORT(gpu, clear)(Number address, Number bytes);
void PAGECL_IMPORT(gpu, read)(Number pointer, Number address, Number bytes);
/// Takes a `Picture` as JSON.
void PAGECL_IMPORT(gpu, draw)(Number address, Number picture, Number pictureBytes);

/// Chooses the kernel of the next dispatches. Program 0 is `move.wgsl`.
void PAGECL_IMPORT(gpu, choose)(int program, int kernel, int sizeX, int sizeY, int sizeZ, int localWords);
void PAGECL_IMPORT(gpu, dispatch)(Number uniform, Number uniformBytes, int groupsX, int groupsY, int groupsZ);
void PAGECL_IMPORT(gpu, dropProgram)(int program);

/// Submits what has been asked for. When that is done, `reached` gives `mark`.
void PAGECL_IMPORT(gpu, flush)(Number mark);
double PAGECL_IMPORT(gpu, reached)();

}  // namespace pagecl::driver::gpu::js
