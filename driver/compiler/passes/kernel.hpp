#pragma once

#include "module.hpp"

namespace pagecl::passes {

/// The start of the key of a kernel's wrapper, which the optimiser inlines the kernel into.
constexpr Text wrapperPrefix = "@kernel.";

/// A wrapper's parameter is named by one of these and its offset in the argument block. The block holds its value, the
/// size of its local memory, or the struct that it points to.
constexpr Text valueParameter = "%value.";
constexpr Text localParameter = "%area.";
constexpr Text structParameter = "%record.";

struct Kernel {
  std::string wrapper;
  /// The members of the contract's `Kernel` that the source decides.
  std::string json;
};

/// `metadata` is what follows the kernel's parameters.
Kernel describeKernel(Text key, Text metadata, const Module& module);

}  // namespace pagecl::passes
