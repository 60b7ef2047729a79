#pragma once

#include "api/call.hpp"

namespace pagecl::site {

Json postRuns(Call& call);
Json getTimings(Call& call);
Json getRanking(Call& call);

}  // namespace pagecl::site
