// The source is built once more with empty kernels added. Each of their parameters points at an array whose length is a
// constant expression about a type, and the driver reports that length in the name of the parameter's type.
#include "opencl/type_probe.hpp"

#include <cstdlib>

#include "opencl/struct_marks.hpp"

namespace pagecl::opencl {
namespace {

/// The numbers that `PAGECL_CODE(T)` gives: 0 for an unknown type, then `numberTypes`, a sampler, and the structs.
std::size_t samplerCode() { return numberTypes().size() + 1; }

std::string codeMacro(const std::vector<MarkedStruct>& structs) {
  std::string text = "\n\n";
  std::string sum = "__builtin_types_compatible_p(T, signed char)";
  std::size_t code = 0;
  const auto add = [&](std::string_view type, std::string_view neededMacro) {
    text += fmt::format(
        "#ifdef {0}\n#define PAGECL_IS_{1}(T) __builtin_types_compatible_p(T, {2}) * {1}\n"
        "#else\n#define PAGECL_IS_{1}(T) 0\n#endif\n",
        neededMacro, ++code, type);
    sum += fmt::format(" + PAGECL_IS_{}(T)", code);
  };
  for (const char* extension : {"cl_khr_fp16", "cl_khr_fp64"}) {
    text += fmt::format("#ifdef {0}\n#pragma OPENCL EXTENSION {0} : enable\n#endif\n", extension);
  }
  for (const auto& [name, type] : numberTypes()) {
    add(name, type.scalar == "double" ? "cl_khr_fp64" : type.scalar == "half" ? "cl_khr_fp16" : "__OPENCL_VERSION__");
  }
  add("sampler_t", "__OPENCL_VERSION__");
  for (const MarkedStruct& marked : structs) {
    const std::string macro = fmt::format("PAGECL_{}", marked.mark);
    add(macro, macro);
  }
  return text + fmt::format("#define PAGECL_CODE(T) ({})\n", sum);
}

constexpr std::string_view probePrefix = "pagecl_probe_";

std::size_t numberAfter(const std::string& text, char last) {
  return std::strtoull(text.c_str() + (text.rfind(last) + 1), nullptr, 10);
}

/// The message of the log's first error, without its place, which lies in text that the author has not written.
std::string firstError(const std::string& log) {
  const std::size_t end = log.find('\n', log.find("error"));
  const std::string upToEnd = log.substr(0, end);
  return upToEnd.substr(upToEnd.rfind(':') + 1).erase(0, 1);
}

/// One build that asks about the recipe's names, and about all the structs of one unit.
class Probe {
 public:
  Probe(Recipe recipe, std::size_t unitIndex, bool withFields) : recipe_(std::move(recipe)) {
    Unit& unit = recipe_.units[unitIndex];
    if (unitIndex < recipe_.objects.size()) recipe_.objects[unitIndex] = nullptr;
    if (withFields) {
      unit.source = marks_.mark(unit.source);
      for (Header& header : unit.headers) header.text = marks_.mark(header.text);
    }
    for (const std::string& name : recipe_.typeNames) askType(name, "1");
    for (const MarkedStruct& marked : marks_.structs) {
      firstQuestions_.push_back(answers_.size());
      for (const MarkedMember& member : marked.members) askMember(marked.mark, member);
    }
    fields_.resize(marks_.structs.size());
    unit.source += codeMacro(marks_.structs) + kernels_ + ") {}\n";
    unit.options.flags += "-w ";
  }

  /// Resolves all of the names, or none.
  bool run(Types& types) try {
    const Attempt built = attempt(recipe_, true);
    if (built.status != CL_SUCCESS) fail(built.status, "{}", firstError(built.log));
    for (const auto& kernel : kernelsOf(built.program)) readAnswers(kernel.get());
    std::size_t question = 0;
    for (const std::string& name : recipe_.typeNames) types.byName[name] = readType(question);
    return true;
  } catch (const Error& error) {
    if (types.fault.empty()) types.fault = error.what();
    return false;
  }

  [[nodiscard]] bool hasMarks() const { return !marks_.structs.empty(); }

 private:
  /// The answer stays 0 unless `condition`, which is for `#if`, holds.
  void ask(std::string_view expression, std::string_view condition) {
    // Every device takes 256 bytes of parameters.
    constexpr std::size_t mostInKernel = 31;
    const std::size_t number = answers_.size();
    answers_.push_back(0);
    if (number % mostInKernel == 0) {
      if (number > 0) kernels_ += ") {}\n";
      kernels_ += fmt::format("__kernel void {}{}(int pagecl_unused\n", probePrefix, number);
    }
    kernels_ +=
        fmt::format("#if {}\n, __global char (*pagecl_answer_{})[{} + 1]\n#endif\n", condition, number, expression);
  }

  void askType(std::string_view type, std::string_view condition) {
    ask(fmt::format("PAGECL_CODE({})", type), condition);
    ask(fmt::format("sizeof({})", type), condition);
  }

  void askMember(std::size_t parent, const MarkedMember& member) {
    const std::string condition = fmt::format("defined PAGECL_{} && defined PAGECL_{}", parent, member.mark);
    ask(fmt::format("__builtin_offsetof(PAGECL_{}, {})", parent, member.name), condition);
    std::string value = fmt::format("((PAGECL_{}*)0)->{}", parent, member.name);
    for (std::size_t level = 0; level < member.rank; ++level, value += "[0]") {
      ask(fmt::format("sizeof({})", value), condition);
    }
    askType(fmt::format("__typeof__({})", value), condition);
  }

  void readAnswers(cl_kernel kernel) {
    if (!query<std::string>(clGetKernelInfo, kernel, CL_KERNEL_FUNCTION_NAME).starts_with(probePrefix)) return;
    const auto count = query<cl_uint>(clGetKernelInfo, kernel, CL_KERNEL_NUM_ARGS);
    for (cl_uint index = 1; index < count; ++index) {
      const auto number = numberAfter(query<std::string>(clGetKernelArgInfo, kernel, index, CL_KERNEL_ARG_NAME), '_');
      const auto length =
          numberAfter(query<std::string>(clGetKernelArgInfo, kernel, index, CL_KERNEL_ARG_TYPE_NAME), '[');
      if (length == 0 || number >= answers_.size()) fail(CL_INVALID_OPERATION, "this driver does not describe types");
      answers_[number] = length - 1;
    }
  }

  /// Reads the answers to `askType`, and moves `question` past them.
  ValueType readType(std::size_t& question) {
    const std::size_t code = answers_[question++];
    const std::size_t bytes = answers_[question++];
    if (code == samplerCode()) return {"sampler_t"};
    if (code > 0 && code < samplerCode()) return numberTypes()[code - 1].second;
    const std::size_t index = code - samplerCode() - 1;
    return {"", 1, bytes, index < fields_.size() ? fieldsOf(index) : nullptr};
  }

  std::shared_ptr<const std::vector<Field>> fieldsOf(std::size_t index) {
    if (fields_[index]) return fields_[index];
    std::vector<Field> fields;
    std::size_t question = firstQuestions_[index];
    for (const MarkedMember& member : marks_.structs[index].members) {
      Field field{member.name, answers_[question++], {}, std::vector<std::size_t>(member.rank)};
      for (std::size_t level = member.rank; level > 0; --level) field.arrayBytes[level - 1] = answers_[question++];
      field.type = readType(question);
      const bool exists = field.type.bytes > 0 && (member.rank == 0 || field.arrayBytes.back() > 0);
      if (exists) fields.push_back(std::move(field));
    }
    return fields_[index] = std::make_shared<const std::vector<Field>>(std::move(fields));
  }

  Recipe recipe_;
  StructMarks marks_;
  std::string kernels_;
  std::vector<std::size_t> answers_;
  /// For each struct: the number of the first question about its members, and its fields once they have been read.
  std::vector<std::size_t> firstQuestions_;
  std::vector<std::shared_ptr<const std::vector<Field>>> fields_;
};

bool resolveIn(const Recipe& recipe, std::size_t unit, Types& types) {
  Probe probe(recipe, unit, true);
  // A misread field must not keep the other types unknown.
  return probe.run(types) || (probe.hasMarks() && Probe(recipe, unit, false).run(types));
}

}  // namespace

Types resolveTypes(const Recipe& recipe) {
  Types types;
  for (std::size_t unit = 0; unit < recipe.units.size() && types.byName.size() < recipe.typeNames.size(); ++unit) {
    if (resolveIn(recipe, unit, types) || recipe.typeNames.size() == 1) continue;
    // One unit of a linked program knows only some of the names.
    Recipe single = recipe;
    for (const std::string& name : recipe.typeNames) {
      single.typeNames = {name};
      if (!types.byName.contains(name)) resolveIn(single, unit, types);
    }
  }
  return types;
}

}  // namespace pagecl::opencl
