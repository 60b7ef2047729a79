// What a site leaves on this computer, and erasing it. Another machine keeps nothing of a site.
#pragma once

#include <string>

namespace pagecl::supervisor {

/// What stands in front of each line that the site's sessions log.
std::string logLabel(const std::string& origin, const std::string& top);

/// Removes the site's entries in the settings, its kernel caches and its lines in the log. If `top` is the site itself,
/// the same goes for its frames elsewhere and the frames inside it. Throws if anything stays.
void forgetSite(const std::string& origin, const std::string& top);

/// Removes the cache and the log's lines of one pair of origins, or throws.
void eraseTraces(const std::string& origin, const std::string& top);

}  // namespace pagecl::supervisor
