// Launches. Drivers answer a bad size with a bare code, or abort, so each rule is checked here with its numbers.
#include <algorithm>

#include "session/generated/calls.hpp"

namespace pagecl::session::calls {
namespace {

constexpr std::uint64_t mostWorkItems = 1ULL << 40;

void requireArguments(const Kernel& kernel, const Device& device) {
  cl_ulong localBytes = kernel.limitsOn(device).localBytes;
  for (std::uint32_t index = 0; index < kernel.arguments.size(); ++index) {
    const Kernel::Argument& argument = kernel.arguments[index];
    if (argument.refusal && (argument.staysRefused || !argument.refusal->toldAt)) throw Spoiled(argument.refusal);
    if (!argument.isSet) fail(CL_INVALID_KERNEL_ARGS, "{} has not been set", kernel.describe(index));
    if (kernel.parameter(index).kind == opencl::ParameterKind::local) localBytes += argument.size;
  }
  if (localBytes > device.localBytes) {
    fail(CL_OUT_OF_RESOURCES, "the launch needs {} bytes of local memory, and {} has {}", localBytes, device.name,
         device.localBytes);
  }
}

void requireGlobal(const EnqueueNDRangeKernel& call, const Device& device) {
  if (call.dimensions < 1 || call.dimensions > 3) {
    fail(CL_INVALID_WORK_DIMENSION, "dimensions is {}; it must be 1, 2 or 3", call.dimensions);
  }
  const auto requireLength = [&](std::string_view name, const auto& sizes, cl_int code) {
    if (sizes.size() != call.dimensions) {
      fail(code, "{} has {} elements, and dimensions is {}", name, sizes.size(), call.dimensions);
    }
  };
  requireLength("global", call.global, CL_INVALID_GLOBAL_WORK_SIZE);
  if (!call.offset.empty()) requireLength("offset", call.offset, CL_INVALID_GLOBAL_OFFSET);
  if (!call.local.empty()) requireLength("local", call.local, CL_INVALID_WORK_GROUP_SIZE);
  std::uint64_t items = 1;
  for (std::size_t axis = 0; axis < call.dimensions; ++axis) {
    if (call.global[axis] == 0 && device.takesEmptyCommands()) return;
    if (call.global[axis] == 0) fail(CL_INVALID_GLOBAL_WORK_SIZE, "the global size is 0 in dimension {}", axis);
    if (call.global[axis] > mostWorkItems / items) {
      fail(CL_INVALID_GLOBAL_WORK_SIZE, "a launch can have at most {} work-items", mostWorkItems);
    }
    items *= call.global[axis];
  }
}

/// Whether the last work-group of a dimension may be smaller than the others.
bool allowsNonUniformGroups(const Kernel& kernel, const Device& device) {
  return device.hasNonUniformGroups && std::ranges::all_of(kernel.program->recipe->units, [](const opencl::Unit& unit) {
           return unit.options.nonUniformGroups;
         });
}

/// Returns the local size for the driver, which is empty if the driver is to choose.
std::vector<std::size_t> requireLocal(const EnqueueNDRangeKernel& call, const Device& device) {
  const opencl::KernelLimits& limits = call.kernel->limitsOn(device);
  const opencl::Triple& required = limits.requiredGroup;
  std::vector<std::size_t> sizes(call.local.begin(), call.local.end());
  if (sizes.empty() && required[0] != 0) sizes.assign(required.begin(), required.begin() + call.dimensions);
  opencl::Triple group{1, 1, 1};
  for (std::size_t axis = 0; axis < sizes.size(); ++axis) {
    const std::uint64_t local = group[axis] = sizes[axis];
    if (local == 0) fail(CL_INVALID_WORK_GROUP_SIZE, "the local size is 0 in dimension {}", axis);
    if (local > device.largestGroup[axis]) {
      fail(CL_INVALID_WORK_ITEM_SIZE, "local size {} in dimension {} is above the device's {}", local, axis,
           device.largestGroup[axis]);
    }
  }
  if (required[0] != 0 && group != required) {
    fail(CL_INVALID_WORK_GROUP_SIZE, "the kernel requires the local size [{}, {}, {}]", required[0], required[1],
         required[2]);
  }
  // NVIDIA's driver reports 256 for kernels that run with 1,024, so up to the device's own limit a GPU's driver
  // decides.
  const bool onCpu = (device.type & CL_DEVICE_TYPE_CPU) != 0;
  const std::size_t largest = onCpu ? limits.largestGroup : device.mostItemsInGroup;
  if (opencl::volumeOf(group) > largest) {
    fail(CL_INVALID_WORK_GROUP_SIZE, "a work-group of {} items is above this kernel's limit of {}",
         opencl::volumeOf(group), largest);
  }
  for (std::size_t axis = 0; axis < sizes.size(); ++axis) {
    const std::uint64_t global = call.global[axis];
    if (global % group[axis] != 0 && !allowsNonUniformGroups(*call.kernel, device)) {
      fail(CL_INVALID_WORK_GROUP_SIZE,
           "global size {} is not a multiple of local size {} in dimension {}. Round it up to {} and guard the kernel, "
           "or pass null for the local size.",
           global, group[axis], axis, (global / group[axis] + 1) * group[axis]);
    }
  }
  return sizes;
}

}  // namespace

Plan enqueueNDRangeKernel(const EnqueueNDRangeKernel& call) {
  const Device& device = *call.queue->device;
  call.queue->context->requireSame("kernel", call.kernel->program->context);
  requireGlobal(call, device);
  requireArguments(*call.kernel, device);
  std::vector<std::size_t> local = requireLocal(call, device);
  if (std::ranges::find(call.global, 0U) != call.global.end()) return emptyPlan();
  return {[&call, local = std::move(local)](Submission& submission) {
    submission.add({Work::kernel}, bindDriverCall(clEnqueueNDRangeKernel, call.kernel->handle.get(), call.dimensions,
                                                  call.offset.empty() ? nullptr : call.offset.data(),
                                                  call.global.data(), local.empty() ? nullptr : local.data()));
    return Outcome();
  }};
}

}  // namespace pagecl::session::calls
