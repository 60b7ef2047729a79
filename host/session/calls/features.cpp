#include "session/calls/features.hpp"

#include <algorithm>
#include <array>
#include <sstream>

namespace pagecl::session {
namespace {

/// How the offered extensions' names start. Nearly all of them only add to the kernel language.
constexpr auto offeredPrefixes = std::to_array<std::string_view>({
    "cl_amd_fp64",
    "cl_amd_media_ops",
    "cl_amd_popcnt",
    "cl_amd_printf",
    "cl_amd_vec3",
    "cl_arm_core_id",
    "cl_arm_integer_dot_product_",
    "cl_ext_float_atomics",
    "cl_intel_bfloat16_conversions",
    "cl_intel_required_subgroup_size",
    "cl_intel_split_work_group_barrier",
    "cl_intel_subgroup",
    "cl_khr_3d_image_writes",
    "cl_khr_async_work_group_copy_fence",
    "cl_khr_byte_addressable_store",
    "cl_khr_depth_images",
    "cl_khr_expect_assume",
    "cl_khr_extended_async_copies",
    "cl_khr_extended_bit_ops",
    "cl_khr_extended_versioning",
    "cl_khr_fp16",
    "cl_khr_fp64",
    "cl_khr_global_int32_",
    "cl_khr_int64_",
    "cl_khr_local_int32_",
    "cl_khr_srgb_image_writes",
    "cl_khr_subgroups",
    "cl_khr_subgroup_ballot",
    "cl_khr_subgroup_clustered_reduce",
    "cl_khr_subgroup_extended_types",
    "cl_khr_subgroup_non_uniform_",
    "cl_khr_subgroup_rotate",
    "cl_khr_subgroup_shuffle",
    "cl_khr_work_group_uniform_arithmetic",
    "cl_nv_compiler_options",
    "cl_nv_device_attribute_query",
    "cl_nv_pragma_unroll",
    "cles_khr_int64",
});

bool isOffered(std::string_view extension) {
  return std::ranges::any_of(offeredPrefixes, [&](std::string_view prefix) { return extension.starts_with(prefix); });
}

bool isOfferedFeature(std::string_view feature) {
  return feature != "__opencl_c_pipes" && feature != "__opencl_c_device_enqueue";
}

Json keeping(const Json& versions, bool (*keeps)(std::string_view)) {
  Json kept = Json::array();
  for (const Json& entry : versions) {
    if (keeps(entry["name"].get<std::string>())) kept.push_back(entry);
  }
  return kept;
}

}  // namespace

std::string offeredExtensions(std::string_view extensions) {
  std::istringstream words{std::string(extensions)};
  std::string kept;
  for (std::string word; words >> word;) {
    if (isOffered(word)) kept += (kept.empty() ? "" : " ") + word;
  }
  return kept;
}

Json asOffered(cl_uint name, Json answer) {
  switch (name) {
    case CL_PLATFORM_EXTENSIONS:
    case CL_DEVICE_EXTENSIONS:
      return offeredExtensions(answer.get<std::string>());
    case CL_PLATFORM_EXTENSIONS_WITH_VERSION:
    case CL_DEVICE_EXTENSIONS_WITH_VERSION:
      return keeping(answer, isOffered);
    case CL_DEVICE_OPENCL_C_FEATURES:
      return keeping(answer, isOfferedFeature);
    case CL_DEVICE_EXECUTION_CAPABILITIES:
      return CL_EXEC_KERNEL;
    case CL_DEVICE_BUILT_IN_KERNELS:
    case CL_DEVICE_IL_VERSION:
      return "";
    case CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION:
    case CL_DEVICE_ILS_WITH_VERSION:
      return Json::array();
    // Whatever memory the device shares with the host, it shares none with the page.
    case CL_DEVICE_HOST_UNIFIED_MEMORY:
    case CL_DEVICE_PIPE_SUPPORT:
      return false;
    case CL_DEVICE_SVM_CAPABILITIES:
    case CL_DEVICE_MAX_PIPE_ARGS:
    case CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS:
    case CL_DEVICE_PIPE_MAX_PACKET_SIZE:
    case CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES:
    case CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES:
    case CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE:
    case CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE:
    case CL_DEVICE_MAX_ON_DEVICE_QUEUES:
    case CL_DEVICE_MAX_ON_DEVICE_EVENTS:
    // These describe two-dimensional images that are made from a buffer.
    case CL_DEVICE_IMAGE_PITCH_ALIGNMENT:
    case CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT:
      return 0;
    default:
      return answer;
  }
}

}  // namespace pagecl::session
