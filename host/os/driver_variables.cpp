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

void chooseSoundCompilers(Environment& environment, bool poclHasCbs) {
  const auto unlessChosen = [&](const char* name, const char* value) {
    if (environment[name].empty()) environment[name] = value;
  };
  // PoCL's other methods miscompile barriers, and its cache keeps each method's kernels apart. A PoCL that is asked for
  // a method that it lacks stops vectorising.
  if (poclHasCbs) unlessChosen("POCL_WORK_GROUP_METHOD", "cbs");
  // A kernel without barriers gets one of those methods all the same, and PoCL would add barriers to its loops.
  if (poclHasCbs) unlessChosen("POCL_FORCE_PARALLEL_OUTER_LOOP", "0");
  // Intel's CPU runtime miscompiles some kernels with barriers when it vectorises them.
  unlessChosen("CL_CONFIG_USE_VECTORIZER", "false");
}

}  // namespace pagecl::os
