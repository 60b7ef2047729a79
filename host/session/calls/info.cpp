#include "session/calls/info.hpp"

#include <cstring>

namespace pagecl::session {
namespace {

Json readTyped(InfoType type, const InfoSource& source) {
  using opencl::query;
  switch (type) {
    case InfoType::asUint:
      return query<cl_uint>(source);
    case InfoType::asInt:
      return query<cl_int>(source);
    case InfoType::asUlong:
      return query<cl_ulong>(source);
    case InfoType::asSize:
      return query<std::size_t>(source);
    case InfoType::asBool:
      return query<cl_bool>(source) != CL_FALSE;
    case InfoType::asString:
      return query<std::string>(source);
    case InfoType::asSizes:
      return query<std::vector<std::size_t>>(source);
    case InfoType::asVersions:
      break;
  }
  Json list = Json::array();
  for (const auto& [version, name] : query<std::vector<cl_name_version>>(source)) {
    list.push_back({{"name", std::string(name, strnlen(name, sizeof name))}, {"version", version}});
  }
  return list;
}

}  // namespace

const InfoRow& findInfo(std::string_view group, cl_uint name) {
  for (const InfoRow& row : infoRows()) {
    if (row.value == name && row.group == group) return row;
  }
  fail(CL_INVALID_VALUE, "{:#x} is not one of the {} queries", name, group);
}

Json readInfo(const InfoRow& row, const InfoSource& source) {
  try {
    return readTyped(row.type, source);
  } catch (const Error& error) {
    fail(error.code, "this driver has no answer to {}", row.name);
  }
}

}  // namespace pagecl::session
