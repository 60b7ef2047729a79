// The shapes of the tables that are generated from protocol/.
#pragma once

#include <span>

#include "session/arguments.hpp"
#include "session/outcome.hpp"

namespace pagecl::session {

struct CallRow {
  std::string_view name;
  std::size_t arity;
  /// The place of the argument that holds a new object's id, or -1.
  int creates;
  bool allocates;
  Outcome (*run)(State& state, Arguments& in);
};

enum class InfoType { asUint, asInt, asUlong, asSize, asBool, asString, asSizes, asVersions };

struct InfoRow {
  std::string_view group;
  cl_uint value;
  std::string_view name;
  InfoType type;
};

std::span<const CallRow> callRows();
std::span<const InfoRow> infoRows();

}  // namespace pagecl::session
