// What the driver asks of JavaScript, in driver/cpu/device.ts. Device memory is a WebAssembly memory of its own, which
// this module cannot address. Addresses and sizes are doubles, which JavaScript reads with no conversion.
#pragma once

#include <cstdint>

#define PAGECL_IMPORT(name) __attribute__((import_module("device"), import_name(#name))) name

namespace pagecl::driver::js {

inline double pointer(const void* address) { return static_cast<double>(reinterpret_cast<std::uintptr_t>(address)); }

/// Makes device memory at least this large. Returns false if the browser refuses.
bool PAGECL_IMPORT(grow)(double bytes);
void PAGECL_IMPORT(write)(double address, double pointer, double bytes);
void PAGECL_IMPORT(read)(double pointer, double address, double bytes);
void PAGECL_IMPORT(copy)(double to, double from, double bytes);
/// Repeats the first `patternBytes` at `address` until they fill `bytes`.
void PAGECL_IMPORT(repeat)(double address, double patternBytes, double bytes);

/// Takes a `BuildRequest` as JSON. Returns the length of the answer, or 0 if the compiler has yet to give it.
double PAGECL_IMPORT(findAnswer)(double pointer, double bytes);
/// Copies the answer that has just been found.
void PAGECL_IMPORT(copyAnswer)(double pointer);
/// Loads the executable of the answer that has just been found, and returns its number.
int PAGECL_IMPORT(loadProgram)(double staticAddress);
void PAGECL_IMPORT(dropProgram)(int program);
void PAGECL_IMPORT(forgetAnswers)();

/// The memory that each thread needs for the launch whose `PageclLaunch` is at `record`.
double PAGECL_IMPORT(scratchBytes)(int program, int kernel, double record);
void PAGECL_IMPORT(startLaunch)(int program, int kernel, double record, double groups, double scratch, double stride,
                                int threads);
/// Works on the launch for a while. Returns whether it has ended.
bool PAGECL_IMPORT(continueLaunch)();

}  // namespace pagecl::driver::js
