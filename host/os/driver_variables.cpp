#include "os/drivers.hpp"

namespace pagecl::os {

void keepIfForDrivers(std::string_view assignment, Environment& environment) {
  // None of these holds a secret.
  static constexpr std::string_view starts[] = {"OCL_ICD_",
                                                "POCL_",
                                                "RUSTICL_",
                                                "HSA_",
                                                "ROCR_",
                                                "CL_CONFIG_",
                                                "CUDA_VISIBLE_DEVICES=",
                                                "GPU_DEVICE_ORDINAL=",
                                                "ROC_ENABLE_PRE_VEGA=",
                                                "ZE_AFFINITY_MASK=",
                                                "LP_NUM_THREADS="};
  const std::size_t equals = assignment.find('=');
  for (const std::string_view start : starts) {
    if (assignment.starts_with(start) && equals < assignment.size() - 1) {
      environment[std::string(assignment.substr(0, equals))] = assignment.substr(equals + 1);
    }
  }
}

}  // namespace pagecl::os
