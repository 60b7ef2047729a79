#include "kernel.hpp"

#include "instruction.hpp"

namespace pagecl::passes {
namespace {

/// The values of `cl.h`. Address qualifiers are in the order of SPIR's address spaces.
constexpr int addressQualifiers[] = {0x119E, 0x119B, 0x119D, 0x119C};
constexpr std::size_t localSpace = 3;

int accessQualifier(Text name) {
  return name == "read_only" ? 0x11A0 : name == "write_only" ? 0x11A1 : name == "read_write" ? 0x11A2 : 0x11A3;
}

int typeQualifiers(Text names) {
  return (contains(names, "const") ? 1 : 0) + (contains(names, "restrict") ? 2 : 0) +
         (contains(names, "volatile") ? 4 : 0);
}

class Metadata {
 public:
  Metadata(Text attachments, const Module& module) : tokens_(tokensOf(attachments, "!")), module_(module) {}

  /// The elements of the node with this name. There are none if the kernel lacks it.
  [[nodiscard]] std::vector<Text> list(Text name) const {
    const auto found = std::ranges::find(tokens_, cat("!", name));
    if (found == tokens_.end()) return {};
    const Text node = module_.find(found[1])->second;
    return split(inside(node, node.find('{')), ',');
  }

  [[nodiscard]] Text string(Text name, std::size_t index) const {
    const Text element = list(name)[index];
    return element.substr(2, element.size() - 3);
  }

  [[nodiscard]] std::vector<std::string> numbers(Text name) const {
    std::vector<std::string> values;
    for (const Text element : list(name)) values.push_back(readOperand(element).value);
    return values;
  }

 private:
  std::vector<Text> tokens_;
  const Module& module_;
};

/// The hint holds a value of the type, and whether that is signed.
std::string hintedType(const std::vector<Text>& hint, const Module& module) {
  const std::string type = readOperand(hint[0]).type;
  const bool isVector = type.starts_with('<');
  std::string name(isVector ? memberOf(type, 0, module) : type);
  if (name.starts_with('i')) {
    const Text integer = name == "i8" ? "char" : name == "i16" ? "short" : name == "i32" ? "int" : "long";
    name = cat(hint[1].ends_with('0') ? "u" : "", integer);
  }
  return isVector ? cat(name, numberIn(type.substr(1))) : name;
}

std::string attributesOf(const Metadata& metadata, const Module& module) {
  std::vector<std::string> attributes;
  for (const Text name : {"reqd_work_group_size", "work_group_size_hint"}) {
    const auto sizes = metadata.numbers(name);
    if (!sizes.empty()) attributes.push_back(cat(name, "(", join(sizes, ","), ")"));
  }
  const auto hint = metadata.list("vec_type_hint");
  if (!hint.empty()) attributes.push_back(cat("vec_type_hint(", hintedType(hint, module), ")"));
  return join(attributes, " ");
}

Text kindOf(const Metadata& metadata, std::size_t index, std::size_t space) {
  if (metadata.string("kernel_arg_base_type", index) == "sampler_t") return "sampler";
  if (metadata.string("kernel_arg_access_qual", index) != "none") return "image";
  return space == localSpace ? "local" : space == 0 ? "value" : "buffer";
}

}  // namespace

Kernel describeKernel(Text key, Text attachments, const Module& module) {
  const Metadata metadata(attachments, module);
  const std::vector<std::string> spaces = metadata.numbers("kernel_arg_addr_space");
  std::vector<std::string> parameters;
  std::vector<std::string> arguments;
  std::vector<std::string> descriptions;
  std::int64_t end = 0;
  for (const Text parameter : split(parametersOf(module.find(key)->second), ',')) {
    const std::size_t index = parameters.size();
    const auto space = static_cast<std::size_t>(numberIn(spaces[index]));
    const std::size_t byValue = parameter.find("byval(");
    const bool isStruct = byValue != Text::npos;
    const std::string type = readOperand(parameter).type;
    Layout layout = layoutOf(isStruct ? inside(parameter, parameter.find('(', byValue)) : type, module);
    if (isStruct) layout.alignment = numberIn(parameter.substr(parameter.rfind(" align ") + Text(" align ").size()));
    const std::int64_t offset = roundUp(end, layout.alignment);
    end = offset + layout.size;
    // An empty struct must not share its offset, which names it.
    if (layout.size == 0) ++end;

    const std::string name = cat(isStruct              ? structParameter
                                 : space == localSpace ? localParameter
                                                       : valueParameter,
                                 offset);
    parameters.push_back(cat(type, isStruct ? " noalias readonly " : " ", name));
    arguments.push_back(cat(replaceAll(parameter.substr(0, parameter.rfind(' ')), " noalias", ""), " ", name));
    descriptions.push_back(cat(R"({"kind":")", kindOf(metadata, index, space), R"(","offset":)", offset,  //
                               R"(,"size":)", layout.size,                                                //
                               R"(,"name":)", jsonString(metadata.string("kernel_arg_name", index)),      //
                               R"(,"typeName":)", jsonString(metadata.string("kernel_arg_type", index)),  //
                               R"(,"address":)", addressQualifiers[space],                                //
                               R"(,"access":)", accessQualifier(metadata.string("kernel_arg_access_qual", index)),
                               R"(,"qualifiers":)", typeQualifiers(metadata.string("kernel_arg_type_qual", index)),
                               "}"));
  }
  const Text name = key.substr(key.find('.') + 1);
  const std::string required = join(metadata.numbers("reqd_work_group_size"), ",");
  return {cat("define void ", tokenOf(cat(wrapperPrefix, name)), "(", join(parameters, ", "), ") {\n  call void ",
              tokenOf(key), "(", join(arguments, ", "), ") alwaysinline\n  ret void\n}"),
          cat(R"("name":)", jsonString(name), R"(,"parameters":[)", join(descriptions, ","), R"(],"argumentBytes":)",
              end, R"(,"attributes":")", attributesOf(metadata, module), R"(","requiredSize":[)",
              required.empty() ? "0,0,0" : required, "]")};
}

}  // namespace pagecl::passes
