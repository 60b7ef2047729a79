// What the driver asks of JavaScript, in driver/cpu/device.ts. Device memory is a WebAssembly memory of its own, which
// this module cannot address.
#pragma once

#include <cstddef>
#include <cstdint>

#define PAGECL_IMPORT(name) __attribute__((import_module("device"), import_name(#name))) name

namespace pagecl::driver::js {

/// An address or a size. It is passed as a double, which JavaScript reads with no conversion.
struct Number {
  Number(std::size_t size) : value(static_cast<double>(size)) {}
  Number(const void* pointer) : Number(reinterpret_cast<std::uintptr_t>(pointer)) {}

  double value;
};

/// Makes device memory at least this large. Returns false if the browser refuses.
bool PAGECL_IMPORT(grow)(Number bytes);
void PAGECL_IMPORT(write)(Number address, Number pointer, Number bytes);
void PAGECL_IMPORT(read)(Number pointer, Number address, Number bytes);
void PAGECL_IMPORT(copy)(Number to, Number from, Number bytes);
/// Repeats the first `patternBytes` at `address` until they fill `bytes`.
void PAGECL_IMPORT(repeat)(Number address, Number patternBytes, Number bytes);

/// Takes a `BuildRequest` as JSON. Returns the length of the answer, or 0 if the compiler has yet to give it.
double PAGECL_IMPORT(findAnswer)(Number pointer, Number bytes);
/// Copies the answer that has just been found.
void PAGECL_IMPORT(copyAnswer)(Number pointer);
/// Loads the executable of the answer that has just been found, and returns its number.
int PAGECL_IMPORT(loadProgram)(Number staticAddress);
void PAGECL_IMPORT(dropProgram)(int program);
void PAGECL_IMPORT(forgetAnswers)();

/// The memory that each thread needs for the launch whose `PageclLaunch` is at `record`.
double PAGECL_IMPORT(scratchBytes)(int program, int kernel, Number record);
void PAGECL_IMPORT(startLaunch)(int program, int kernel, Number record, Number groups, Number scratch, Number stride,
                                int threads);
/// Works on the launch for a while. Returns whether it has ended.
bool PAGECL_IMPORT(continueLaunch)();

}  // namespace pagecl::driver::js
