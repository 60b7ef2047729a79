#include "session/builds/binary.hpp"

#include "session/scheduling/outcome.hpp"

namespace pagecl::session {
namespace {

using opencl::Error;
using opencl::fail;

/// Users store binaries, so a new format needs a new number, and the old one must still be read.
constexpr std::string_view binaryMark = "PageCL program 1\n";

std::string sourceIn(const Json& value) {
  auto text = value.get<std::string>();
  if (text.find('\0') != std::string::npos) fail(CL_INVALID_BINARY, "a source has a NUL");
  return text;
}

opencl::Unit unitIn(const Json& value) {
  const auto& options = value.at("options").get_ref<const std::string&>();
  opencl::Unit unit{sourceIn(value.at("source")), parseBuildOptions(options, opencl::Stage::compile), {}};
  for (const Json& header : value.at("headers")) {
    unit.headers.push_back({header.at("name").get<std::string>(), sourceIn(header.at("text"))});
    opencl::requireHeaderName(unit.headers.back().name);
  }
  return unit;
}

}  // namespace

std::string writeBinary(cl_program_binary_type type, const std::vector<opencl::Unit>& units) {
  Json list = Json::array();
  for (const opencl::Unit& unit : units) {
    Json headers = Json::array();
    for (const auto& [name, text] : unit.headers) headers.push_back({{"name", name}, {"text", text}});
    list.push_back({{"source", unit.source}, {"options", unit.options.text}, {"headers", headers}});
  }
  const Json whole{{"type", type}, {"units", list}};
  return std::string(binaryMark) + whole.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Binary readBinary(std::string_view text) {
  if (!text.starts_with(binaryMark)) {
    fail(CL_INVALID_BINARY,
         "the binary is not one that PageCL made, and a driver's own are never loaded; build from source");
  }
  try {
    const Json whole = Json::parse(text.substr(binaryMark.size()));
    Binary binary{whole.at("type").get<cl_program_binary_type>(), {}};
    for (const Json& unit : whole.at("units")) binary.units.push_back(unitIn(unit));
    const bool hasType = binary.type == CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT ||
                         binary.type == CL_PROGRAM_BINARY_TYPE_LIBRARY ||
                         binary.type == CL_PROGRAM_BINARY_TYPE_EXECUTABLE;
    if (!hasType || binary.units.empty()) fail(CL_INVALID_BINARY, "it holds no program");
    return binary;
  } catch (const Error& error) {
    fail(CL_INVALID_BINARY, "the binary is damaged: {}", error.what());
  } catch (const Json::exception&) {
    fail(CL_INVALID_BINARY, "the binary is damaged or cut short; build from source");
  }
}

}  // namespace pagecl::session
