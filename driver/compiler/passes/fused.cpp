#include "fused.hpp"

#include <set>

namespace pagecl::passes {
namespace {

constexpr Text intrinsicPrefix = "@llvm.fma.";

constexpr Text declarations = R"(
declare hidden <4 x float> @__pagecl_fused_f32(<4 x float>, <4 x float>, <4 x float>) nounwind willreturn memory(none)
declare hidden <2 x double> @__pagecl_fused_f64(<2 x double>, <2 x double>, <2 x double>) nounwind willreturn memory(none)
)";

/// `suffix` is such as "f32" or "v8f64". Lanes beyond the operands' own are zero.
std::string definition(Text suffix) {
  const Text precision = suffix.substr(suffix.find('f'));
  const Text element = precision == "f32" ? "float" : "double";
  const std::int64_t width = precision == "f32" ? 4 : 2;
  const std::int64_t count = suffix.starts_with('v') ? numberIn(suffix.substr(1)) : 1;
  const std::string whole = cat("<", count, " x ", element, ">");
  const std::string part = cat("<", width, " x ", element, ">");
  const std::string type = count == 1 ? std::string(element) : whole;

  std::string text = cat("define internal ", type, " @fused.", suffix, "(", type, " %a, ", type, " %b, ", type,
                         " %c) alwaysinline {\n");
  for (const Text name : {"%a", "%b", "%c"}) text += cat(name, ".all = bitcast ", type, " ", name, " to ", whole, "\n");
  std::string result = "poison";
  for (std::int64_t first = 0; first < count; first += width) {
    std::vector<std::string> lanes;
    for (std::int64_t lane = first; lane < first + width; ++lane) lanes.push_back(cat("i32 ", std::min(lane, count)));
    std::vector<std::string> arguments;
    for (const Text name : {"%a", "%b", "%c"}) {
      text += cat(name, first, " = shufflevector ", whole, " ", name, ".all, ", whole, " zeroinitializer, <", width,
                  " x i32> <", join(lanes, ", "), ">\n");
      arguments.push_back(cat(part, " ", name, first));
    }
    text += cat("%part", first, " = call ", part, " @__pagecl_fused_", precision, "(", join(arguments, ", "), ")\n");
    for (std::int64_t lane = first; lane < std::min(first + width, count); ++lane) {
      text += cat("%lane", lane, " = extractelement ", part, " %part", first, ", i32 ", lane - first, "\n");
      text += cat("%with", lane, " = insertelement ", whole, " ", result, ", ", element, " %lane", lane, ", i32 ", lane,
                  "\n");
      result = cat("%with", lane);
    }
  }
  return text + cat("%result = bitcast ", whole, " ", result, " to ", type, "\nret ", type, " %result\n}\n");
}

}  // namespace

std::string withVectorFma(Text module) {
  if (!contains(module, intrinsicPrefix)) return std::string(module);
  std::set<Text> suffixes;
  std::string text = rewrite(module, [&](Text token) {
    if (!token.starts_with(intrinsicPrefix)) return std::string(token);
    const Text suffix = token.substr(intrinsicPrefix.size());
    suffixes.insert(suffix);
    return cat("@fused.", suffix);
  });
  for (const Text suffix : suffixes) text += definition(suffix);
  return cat(text, declarations);
}

}  // namespace pagecl::passes
