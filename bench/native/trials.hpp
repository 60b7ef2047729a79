// Each kind of work in work.ts, as an ordinary OpenCL program does it.
#pragma once

#include <CL/opencl.hpp>
#include <functional>
#include <nlohmann/json.hpp>
#include <string>

namespace pagecl::bench {

using Json = nlohmann::json;

/// Does the work `repeats` times and returns the milliseconds for one. Throws on a wrong result.
using Trial = std::function<Json(int repeats)>;

struct Gpu {
  /// Opens the first device whose name holds `name`, preferring a GPU.
  explicit Gpu(const std::string& name);

  cl::Device device;
  cl::Context context;
  cl::CommandQueue queue;
};

Trial makeTrial(const Gpu& gpu, const Json& work);
Trial makeClBlastTrial(const Gpu& gpu, const Json& work);
Trial makeFirstResultTrial(const std::string& deviceName, const Json& work);

}  // namespace pagecl::bench
