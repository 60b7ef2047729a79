// A launch on the CPU: its records in device memory, and the scratch memory of the threads that run its work-groups.
#pragma once

#include <vector>

#include "driver/compiler/abi.h"
#include "driver/cpu/heap.hpp"
#include "driver/cpu/scheduler.hpp"

namespace pagecl::driver {

inline constexpr std::size_t printBufferBytes = 4U << 20;

struct Launch {
  int program = 0;
  int kernel = 0;
  bool prints = false;
  int threads = 1;
  PageclLaunch range{};
  std::vector<std::byte> arguments;
  /// The program and the memory of the arguments, which must outlive the launch.
  std::vector<std::shared_ptr<const void>> kept;
};

Step stepsOf(Launch launch);

}  // namespace pagecl::driver
