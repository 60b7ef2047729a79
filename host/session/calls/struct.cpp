// The layouts of a program's structs, in the form that the everyday API's `StructType` shows.
#include "session/generated/calls.hpp"

namespace pagecl::session::calls {
namespace {

Json listOf(std::size_t length, std::size_t bytes, Json element) {
  return {{"byteLength", bytes}, {"length", length}, {"element", std::move(element)}};
}

Json describeType(const opencl::ValueType& type) {
  if (type.width > 1) return listOf(type.width, type.bytes, describeType(*opencl::builtInType(type.scalar)));
  Json description{{"byteLength", type.bytes}};
  if (!type.scalar.empty()) description["scalar"] = type.scalar;
  if (!type.fields) return description;
  Json& fields = description["fields"] = Json::array();
  for (const opencl::Field& field : *type.fields) {
    Json inner = describeType(field.type);
    for (const std::size_t bytes : field.arrayBytes) {
      const auto elementBytes = inner["byteLength"].get<std::size_t>();
      inner = listOf(bytes / elementBytes, bytes, std::move(inner));
    }
    fields.push_back({{"name", field.name}, {"offset", field.offset}, {"type", std::move(inner)}});
  }
  return description;
}

Json structIn(const opencl::Build& build, const std::string& name) {
  const auto found = build.types.byName.find(name);
  if (found != build.types.byName.end() && found->second.fields) return describeType(found->second);
  fail(CL_INVALID_VALUE, "the fields of {} were not found: {}", name,
       build.types.fault.empty() ? name + " is no struct that the source spells out" : build.types.fault);
}

}  // namespace

Outcome describeStruct(State& state, const DescribeStruct& call) {
  Program& program = *call.program;
  const opencl::Build& executable = program.executable();
  for (const opencl::Build* build : {&executable, program.typeProbe ? program.typeProbe() : nullptr}) {
    if (build != nullptr && build->types.byName.contains(call.name)) return Outcome::of(structIn(*build, call.name));
  }
  const auto recipe = std::make_shared<opencl::Recipe>(probeRecipe(*program.recipe, executable, call.name));
  const PolledBuild probe = program.typeProbe = state.builder.start(recipe, program.wanted);
  return Outcome::when([probe] { return probe() != nullptr; },
                       [probe, name = call.name] { return structIn(*probe(), name); });
}

}  // namespace pagecl::session::calls
