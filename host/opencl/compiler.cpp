#include "opencl/compiler.hpp"

#include <algorithm>
#include <cctype>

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

/// PoCL's macros put `_cl_` ahead of the name of each built-in function, even where that is the name of a kernel.
std::string authorsName(const Recipe& recipe, const std::string& name) {
  constexpr std::string_view prefix = "_cl_";
  const auto holdsName = [&](std::string_view text) { return text.find(name) != std::string_view::npos; };
  const bool isSpeltOut = std::ranges::any_of(recipe.units, [&](const Unit& unit) {
    return holdsName(unit.source) || holdsName(unit.options.macros) ||
           std::ranges::any_of(unit.headers, holdsName, &Header::text);
  });
  return name.starts_with(prefix) && !isSpeltOut ? name.substr(prefix.size()) : name;
}

/// `described` is the same program, built with argument information.
Signature readSignature(const Recipe& recipe, const Handle<cl_kernel>& kernel, const Handle<cl_program>& described) {
  Signature signature{authorsName(recipe, nameOf(kernel)), nameOf(kernel), {}, {}};
  const auto twin = create("create a kernel", clCreateKernel, described.get(), signature.driverName.c_str());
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

/// Whether `name` is words alone, such as `Body` or `struct body`.
bool isTypeName(std::string_view name) {
  const auto fits = [](unsigned char byte) {
    return std::isalnum(byte) != 0 || byte == '_' || byte == ' ' || byte >= 0x80;
  };
  return !name.empty() && std::ranges::all_of(name, fits);
}

/// The kernels' types that the driver reports only by name: those of values, and with `pointers` those pointed at.
std::set<std::string> unknownTypes(const std::vector<Signature>& kernels, bool pointers) {
  std::set<std::string> names;
  for (const Signature& kernel : kernels) {
    for (const Parameter& parameter : kernel.parameters) {
      const std::string name = baseTypeName(parameter);
      const bool isWanted =
          parameter.kind == ParameterKind::structure || (pointers && parameter.kind == ParameterKind::buffer);
      if (isWanted && parameter.type.scalar.empty() && name != "void" && isTypeName(name)) names.insert(name);
    }
  }
  return names;
}

/// A value needs its type to be passed at all. The type that a pointer points at only serves to catch a buffer of the
/// wrong kind, so it is worth a second build only if the source may have a typedef of a number type.
void resolveTypedefs(Recipe recipe, Build& build) {
  const bool mayNameNumbers = std::ranges::any_of(recipe.units, [](const Unit& unit) {
    return hasPlainTypedef(unit.source) || std::ranges::any_of(unit.headers, hasPlainTypedef, &Header::text);
  });
  if (unknownTypes(build.kernels, mayNameNumbers).empty()) return;
  recipe.typeNames = unknownTypes(build.kernels, true);
  build.types = resolveTypes(recipe);
  for (Signature& kernel : build.kernels) {
    for (Parameter& parameter : kernel.parameters) {
      const auto found = build.types.byName.find(baseTypeName(parameter));
      if (found != build.types.byName.end()) setType(parameter, found->second);
    }
  }
}

/// NVIDIA's assembler fails on the argument information of a kernel without parameters. This is the recipe of a twin of
/// the program, only to be asked about, in which a macro gives each such kernel a parameter.
Recipe twinOf(Recipe recipe, const Handle<cl_program>& program) {
  recipe.objects.clear();
  for (const auto& kernel : kernelsOf(program)) {
    if (arityOf(kernel) > 0) continue;
    for (Unit& unit : recipe.units) {
      unit.options.macros += fmt::format("#define {0}(unused) {0}(int pagecl_unused)\n", nameOf(kernel));
    }
  }
  return recipe;
}

void describe(const Recipe& recipe, Build& build) {
  const Recipe described = build.hasTwin ? twinOf(recipe, build.program) : recipe;
  const Attempt twin = build.hasTwin ? attempt(described, true) : Attempt(build);
  if (twin.status != CL_SUCCESS) {
    fail(CL_KERNEL_ARG_INFO_NOT_AVAILABLE,
         "this driver cannot describe a program in which a kernel without parameters is also called; give it one");
  }
  for (const auto& kernel : kernelsOf(build.program))
    build.kernels.push_back(readSignature(recipe, kernel, twin.program));
  resolveTypedefs(described, build);
}

}  // namespace

Build build(const Recipe& recipe) {
  constexpr std::size_t longestLog = 1U << 20;
  Build result;
  if (!recipe.typeNames.empty()) {
    result.types = resolveTypes(recipe);
    return result;
  }
  Attempt& made = result;
  try {
    made = attempt(recipe, true);
    result.hasTwin =
        made.status != CL_SUCCESS && (recipe.stage == Stage::link || made.log.find("ptxas") != std::string::npos);
    if (result.hasTwin) made = attempt(recipe, false);
    if (made.status == CL_SUCCESS && recipe.stage != Stage::compile && !recipe.linkOptions.library)
      describe(recipe, result);
  } catch (const Error& error) {
    made.status = error.code;
    made.log += fmt::format("error: {}\n", error.what());
  }
  if (made.log.size() > longestLog) made.log.replace(longestLog, std::string::npos, "\n(The log is cut at 1 MiB.)\n");
  return result;
}

Recipe probeRecipe(Recipe recipe, const Build& built, const std::string& name) {
  if (!isTypeName(name)) {
    fail(CL_INVALID_VALUE, R"(struct() takes a type's name, such as "Body" or "struct body", not "{}")", excerpt(name));
  }
  if (built.hasTwin) recipe = twinOf(std::move(recipe), built.program);
  recipe.typeNames = unknownTypes(built.kernels, true);
  recipe.typeNames.insert(name);
  return recipe;
}

}  // namespace pagecl::opencl
