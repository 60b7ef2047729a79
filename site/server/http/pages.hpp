// The built web files of both origins, and the policy under which each is served.
#pragma once

#include <httplib.h>

#include <filesystem>
#include <map>

#include "http/origins.hpp"

namespace pagecl::site {

class Pages {
 public:
  /// `folder` holds site/ and runner/, as site/build.ts writes them.
  Pages(const std::filesystem::path& folder, const Origins& origins);

  void serveSite(const httplib::Request& request, httplib::Response& response) const;
  void serveRunner(const httplib::Request& request, httplib::Response& response) const;

 private:
  struct File {
    std::string content;
    std::string type;
    std::string tag;
  };
  using Files = std::map<std::string, File>;

  static Files load(const std::filesystem::path& folder);
  static void send(const Files& files, const std::string& path, const httplib::Request& request,
                   httplib::Response& response);

  Files site_;
  Files runner_;
  std::string sitePolicy_;
  std::string framePolicy_;
};

}  // namespace pagecl::site
