// Builds a program and learns its kernels' signatures, which every argument is checked against.
#pragma once

#include "opencl/recipe.hpp"
#include "opencl/region.hpp"
#include "opencl/type_probe.hpp"

namespace pagecl::opencl {

enum class ParameterKind { buffer, local, image, sampler, value, structure };

struct Parameter {
  std::string name;
  std::string typeName;
  cl_kernel_arg_address_qualifier address = 0;
  cl_kernel_arg_access_qualifier access = 0;
  cl_kernel_arg_type_qualifier qualifiers = 0;
  ParameterKind kind = ParameterKind::structure;
  /// The type of the value, or for a pointer the type that it points at.
  ValueType type;
};

struct KernelLimits {
  cl_device_id device = nullptr;
  std::size_t largestGroup = 0;
  /// Zeros unless the source has `reqd_work_group_size`.
  Triple requiredGroup{};
  /// The local memory that the kernel declares itself, not counting that of its arguments.
  cl_ulong localBytes = 0;
};

struct Signature {
  std::string name;
  /// It differs from `name` where a macro of the driver's has renamed the kernel.
  std::string driverName;
  std::vector<Parameter> parameters;
  /// For each device that the program is built for.
  std::vector<KernelLimits> limits;
};

struct Build : Attempt {
  /// Empty for a compiled object or a library.
  std::vector<Signature> kernels;
  Types types;
  /// The driver has refused to describe this program's arguments, and a twin was built for that.
  bool hasTwin = false;
};

/// Reports failure in the result. This can take minutes.
Build build(const Recipe& recipe);

/// A recipe that resolves the type `name`, and all those that the kernels of `built` take.
Recipe probeRecipe(Recipe recipe, const Build& built, const std::string& name);

}  // namespace pagecl::opencl
