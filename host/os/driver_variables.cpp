#include <algorithm>

#include "os/drivers.hpp"

namespace pagecl::os {

void keepIfForDrivers(std::string_view assignment, Environment& environment) {
  // None of these holds a secret. An empty value counts too, since an empty list of devices hides them all.
  static constexpr std::string_view starts[] = {// The loader, and the drivers for CPUs
                                                "OCL_ICD_", "POCL_", "CL_CONFIG_", "LP_NUM_THREADS=",
                                                // NVIDIA
                                                "CUDA_VISIBLE_DEVICES=", "CUDA_DEVICE_", "CUDA_MPS_",
                                                // AMD
                                                "HSA_", "ROCR_", "ROC_", "GPU_DEVICE_ORDINAL=", "HIP_VISIBLE_DEVICES=",
                                                // Intel
                                                "ZE_", "ZEX_NUMBER_OF_CCS=",
                                                // Mesa
                                                "RUSTICL_", "DRI_PRIME=", "MESA_VK_DEVICE_SELECT"};
  const std::size_t equals = assignment.find('=');
  const bool isForDrivers = std::ranges::any_of(starts, [&](auto start) { return assignment.starts_with(start); });
  if (isForDrivers && equals != std::string_view::npos) {
    environment[std::string(assignment.substr(0, equals))] = assignment.substr(equals + 1);
  }
}

void chooseSoundPoclMethod(Environment& environment) {
  std::string& method = environment["POCL_WORK_GROUP_METHOD"];
  if (method.empty()) method = "cbs";
}

}  // namespace pagecl::os
