#include "scratch.hpp"

#include <cstddef>

#include "../abi.h"
#include "kernel.hpp"
#include "link.hpp"
#include "retarget.hpp"

namespace pagecl::passes {
namespace {

constexpr Text asIsNodes = R"(
!900000000 = distinct !{!900000000, !{!"llvm.loop.unroll.disable"}, !{!"llvm.loop.isvectorized", i32 1}}
)";

/// LLVM declares intrinsics by itself.
bool isKept(Text key) {
  return !key.starts_with(primitivePrefix) && !key.starts_with(localVariable) && !key.substr(1).starts_with("llvm.");
}

}  // namespace

std::string loadFrom(Text base, std::int64_t offset, Text type, Text name) {
  return cat(name, ".at = getelementptr i8, ptr ", base, ", i32 ", offset, "\n", name, " = load ", type, ", ptr ", name,
             ".at\n");
}

std::string readLaunch() {
  std::string text = loadFrom("%launch", offsetof(PageclLaunch, dimensions), "i32", "%pagecl.dimensions");
  text += loadFrom("%launch", offsetof(PageclLaunch, printBuffer), "i32", "%pagecl.printBuffer");
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const auto load = [&](std::size_t array, Text name) {
      return loadFrom("%launch", static_cast<std::int64_t>(array + axis * sizeof(unsigned)), "i32",
                      cat("%pagecl.", name, ".", axis));
    };
    text += load(offsetof(PageclLaunch, globalOffset), "offset");
    text += load(offsetof(PageclLaunch, globalSize), "global");
    text += cat("%pagecl.groups.", axis, " = udiv i32 %pagecl.global.", axis, ", %pagecl.size.", axis, "\n");
  }
  return text;
}

Scratch::Scratch(const Flow& flow, Text wrapper, const Module& module) {
  placeVariables(flow, module);
  readArguments(wrapper);
}

void Scratch::placeVariables(const Flow& flow, const Module& module) {
  for (const std::string& key : flow.localVariables) {
    const Text variable = module.at(key);
    const std::vector<Text> parts = split(variable, ',');
    const std::int64_t offset = roundUp(localBytes, numberIn(split(parts.back(), ' ').back()));
    localBytes = offset + layoutOf(split(parts.front(), ' ').back(), module).size;
    instructions += cat(tokenOf(cat("%", key.substr(1))), " = getelementptr i8, ptr %scratch, i64 ", offset, "\n");
  }
  instructions += flow.localAddresses;
  instructions += cat(end, " = getelementptr i8, ptr %scratch, i64 ", roundUp(localBytes, PAGECL_ALIGNMENT), "\n");
}

void Scratch::readArguments(Text wrapper) {
  for (const Text parameter : split(parametersOf(wrapper), ',')) {
    const auto [type, name] = readOperand(parameter);
    const std::int64_t offset = numberIn(name.substr(name.find('.') + 1));
    if (name.starts_with(valueParameter)) {
      instructions += loadFrom("%arguments", offset, type, name);
    } else if (name.starts_with(structParameter)) {
      instructions += cat(name, " = getelementptr i8, ptr %arguments, i32 ", offset, "\n");
    } else {
      instructions += loadFrom("%arguments", offset, "i32", name + ".size");
      instructions += cat(name, ".over = add i32 ", name, ".size, ", PAGECL_ALIGNMENT - 1, "\n");
      instructions += cat(name, ".padded = and i32 ", name, ".over, ", -PAGECL_ALIGNMENT, "\n");
      instructions += cat(name, " = bitcast ptr ", end, " to ptr\n");
      end = name + ".end";
      instructions += cat(end, " = getelementptr i8, ptr ", name, ", i32 ", name, ".padded\n");
    }
  }
}

/// With the strictest alignment first, every field is aligned whatever the number of work-items.
void Scratch::placeFrames(std::vector<Field> fields, Text base, Text items) {
  std::ranges::stable_sort(fields, std::greater{}, [](const Field& field) { return field.layout.alignment; });
  for (const Field& field : fields) {
    instructions += cat(field.name, " = getelementptr [", frameBytes, " x i8], ptr ", base, ", i32 ", items, "\n");
    frameBytes += field.layout.size;
  }
}

std::string scoped(Text code, std::size_t copy) {
  return rewrite(code, [&](Text token) {
    if (token.starts_with("%.")) return cat("%r", copy, token.substr(1));
    return token.starts_with('.') ? cat("r", copy, token) : std::string(token);
  });
}

std::string entryHeader(Text name, Text parameters) {
  return cat("define i32 ", tokenOf(cat("@run.", name)), "(", parameters,
             R"() nounwind "no-builtins" "wasm-export-name"="run.)", name, "\" {\nentry:\n");
}

Lowered withEntries(const Module& module, const std::function<Entry(Text, Text)>& entryOf) {
  std::string types;
  std::string rest;
  std::vector<std::string> sizes;
  for (const auto& [key, text] : module) {
    if (key.starts_with(wrapperPrefix)) {
      const Text name = Text(key).substr(wrapperPrefix.size());
      const Entry entry = entryOf(name, text);
      rest += entry.code;
      sizes.push_back(
          cat(jsonString(name), R"(:{"localBytes":)", entry.localBytes, R"(,"frameBytes":)", entry.frameBytes, "}"));
    } else if (isKept(key)) {
      (key.starts_with('%') ? types : rest) += text + "\n";
    }
  }
  return {cat(wasmHeader, types, rest, asIsNodes), cat("{", join(sizes, ","), "}")};
}

}  // namespace pagecl::passes
