// The types of the tables that are generated from protocol/.
#pragma once

#include <span>

#include "session/decoding/arguments.hpp"
#include "session/scheduling/plan.hpp"

namespace pagecl::session {

/// The places of the arguments through which a failure spreads, or -1.
struct Places {
  int context;
  int queue;
  int kernel;
  /// The place of the index of the kernel's argument that the call sets.
  int index;
  int reads;
  int writes;
  int waitList;
  /// The id of a new object or event.
  int creates;
};

struct CallRow {
  std::string_view name;
  std::size_t arity;
  Places places;
  bool allocates;
  /// A command has `plan`, and any other call has `run`.
  Outcome (*run)(State& state, Arguments& in);
  Plan (*plan)(State& state, Arguments& in);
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
