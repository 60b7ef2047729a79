#include "session/objects/program.hpp"

namespace pagecl::session {

cl_program_binary_type Program::binaryType() const {
  if (loaded && !result) return loaded->type;
  const opencl::Build* build = finished();
  if (build == nullptr || build->status != CL_SUCCESS) return CL_PROGRAM_BINARY_TYPE_NONE;
  if (recipe->stage == opencl::Stage::compile) return CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT;
  return recipe->linkOptions.library ? CL_PROGRAM_BINARY_TYPE_LIBRARY : CL_PROGRAM_BINARY_TYPE_EXECUTABLE;
}

const opencl::Build& Program::executable() const {
  if (result && binaryType() == CL_PROGRAM_BINARY_TYPE_EXECUTABLE) return *result();
  const char* why = "is not linked";
  if (!result) {
    why = "has not been built";
  } else if (building()) {
    why = "is still being built";
  } else if (result()->status != CL_SUCCESS) {
    why = "failed to build";
  }
  fail(CL_INVALID_PROGRAM_EXECUTABLE, "the program {}", why);
}

Kernel::Kernel(Ref<Program> program, const opencl::Signature& signature)
    : program(std::move(program)),
      attachment(this->program->attachment),
      signature(signature),
      handle(opencl::create("create the kernel", clCreateKernel, this->program->executable().program.get(),
                            signature.driverName.c_str())),
      arguments(signature.parameters.size()) {}

const opencl::Parameter& Kernel::parameter(std::uint32_t index) const {
  if (index >= arguments.size()) {
    fail(CL_INVALID_ARG_INDEX, "there is no argument {}; the kernel has {}", index, arguments.size());
  }
  return signature.parameters[index];
}

std::string Kernel::describe(std::uint32_t index) const {
  return fmt::format("argument {} ({} {})", index, parameter(index).typeName, parameter(index).name);
}

const opencl::KernelLimits& Kernel::limitsOn(const Device& device) const {
  for (const auto& limits : signature.limits) {
    if (limits.device == device.handle.get()) return limits;
  }
  fail(CL_INVALID_PROGRAM_EXECUTABLE, "the program was not built for {}", device.name);
}

void Kernel::set(std::uint32_t index, std::size_t size, const void* value, Ref<Object> object) {
  const cl_int status = clSetKernelArg(handle.get(), index, size, value);
  if (status != CL_SUCCESS) fail(status, "the driver refused {} bytes for {}", size, describe(index));
  Argument& argument = arguments[index];
  const auto* bytes = static_cast<const std::byte*>(value);
  argument.isSet = true;
  argument.size = size;
  argument.bytes.assign(bytes, bytes == nullptr ? nullptr : bytes + size);
  argument.object = std::move(object);
  argument.refusal.reset();
  argument.staysRefused = false;
  snapshot_.reset();
}

void Kernel::unset(std::uint32_t index) { arguments.at(index) = {}; }

void Kernel::refuse(std::uint64_t index, const Ref<Failure>& cause, bool asked) {
  if (index >= arguments.size()) return;
  if (!asked) unset(index);
  arguments[index].refusal = cause;
  arguments[index].staysRefused |= !asked;
}

Ref<Kernel> Kernel::clone() const {
  auto copy = std::make_shared<Kernel>(program, signature);
  for (std::uint32_t index = 0; index < arguments.size(); ++index) {
    const Argument& argument = arguments[index];
    const std::byte* bytes = argument.bytes.empty() ? nullptr : argument.bytes.data();
    if (argument.isSet) copy->set(index, argument.size, bytes, argument.object);
    copy->arguments[index] = argument;
  }
  return copy;
}

Ref<Kernel> Kernel::snapshot() {
  Ref<Kernel> copy = snapshot_.lock();
  if (!copy) snapshot_ = copy = clone();
  return copy;
}

}  // namespace pagecl::session
