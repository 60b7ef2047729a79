// Kernels and their arguments. A driver that is given the wrong kind of argument takes it for a pointer, so every
// argument is checked against the signature.

#include "opencl/image.hpp"
#include "session/calls/info.hpp"
#include "session/generated/calls.hpp"

namespace pagecl::session::calls {
namespace {

using opencl::ParameterKind;

struct KindWords {
  std::string_view name;
  std::string_view takes;
};

KindWords wordsFor(ParameterKind kind) {
  constexpr std::array<KindWords, 6> words{{{"buffer", "a buffer"},
                                            {"local", "a size in bytes"},
                                            {"image", "an image"},
                                            {"sampler", "a sampler"},
                                            {"value", "a value"},
                                            {"struct", "bytes"}}};
  return words.at(static_cast<std::size_t>(kind));
}

void requireKind(const Kernel& kernel, std::uint32_t index, ParameterKind given) {
  const ParameterKind wanted = kernel.parameter(index).kind;
  if (wanted == given || (wanted == ParameterKind::structure && given == ParameterKind::value)) return;
  fail(CL_INVALID_ARG_VALUE, "{} takes {}, not {}", kernel.describe(index), wordsFor(wanted).takes,
       wordsFor(given).takes);
}

void requireImageFits(const Kernel& kernel, std::uint32_t index, const Memory& image) {
  const opencl::Parameter& parameter = kernel.parameter(index);
  const std::string_view given = opencl::imageTypeName(image.type);
  const bool isTypedef = !parameter.typeName.starts_with("image") || !parameter.typeName.ends_with("_t");
  if (!isTypedef && parameter.typeName != given && parameter.typeName.find("depth") == std::string::npos) {
    fail(CL_INVALID_MEM_OBJECT, "{} was given an {}", kernel.describe(index), given);
  }
  if ((parameter.access != CL_KERNEL_ARG_ACCESS_WRITE_ONLY && (image.flags & CL_MEM_WRITE_ONLY) != 0) ||
      (parameter.access != CL_KERNEL_ARG_ACCESS_READ_ONLY && (image.flags & CL_MEM_READ_ONLY) != 0)) {
    fail(CL_INVALID_ARG_VALUE, "{} needs access that the image's flags bar", kernel.describe(index));
  }
}

Json describeKernel(const opencl::Signature& signature) {
  Json parameters = Json::array();
  for (const opencl::Parameter& parameter : signature.parameters) {
    const bool byValue = parameter.kind == ParameterKind::value || parameter.kind == ParameterKind::structure;
    parameters.push_back({{"name", parameter.name},
                          {"type", parameter.typeName},
                          {"kind", wordsFor(parameter.kind).name},
                          {"scalar", parameter.kind == ParameterKind::sampler ? "" : parameter.type.scalar},
                          {"isConst", (parameter.qualifiers & CL_KERNEL_ARG_TYPE_CONST) != 0},
                          {"width", parameter.type.width},
                          {"bytes", byValue ? parameter.type.bytes : 0}});
  }
  const opencl::KernelLimits& limits = signature.limits.front();
  return {{"name", signature.name},
          {"parameters", parameters},
          {"maxWorkGroupSize", limits.largestGroup},
          {"requiredGroup", limits.requiredGroup}};
}

const Device& deviceFor(const Kernel& kernel, const Ref<Device>& device) {
  const Context& context = *kernel.program->context;
  if (!device && context.devices.size() > 1) fail(CL_INVALID_DEVICE, "device is null, and the context has several");
  if (device) context.requireDevice(device);
  return device ? *device : *context.devices.front();
}

}  // namespace

Outcome createKernel(Objects& objects, const CreateKernel& call) {
  std::string names;
  for (const opencl::Signature& signature : call.program->executable().kernels) {
    if (signature.name == call.name) {
      objects.add(call.id, std::make_shared<Kernel>(call.program, signature));
      return Outcome::of(describeKernel(signature));
    }
    names += (names.empty() ? "" : ", ") + signature.name;
  }
  fail(CL_INVALID_KERNEL_NAME, "the program has no kernel \"{}\"; it has {}", opencl::excerpt(call.name),
       names.empty() ? "none" : opencl::excerpt(names));
}

Outcome createKernels(Objects& objects, const CreateKernels& call) {
  const auto& signatures = call.program->executable().kernels;
  if (signatures.size() > idBlock) fail(limitReached, "the program has more than {} kernels", idBlock);
  objects.requireRoom(call.firstId, signatures.size());
  Json list = Json::array();
  NewId id = call.firstId;
  for (const opencl::Signature& signature : signatures) {
    objects.add({id.value++}, std::make_shared<Kernel>(call.program, signature));
    list.push_back(describeKernel(signature));
  }
  return Outcome::of(std::move(list));
}

Outcome cloneKernel(Objects& objects, const CloneKernel& call) {
  objects.add(call.id, call.kernel->clone());
  return {};
}

Outcome setValue(const SetValue& call) {
  Kernel& kernel = *call.kernel;
  requireKind(kernel, call.index, ParameterKind::value);
  const std::size_t wanted = kernel.parameter(call.index).type.bytes;
  const std::size_t given = call.value.view.size();
  if (given == 0 || (wanted != 0 && given != wanted)) {
    fail(CL_INVALID_ARG_SIZE, "{} takes {} bytes, not {}", kernel.describe(call.index), wanted, given);
  }
  kernel.set(call.index, given, call.value.view.data());
  return {};
}

Outcome setMemory(const SetMemory& call) {
  Kernel& kernel = *call.kernel;
  if (!call.value && kernel.parameter(call.index).kind == ParameterKind::image) {
    // An image cannot be null, but the page can let go of the one that was there.
    kernel.unset(call.index);
    return {};
  }
  const bool isImage = call.value && call.value->isImage();
  requireKind(kernel, call.index, isImage ? ParameterKind::image : ParameterKind::buffer);
  if (call.value && call.value->context != kernel.program->context) {
    fail(CL_INVALID_MEM_OBJECT, "the value of {} belongs to another context", kernel.describe(call.index));
  }
  if (isImage) requireImageFits(kernel, call.index, *call.value);
  cl_mem raw = call.value ? call.value->handle.get() : nullptr;
  kernel.set(call.index, sizeof raw, &raw, call.value);
  return {};
}

Outcome setSampler(const SetSampler& call) {
  Kernel& kernel = *call.kernel;
  requireKind(kernel, call.index, ParameterKind::sampler);
  if (call.value->context != kernel.program->context) {
    fail(CL_INVALID_SAMPLER, "the value of {} belongs to another context", kernel.describe(call.index));
  }
  cl_sampler raw = call.value->handle.get();
  kernel.set(call.index, sizeof raw, &raw, call.value);
  return {};
}

Outcome setLocal(const SetLocal& call) {
  requireKind(*call.kernel, call.index, ParameterKind::local);
  if (call.size == 0)
    fail(CL_INVALID_ARG_SIZE, "{} needs at least 1 byte of local memory", call.kernel->describe(call.index));
  call.kernel->set(call.index, call.size, nullptr);
  return {};
}

Outcome getKernelInfo(const GetKernelInfo& call) {
  if (call.name == CL_KERNEL_FUNCTION_NAME) return Outcome::of(call.kernel->signature.name);
  return driverInfo("Kernel", call.name, clGetKernelInfo, call.kernel->handle.get());
}

Outcome getKernelArgInfo(const GetKernelArgInfo& call) {
  const opencl::Parameter& parameter = call.kernel->parameter(call.index);
  switch (findInfo("Argument", call.name).value) {
    case CL_KERNEL_ARG_ADDRESS_QUALIFIER:
      return Outcome::of(parameter.address);
    case CL_KERNEL_ARG_ACCESS_QUALIFIER:
      return Outcome::of(parameter.access);
    case CL_KERNEL_ARG_TYPE_NAME:
      return Outcome::of(parameter.typeName);
    case CL_KERNEL_ARG_TYPE_QUALIFIER:
      return Outcome::of(parameter.qualifiers);
    default:
      return Outcome::of(parameter.name);
  }
}

Outcome getKernelWorkGroupInfo(const GetKernelWorkGroupInfo& call) {
  const auto& limits = call.kernel->limitsOn(deviceFor(*call.kernel, call.device));
  return driverInfo("WorkGroup", call.name, clGetKernelWorkGroupInfo, call.kernel->handle.get(), limits.device);
}

Outcome getKernelSubGroupInfo(const GetKernelSubGroupInfo& call) {
  const Device& device = deviceFor(*call.kernel, call.device);
  const InfoRow& row = findInfo("SubGroup", call.name);
  device.requireVersion(210, "sub-groups");
  if (device.info<cl_uint>(CL_DEVICE_MAX_NUM_SUB_GROUPS) == 0)
    fail(CL_INVALID_OPERATION, "{} has no sub-groups", device.name);
  opencl::Triple result{};
  const bool isList = row.type == InfoType::asSizes;
  check(
      clGetKernelSubGroupInfo(call.kernel->handle.get(), call.kernel->limitsOn(device).device, call.name,
                              call.input.size() * sizeof(std::size_t), call.input.empty() ? nullptr : call.input.data(),
                              isList ? sizeof result : sizeof result[0], result.data(), nullptr),
      "answer the query for that input");
  return Outcome::of(isList ? Json(result) : Json(result[0]));
}

}  // namespace pagecl::session::calls
