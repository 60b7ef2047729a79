#pragma once

#include "api/call.hpp"

namespace pagecl::site {

Json readSettings(Connection& db);

Json listPendingAnswers(Call& call);
Json reviewAnswer(Call& call);
Json changeSettings(Call& call);
Json listMembers(Call& call);
Json changeRole(Call& call);

}  // namespace pagecl::site
