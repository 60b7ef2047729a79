// Answers a `clGet...Info` query with the type that the API description gives it.
#pragma once

#include <functional>

#include "session/decoding/tables.hpp"
#include "session/scheduling/outcome.hpp"

namespace pagecl::session {

/// A driver's query function, with all but its last three arguments bound.
using InfoSource = std::function<cl_int(std::size_t size, void* value, std::size_t* needed)>;

/// Fails unless `name` is a query of `group`.
const InfoRow& findInfo(std::string_view group, cl_uint name);
Json readInfo(const InfoRow& row, const InfoSource& source);

/// `function` takes `arguments`, then `name`.
template <class Function, class... Bound>
Outcome driverInfo(std::string_view group, cl_uint name, Function function, Bound... arguments) {
  return Outcome::of(readInfo(findInfo(group, name), std::bind_front(function, arguments..., name)));
}

}  // namespace pagecl::session
