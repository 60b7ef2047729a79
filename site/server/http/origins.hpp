#pragma once

#include <string>
#include <vector>

namespace pagecl::site {

/// The site's origins, and the runner's. One port serves both, told apart by the Host header. They differ in host
/// name, since cookies do not keep to a port.
class Origins {
 public:
  /// With both empty, the site is at localhost and 127.0.0.1, and the runner at runner.localhost.
  Origins(const std::string& site, const std::string& runner, int port);

  const std::vector<std::string>& site() const { return site_; }
  const std::string& runner() const { return runner_; }
  bool secure() const { return site_.front().starts_with("https:"); }
  bool isSite(const std::string& origin) const;
  bool isRunnerHost(const std::string& hostHeader) const;

 private:
  std::vector<std::string> site_;
  std::string runner_;
};

}  // namespace pagecl::site
