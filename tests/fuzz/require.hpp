#pragma once

#include <cstdio>
#include <cstdlib>

namespace pagecl::testing {

inline void require(bool holds, const char* promise) {
  if (holds) return;
  std::fprintf(stderr, "broken: %s\n", promise);
  std::abort();
}

}  // namespace pagecl::testing
