#include "http/server.hpp"

#include <fmt/format.h>
#include <httplib.h>

#include "http/origins.hpp"
#include "http/pages.hpp"
#include "http/routes.hpp"
#include "secrets.hpp"
#include "text.hpp"

namespace pagecl::site {
namespace {

using httplib::Request;
using httplib::Response;
using Outcome = httplib::Server::HandlerResponse;

constexpr std::size_t mostBodyBytes = 1 << 20;
constexpr std::size_t threadCount = 128;

void reply(Response& response, int status, const Json& body) {
  response.status = status;
  response.set_header("Cache-Control", "no-store");
  response.set_content(body.dump(-1, ' ', false, Json::error_handler_t::replace), "application/json");
}

void refuse(Response& response, const Refusal& refusal) {
  if (refusal.retrySeconds > 0) response.set_header("Retry-After", std::to_string(refusal.retrySeconds));
  reply(response, refusal.status, {{"error", refusal.what()}});
}

void reportFailure(const Request& request, Response& response, const std::exception_ptr& failure) {
  try {
    std::rethrow_exception(failure);
  } catch (const Refusal& refusal) {
    refuse(response, refusal);
  } catch (const DatabaseError& error) {
    fmt::print(stderr, "{} {}: {}\n", request.method, request.path, error.what());
    refuse(response, {503, "The site cannot use its database at present. Try again soon."});
  } catch (const std::exception& error) {
    fmt::print(stderr, "{} {}: {}\n", request.method, request.path, error.what());
    refuse(response, {500, "The site met an error of its own. Its log says more."});
  }
}

/// Keeps cpp-httplib from serving ranges, which nothing here needs, and from Brotli at its slowest setting.
void simplify(const Request& given) {
  // The library hands its own, mutable request to handlers as const, and reads it again to write the response.
  auto& request = const_cast<Request&>(given);
  const bool gzip = request.get_header_value("Accept-Encoding").find("gzip") != std::string::npos;
  request.ranges.clear();
  request.headers.erase("Accept-Encoding");
  if (gzip) request.set_header("Accept-Encoding", "gzip");
}

/// Words the refusals that cpp-httplib makes by itself.
Outcome explainStatus(const Request& request, Response& response) {
  if (!response.body.empty()) return Outcome::Unhandled;
  simplify(request);
  const auto* message = response.status == 413   ? "The request is larger than the limit of 1 MiB."
                        : response.status == 404 ? "There is nothing at this address."
                                                 : "The request is malformed.";
  reply(response, response.status, {{"error", message}});
  return Outcome::Handled;
}

/// cpp-httplib holds a body to the size limit only when it is plain and its length is declared.
void requirePlainBody(const Request& request) {
  if (request.method == "GET" || request.method == "HEAD") return;
  if (request.method != "POST") throw Refusal(405, "The API takes only GET and POST.");
  if (request.has_header("Transfer-Encoding") || request.has_header("Content-Encoding") ||
      !request.has_header("Content-Length")) {
    throw Refusal(411, "Send the body uncompressed, with a Content-Length.");
  }
}

class SiteServer : public httplib::Server {
 public:
  SiteServer(const ServerOptions& options, Database& database, const Problems& problems)
      : database_(database),
        problems_(problems),
        behindProxy_(options.behindProxy),
        origins_(options.origin, options.runnerOrigin, bind(options)),
        pages_(options.web, origins_) {
    new_task_queue = [] { return new httplib::ThreadPool(threadCount); };
    // An idle connection would hold a thread, and the unread body of a refused request would pass for the next one.
    set_keep_alive_max_count(1);
    set_payload_max_length(mostBodyBytes);
    set_default_headers({{"X-Content-Type-Options", "nosniff"},
                         {"Referrer-Policy", "same-origin"},
                         {"Cross-Origin-Embedder-Policy", "require-corp"}});
    set_exception_handler(reportFailure);
    set_error_handler(HandlerWithResponse(explainStatus));
    set_pre_routing_handler([this](const Request& request, Response& response) { return sort(request, response); });
    for (const auto& route : routes) add(route);
  }

  const Origins& origins() const { return origins_; }

 private:
  /// Returns the port.
  int bind(const ServerOptions& options) {
    // The default, SO_REUSEPORT, would let a second server share the port unnoticed.
    set_socket_options([](int socket) {
      const int yes = 1;
      setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    });
    set_tcp_nodelay(true);
    const int port = options.port == 0 ? bind_to_any_port(options.listen) : options.port;
    // The library's backlog of 5 drops connections when a class arrives at once.
    if (port < 0 || (options.port != 0 && !bind_to_port(options.listen, port)) || ::listen(svr_sock_, SOMAXCONN) != 0) {
      throw std::runtime_error(fmt::format("Cannot listen on {} port {}. If it is in use, choose another with --port.",
                                           options.listen, options.port));
    }
    return port;
  }

  void add(const Route& route) {
    const auto pattern =
        "/api/v1" + boost::replace_all_copy(boost::replace_all_copy(std::string(route.path), "{id}", "(\\d{1,15})"),
                                            "{problem}", "([a-z0-9-]+)");
    const auto handler = [this, route](const Request& request, Response& response) { run(route, request, response); };
    if (route.method == "GET") {
      Get(pattern, handler);
    } else {
      Post(pattern, handler);
    }
  }

  /// Serves everything but the API, which the runner's origin does not have.
  Outcome sort(const Request& request, Response& response) const {
    simplify(request);
    if (origins_.isRunnerHost(request.get_header_value("Host"))) {
      pages_.serveRunner(request, response);
    } else if (!request.path.starts_with("/api/")) {
      pages_.serveSite(request, response);
    } else {
      response.set_header("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'");
      response.set_header("Cross-Origin-Resource-Policy", "same-origin");
      requirePlainBody(request);
      return Outcome::Unhandled;
    }
    return Outcome::Handled;
  }

  void run(const Route& route, const Request& request, Response& response) const {
    const bool posted = route.method == "POST";
    if (posted) requireOwnPage(request);
    const auto body = posted ? Json::parse(request.body, nullptr, false) : Json::object();
    auto query = Json::object();
    for (const auto& [name, value] : request.params) query[name] = value;

    const auto token = sessionCookie(request);
    Connection db(database_);
    Call call{.db = db,
              .problems = problems_,
              .runnerOrigin = origins_.runner(),
              .address = clientAddress(request),
              .subject = request.matches[1],
              .body = Fields(body),
              .query = Fields(query),
              .token = token,
              .user = sessionUser(db, token)};
    if (posted && call.user && !sameSecret(request.get_header_value("X-CSRF-Token"), csrfToken(token))) {
      throw Refusal(403, "This page is from another sign-in. Reload it and try again.");
    }
    const auto result = route.handle(call);
    if (call.token != token) {
      response.set_header("Set-Cookie",
                          fmt::format("{}{}; Path=/; HttpOnly; SameSite=Lax; Max-Age={}{}", cookiePrefix(), call.token,
                                      call.token.empty() ? 0 : sessionSeconds, origins_.secure() ? "; Secure" : ""));
    }
    reply(response, 200, result);
  }

  /// No form can send JSON, and another origin's script cannot without a preflight, which gets no consent here.
  void requireOwnPage(const Request& request) const {
    if (request.has_header("Origin") && !origins_.isSite(request.get_header_value("Origin"))) {
      throw Refusal(403, fmt::format("Only pages of {} can post here. If the site is meant to be at another address, "
                                     "start it with --origin.",
                                     origins_.site().front()));
    }
    if (boost::trim_copy(split(boost::to_lower_copy(request.get_header_value("Content-Type")), ";").front()) !=
        "application/json") {
      throw Refusal(415, "Send the body as application/json.");
    }
  }

  /// `__Host-` keeps a sibling domain, such as the runner's, from planting a session.
  std::string_view cookiePrefix() const { return origins_.secure() ? "__Host-pagecl_session=" : "pagecl_session="; }

  std::string sessionCookie(const Request& request) const {
    const auto header = request.get_header_value("Cookie");
    for (const auto& cookie : split(header, ";")) {
      if (boost::trim_copy(cookie).starts_with(cookiePrefix()))
        return boost::trim_copy(cookie).substr(cookiePrefix().size());
    }
    return "";
  }

  /// Only the last forwarded address is the proxy's own word; a client can write the ones before it.
  std::string clientAddress(const Request& request) const {
    const auto [first, end] = request.headers.equal_range("X-Forwarded-For");
    if (!behindProxy_ || first == end) return request.remote_addr;
    std::string forwarded;
    for (auto header = first; header != end; ++header) forwarded = header->second;
    return boost::trim_copy(split(forwarded, ",").back());
  }

  Database& database_;
  const Problems& problems_;
  bool behindProxy_;
  Origins origins_;
  Pages pages_;
};

}  // namespace

void serve(const ServerOptions& options, Database& database, const Problems& problems) {
  SiteServer server(options, database, problems);
  fmt::print("The site is at {} with {} problems. Answers run on {}\n", server.origins().site().front(),
             problems.size(), server.origins().runner());
  std::fflush(stdout);
  if (!server.listen_after_bind()) throw std::runtime_error("The server can accept no more connections.");
}

}  // namespace pagecl::site
