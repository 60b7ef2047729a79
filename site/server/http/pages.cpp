#include "http/pages.hpp"

#include <fmt/ranges.h>

#include "secrets.hpp"
#include "text.hpp"

namespace pagecl::site {
namespace {

// A Worker lives under the policy that comes with its script. Blobs are how the answer and `cl` get in.
constexpr auto answerPolicy = "default-src 'none'; script-src blob:; worker-src 'none'";

std::string mediaType(const std::filesystem::path& file) {
  const auto extension = file.extension();
  if (extension == ".html") return "text/html; charset=utf-8";
  if (extension == ".js") return "text/javascript; charset=utf-8";
  if (extension == ".css") return "text/css; charset=utf-8";
  return extension == ".svg" ? "image/svg+xml" : "application/octet-stream";
}

}  // namespace

Pages::Pages(const std::filesystem::path& folder, const Origins& origins)
    : site_(load(folder / "site")),
      runner_(load(folder / "runner")),
      // CodeMirror writes its theme into a style element. No style can load anything from elsewhere.
      sitePolicy_(fmt::format("default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; "
                              "img-src 'self' data:; connect-src 'self'; frame-src {}; base-uri 'none'; "
                              "form-action 'self'; frame-ancestors 'none'",
                              origins.runner())),
      framePolicy_(fmt::format("default-src 'none'; script-src 'self' blob:; worker-src 'self' blob:; "
                               "base-uri 'none'; form-action 'none'; frame-ancestors {}",
                               fmt::join(origins.site(), " "))) {}

Pages::Files Pages::load(const std::filesystem::path& folder) {
  if (!std::filesystem::exists(folder / "index.html")) {
    throw std::runtime_error(fmt::format(
        "{} holds no pages. Build them with ./run build, or name their folder with --web.", folder.string()));
  }
  Files files;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    const auto content = readFile(entry.path());
    files["/" + entry.path().filename().string()] = {content, mediaType(entry.path()), digest(content)};
  }
  return files;
}

void Pages::send(const Files& files, const std::string& path, const httplib::Request& request,
                 httplib::Response& response) {
  const auto found = files.find(path);
  if (found == files.end() || (request.method != "GET" && request.method != "HEAD")) {
    response.status = 404;
    return;
  }
  const auto tag = fmt::format("W/\"{}\"", found->second.tag);
  response.set_header("Cache-Control", "no-cache");
  response.set_header("ETag", tag);
  response.set_header("Vary", "Accept-Encoding");
  if (request.get_header_value("If-None-Match") == tag) {
    response.status = 304;
  } else {
    response.set_content(found->second.content, found->second.type);
  }
}

void Pages::serveSite(const httplib::Request& request, httplib::Response& response) const {
  response.set_header("Content-Security-Policy", sitePolicy_);
  // Isolation gives the runner a fine clock and SharedArrayBuffer, which makes blocking calls fast.
  response.set_header("Cross-Origin-Opener-Policy", "same-origin");
  response.set_header("Cross-Origin-Resource-Policy", "same-origin");
  const bool isFile = request.path.find('.') != std::string::npos;
  send(site_, isFile ? request.path : "/index.html", request, response);
}

void Pages::serveRunner(const httplib::Request& request, httplib::Response& response) const {
  const bool isFrame = request.path == "/";
  response.set_header("Content-Security-Policy",
                      isFrame ? framePolicy_ : fmt::format("{}; frame-ancestors 'none'", answerPolicy));
  response.set_header("Cross-Origin-Resource-Policy", isFrame ? "cross-origin" : "same-origin");
  send(runner_, isFrame ? "/index.html" : request.path, request, response);
}

}  // namespace pagecl::site
