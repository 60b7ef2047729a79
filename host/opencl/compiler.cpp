#include "opencl/compiler.hpp"

#include <algorithm>

namespace pagecl::opencl {
namespace {

std::string nameOf(const Handle<cl_kernel>& kernel) {
  return query<std::string>(clGetKernelInfo, kernel.get(), CL_KERNEL_FUNCTION_NAME);
}

cl_uint arityOf(const Handle<cl_kernel>& kernel) {
  return query<cl_uint>(clGetKernelInfo, kernel.get(), CL_KERNEL_NUM_ARGS);
}

/// The type's name without a pointer's star.
std::string baseTypeName(const Parameter& parameter) {
  return parameter.typeName.substr(0, parameter.typeName.find_last_not_of("* ") + 1);
}

void setType(Parameter& parameter, const ValueType& type) {
  parameter.type = type;
  if (parameter.kind != ParameterKind::structure || type.scalar.empty()) return;
  parameter.kind = type.scalar == "sampler_t" ? ParameterKind::sampler : ParameterKind::value;
}

Parameter readParameter(cl_kernel kernel, cl_uint index) {
  Parameter parameter;
  parameter.name = query<std::string>(clGetKernelArgInfo, kernel, index, CL_KERNEL_ARG_NAME);
  parameter.typeName = query<std::string>(clGetKernelArgInfo, kernel, index, CL_KERNEL_ARG_TYPE_NAME);
  parameter.address = query<cl_uint>(clGetKernelArgInfo, kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER);
  parameter.access = query<cl_uint>(clGetKernelArgInfo, kernel, index, CL_KERNEL_ARG_ACCESS_QUALIFIER);
  parameter.qualifiers = query<cl_bitfield>(clGetKernelArgInfo, kernel, index, CL_KERNEL_ARG_TYPE_QUALIFIER);
  if (parameter.access != CL_KERNEL_ARG_ACCESS_NONE && !parameter.typeName.ends_with('*')) {
    parameter.kind = ParameterKind::image;
  } else if (parameter.address == CL_KERNEL_ARG_ADDRESS_LOCAL) {
    parameter.kind = ParameterKind::local;
  } else if (parameter.address != CL_KERNEL_ARG_ADDRESS_PRIVATE && parameter.typeName != "sampler_t") {
    parameter.kind = ParameterKind::buffer;
  }
  if (const auto type = builtInType(baseTypeName(parameter))) setType(parameter, *type);
  return parameter;
}

/// `described` is the same program, built with argument information.
Signature readSignature(const Recipe& recipe, const Handle<cl_kernel>& kernel, const Handle<cl_program>& described) {
  Signature signature{nameOf(kernel), {}, {}};
  const auto twin = create("create a kernel", clCreateKernel, described.get(), signature.name.c_str());
  for (cl_uint index = 0, count = arityOf(kernel); index < count; ++index) {
    signature.parameters.push_back(readParameter(twin.get(), index));
  }
  for (const auto& device : recipe.devices) {
    const auto ask = [&](cl_kernel_work_group_info name, auto kind) {
      return query<decltype(kind)>(clGetKernelWorkGroupInfo, kernel.get(), device.get(), name);
    };
    signature.limits.push_back({device.get(), ask(CL_KERNEL_WORK_GROUP_SIZE, std::size_t{}),
                                ask(CL_KERNEL_COMPILE_WORK_GROUP_SIZE, Triple{}),
                                ask(CL_KERNEL_LOCAL_MEM_SIZE, cl_ulong{})});
  }
  return signature;
}

bool hasPlainTypedef(std::string_view text) {
  constexpr std::string_view keyword = "typedef ";
  for (std::size_t at = text.find(keyword); at != std::string_view::npos; at = text.find(keyword, at + 1)) {
    if (!text.substr(at + keyword.size()).starts_with("struct")) return true;
  }
  return false;
}

/// A value needs its type to be passed at all. That of a pointer only serves to catch a buffer of the wrong kind, so it
/// is worth a second build only if it can be a number's.
void resolveTypedefs(const Recipe& recipe, std::vector<Signature>& kernels) {
  const bool mayNameNumbers = std::ranges::any_of(recipe.units, [](const Unit& unit) {
    return hasPlainTypedef(unit.source) || std::ranges::any_of(unit.headers, hasPlainTypedef, &Header::text);
  });
  std::set<std::string> names;
  for (const Signature& kernel : kernels) {
    for (const Parameter& parameter : kernel.parameters) {
      const std::string name = baseTypeName(parameter);
      const bool mayPointAtNumbers = mayNameNumbers && parameter.kind == ParameterKind::buffer &&
                                     parameter.type.scalar.empty() && name != "void" && !name.starts_with("struct ");
      if (parameter.kind == ParameterKind::structure || mayPointAtNumbers) names.insert(name);
    }
  }
  const auto types = resolveTypes(recipe, names);
  for (Signature& kernel : kernels) {
    for (Parameter& parameter : kernel.parameters) {
      if (const auto found = types.find(baseTypeName(parameter)); found != types.end())
        setType(parameter, found->second);
    }
  }
}

/// NVIDIA's assembler fails on the argument information of a kernel without parameters. This builds a twin of the
/// program, only to be asked about, in which a macro gives each such kernel a parameter.
Handle<cl_program> describedTwin(Recipe recipe, const Handle<cl_program>& program) {
  recipe.objects.clear();
  for (const auto& kernel : kernelsOf(program)) {
    if (arityOf(kernel) > 0) continue;
    for (Unit& unit : recipe.units) {
      unit.options.macros += fmt::format("#define {0}(unused) {0}(int pagecl_unused)\n", nameOf(kernel));
    }
  }
  const Attempt twin = attempt(recipe, true);
  if (twin.status != CL_SUCCESS) {
    fail(CL_KERNEL_ARG_INFO_NOT_AVAILABLE,
         "this driver cannot describe a program in which a kernel without parameters is also called; give it one");
  }
  return twin.program;
}

}  // namespace

Build build(const Recipe& recipe) {
  Build result;
  try {
    result = {attempt(recipe, true), {}};
    const bool needsTwin =
        result.status != CL_SUCCESS && (recipe.stage == Stage::link || result.log.find("ptxas") != std::string::npos);
    if (needsTwin) result = {attempt(recipe, false), {}};
    if (result.status != CL_SUCCESS || recipe.stage == Stage::compile || recipe.linkOptions.library) return result;
    const auto described = needsTwin ? describedTwin(recipe, result.program) : result.program;
    for (const auto& kernel : kernelsOf(result.program))
      result.kernels.push_back(readSignature(recipe, kernel, described));
    resolveTypedefs(recipe, result.kernels);
  } catch (const Error& error) {
    result.status = error.code;
    result.log += fmt::format("error: {}\n", error.what());
  }
  return result;
}

}  // namespace pagecl::opencl
