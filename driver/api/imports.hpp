// What the driver asks of JavaScript about builds, in driver/api/imports.ts. Each device has imports of its own.
#pragma once

#include <cstddef>
#include <cstdint>

#define PAGECL_IMPORT(module, name) __attribute__((import_module(#module), import_name(#name))) name

namespace pagecl::driver::js {

/// An address or a size. It is passed as a double, which JavaScript reads with no conversion.
struct Number {
  Number(std::size_t size) : value(static_cast<double>(size)) {}
  Number(const void* pointer) : Number(reinterpret_cast<std::uintptr_t>(pointer)) {}

  double value;
};

/// Takes a `BuildRequest` as JSON. Returns the length of the answer, or 0 if the compiler has yet to give it.
double PAGECL_IMPORT(builds, findAnswer)(Number pointer, Number bytes);
/// Copies the answer that has just been found.
void PAGECL_IMPORT(builds, copyAnswer)(Number pointer);
/// Loads the executable of the answer that has just been found, and returns its number.
int PAGECL_IMPORT(builds, loadProgram)(Number staticAddress);
void PAGECL_IMPORT(builds, forgetAnswers)();

}  // namespace pagecl::driver::js
