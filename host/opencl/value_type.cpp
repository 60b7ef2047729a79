// Types are resolved without running anything: the source is built once more with empty kernels whose
// `reqd_work_group_size` holds constant expressions about the type, and the driver reports their values.
#include "opencl/value_type.hpp"

#include <array>

#include "opencl/region.hpp"

namespace pagecl::opencl {
namespace {

struct Scalar {
  std::string_view name;
  std::size_t bytes;
  /// The macro that tells whether the compiler has the type.
  std::string_view feature = "__OPENCL_VERSION__";
};

constexpr std::array<Scalar, 11> scalars{{{"char", 1},
                                          {"uchar", 1},
                                          {"short", 2},
                                          {"ushort", 2},
                                          {"int", 4},
                                          {"uint", 4},
                                          {"long", 8},
                                          {"ulong", 8},
                                          {"float", 4},
                                          {"double", 8, "cl_khr_fp64"},
                                          {"half", 2, "cl_khr_fp16"}}};
constexpr std::array<std::size_t, 6> widths{1, 2, 3, 4, 8, 16};
constexpr std::size_t samplerCode = scalars.size() * widths.size() + 1;
/// Compilers reject work-groups of more than 1,024 items, so numbers are reported as digits of this base.
constexpr std::size_t digitBase = 32;

std::string vectorName(const Scalar& scalar, std::size_t width) {
  return width == 1 ? std::string(scalar.name) : fmt::format("{}{}", scalar.name, width);
}

/// Built-in types are numbered from 1. 0 is any other type.
ValueType typeWithCode(std::size_t code) {
  const Scalar& scalar = scalars.at((code - 1) / widths.size());
  const std::size_t width = widths[(code - 1) % widths.size()];
  return {scalar.name, width, scalar.bytes * (width == 3 ? 4 : width)};
}

/// Source for the macro `PAGECL_CODE(T)`, which gives the number that `typeWithCode` takes.
std::string codeMacro() {
  std::string text = "\n";
  std::string sum = fmt::format(
      "__builtin_types_compatible_p(T, signed char) + __builtin_types_compatible_p(T, sampler_t) * {}", samplerCode);
  std::size_t code = 0;
  for (const Scalar& scalar : scalars) {
    text += fmt::format("#ifdef {}\n", scalar.feature);
    if (scalar.feature.starts_with("cl_"))
      text += fmt::format("#pragma OPENCL EXTENSION {} : enable\n", scalar.feature);
    text += fmt::format("#define PAGECL_IS_{}(T) 0", scalar.name);
    for (const std::size_t width : widths) {
      text += fmt::format(" + __builtin_types_compatible_p(T, {}) * {}", vectorName(scalar, width), ++code);
    }
    text += fmt::format("\n#else\n#define PAGECL_IS_{}(T) 0\n#endif\n", scalar.name);
    sum += fmt::format(" + PAGECL_IS_{}(T)", scalar.name);
  }
  return text + fmt::format("#define PAGECL_CODE(T) ({})\n", sum);
}

std::string probesFor(std::size_t index, std::string_view name) {
  return fmt::format(
      "__kernel __attribute__((reqd_work_group_size(PAGECL_CODE({1}) + 1, sizeof({1}) / {2} / {2} + 1, 1)))\n"
      "void pagecl_code_{0}(__global int* pagecl_unused) {{}}\n"
      "__kernel __attribute__((reqd_work_group_size(sizeof({1}) % {2} + 1, sizeof({1}) / {2} % {2} + 1, 1)))\n"
      "void pagecl_size_{0}(__global int* pagecl_unused) {{}}\n",
      index, name, digitBase);
}

ValueType readProbes(const Recipe& recipe, const Handle<cl_program>& program, std::size_t index) {
  const auto report = [&](std::string_view what) {
    const std::string name = fmt::format("pagecl_{}_{}", what, index);
    const auto kernel = create("create a kernel", clCreateKernel, program.get(), name.c_str());
    const auto group = query<Triple>(clGetKernelWorkGroupInfo, kernel.get(), recipe.devices.front().get(),
                                     CL_KERNEL_COMPILE_WORK_GROUP_SIZE);
    return std::pair{group[0] - 1, group[1] - 1};
  };
  const auto [code, high] = report("code");
  if (code == samplerCode) return {"sampler_t"};
  if (code > 0 && code < samplerCode) return typeWithCode(code);
  const auto [low, middle] = report("size");
  return {"", 1, (high * digitBase + middle) * digitBase + low};
}

/// Resolves all of `names` within one unit, or none.
bool resolveIn(Recipe recipe, std::size_t unit, const std::set<std::string>& names,
               std::map<std::string, ValueType>& types) {
  std::string& source = recipe.units[unit].source;
  source += codeMacro();
  std::size_t index = 0;
  for (const std::string& name : names) source += probesFor(index++, name);
  recipe.units[unit].options.flags += "-w ";
  const Attempt probe = attempt(recipe, false);
  if (probe.status != CL_SUCCESS) return false;
  index = 0;
  for (const std::string& name : names) types[name] = readProbes(recipe, probe.program, index++);
  return true;
}

}  // namespace

std::optional<ValueType> builtInType(std::string_view name) {
  if (name == "sampler_t") return ValueType{"sampler_t"};
  std::size_t code = 0;
  for (const Scalar& scalar : scalars) {
    for (const std::size_t width : widths) {
      ++code;
      if (name.starts_with(scalar.name) && name == vectorName(scalar, width)) return typeWithCode(code);
    }
  }
  return std::nullopt;
}

std::map<std::string, ValueType> resolveTypes(const Recipe& recipe, const std::set<std::string>& names) {
  std::map<std::string, ValueType> types;
  for (std::size_t unit = 0; unit < recipe.units.size() && types.size() < names.size(); ++unit) {
    if (resolveIn(recipe, unit, names, types) || names.size() == 1) continue;
    // A linked program's unit knows only some of the names.
    for (const std::string& name : names) {
      if (!types.contains(name)) resolveIn(recipe, unit, {name}, types);
    }
  }
  return types;
}

}  // namespace pagecl::opencl
