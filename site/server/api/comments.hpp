#pragma once

#include "api/call.hpp"

namespace pagecl::site {

Json listComments(Call& call);
Json postComment(Call& call);
Json deleteComment(Call& call);

}  // namespace pagecl::site
