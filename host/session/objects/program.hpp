// Programs and kernels. Each build makes a fresh driver program.
#pragma once

#include "session/builds/binary.hpp"
#include "session/builds/builder.hpp"
#include "session/objects/context.hpp"

namespace pagecl::session {

struct Program final : Object {
  static constexpr cl_int invalid = CL_INVALID_PROGRAM;
  static constexpr std::string_view noun = "a program";

  /// The last build, or null if there was none or it is still running.
  [[nodiscard]] const opencl::Build* finished() const { return result ? result() : nullptr; }
  [[nodiscard]] bool building() const { return result && finished() == nullptr; }
  [[nodiscard]] cl_program_binary_type binaryType() const;
  [[nodiscard]] const opencl::Build& executable() const;
  /// What the last build was made of, or the binary. There must have been one or the other.
  [[nodiscard]] const std::vector<opencl::Unit>& units() const { return recipe ? recipe->units : loaded.value().units; }

  Ref<Context> context;
  std::vector<Ref<Device>> devices;
  /// Nothing for a program that was linked, or made from a binary.
  std::optional<std::string> source;
  std::optional<Binary> loaded;
  /// The status of the last build if its source is at fault.
  cl_int failure = CL_BUILD_PROGRAM_FAILURE;
  std::string options;
  std::shared_ptr<const opencl::Recipe> recipe;
  PolledBuild result;
  /// The latest build that was made only to learn the layouts of types.
  PolledBuild typeProbe;
  /// Each kernel holds a copy of this token. Its count shows whether the program has kernels, which bars a new build.
  std::shared_ptr<void> attachment = std::make_shared<char>();
  std::shared_ptr<void> charge;
  /// The builder holds a weak pointer to this token, which expires when the page releases the program.
  std::shared_ptr<void> wanted = std::make_shared<char>();
};

struct Kernel final : Object {
  static constexpr cl_int invalid = CL_INVALID_KERNEL;
  static constexpr std::string_view noun = "a kernel";

  struct Argument {
    bool isSet = false;
    /// What `clSetKernelArg` was given, for `cloneKernel`. Local memory has a size and no bytes.
    std::size_t size = 0;
    std::vector<std::byte> bytes;
    /// Drivers do not keep an argument alive.
    Ref<Object> object;
    /// Why the last value was refused. No launch runs until the page has been told, or has set another.
    Ref<Failure> refusal;
    /// The page did not ask about the refused call, so launches fail until it sets another value.
    bool staysRefused = false;
  };

  Kernel(Ref<Program> program, const opencl::Signature& signature);

  [[nodiscard]] const opencl::Parameter& parameter(std::uint32_t index) const;
  /// Such as "argument 1 (float factor)".
  [[nodiscard]] std::string describe(std::uint32_t index) const;
  [[nodiscard]] const opencl::KernelLimits& limitsOn(const Device& device) const;
  void set(std::uint32_t index, std::size_t size, const void* value, Ref<Object> object = nullptr);
  void unset(std::uint32_t index);
  /// Records a refused value. If the page has `asked` for the status, it may go on with the old value, as in C.
  void refuse(std::uint64_t index, const Ref<Failure>& cause, bool asked);
  [[nodiscard]] Ref<Kernel> clone() const;
  /// A frozen copy of the kernel and its arguments. Held launches share the copy until an argument is set.
  Ref<Kernel> snapshot();

  Ref<Program> program;
  std::shared_ptr<void> attachment;
  const opencl::Signature& signature;
  Handle<cl_kernel> handle;
  std::vector<Argument> arguments;

 private:
  std::weak_ptr<Kernel> snapshot_;
};

}  // namespace pagecl::session
