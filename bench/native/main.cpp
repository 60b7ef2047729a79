// The native peer: `pagecl-bench [DEVICE]`. It answers each line of JSON on its input with one on its output.
#include <iostream>
#include <optional>

#include "trials.hpp"

namespace pagecl::bench {
namespace {

class Peer {
 public:
  explicit Peer(std::string deviceName) : deviceName_(std::move(deviceName)) {}

  Json answer(const Json& request) {
    const std::string action = request.at("action");
    if (action == "describe") return describe();
    if (action == "sample") return trial_(request.at("repeats"));
    const Json& work = request.at("work");
    trial_ = nullptr;
    if (work.at("kind") == "first") {
      trial_ = makeFirstResultTrial(deviceName_, work);
    } else {
      trial_ = request.at("engine") == "clblast" ? makeClBlastTrial(gpu(), work) : makeTrial(gpu(), work);
    }
    return Json::object();
  }

 private:
  /// Opened on first use, because one trial times the opening.
  const Gpu& gpu() { return gpu_ ? *gpu_ : gpu_.emplace(deviceName_); }

  Json describe() {
    const cl::Device& device = gpu().device;
    return {{"name", device.getInfo<CL_DEVICE_NAME>()},
            {"driver", device.getInfo<CL_DRIVER_VERSION>()},
            {"type", (device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_GPU) != 0 ? "gpu" : "cpu"},
            {"computeUnits", device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>()},
            {"maxWorkGroupSize", device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>()},
            {"maxBufferBytes", device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>()},
            {"floatLanes", device.getInfo<CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT>()},
            {"fp64", device.getInfo<CL_DEVICE_DOUBLE_FP_CONFIG>() != 0}};
  }

  std::string deviceName_;
  std::optional<Gpu> gpu_;
  Trial trial_;
};

Json answerOrError(Peer& peer, const std::string& line) {
  try {
    return peer.answer(Json::parse(line));
  } catch (const cl::Error& error) {
    return {{"error", std::string(error.what()) + " gave " + std::to_string(error.err())}};
  } catch (const std::exception& error) {
    return {{"error", error.what()}};
  }
}

}  // namespace
}  // namespace pagecl::bench

int main(int argc, char** argv) try {
  pagecl::bench::Peer peer(argc > 1 ? argv[1] : "");
  for (std::string line; std::getline(std::cin, line);) std::cout << answerOrError(peer, line) << std::endl;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
