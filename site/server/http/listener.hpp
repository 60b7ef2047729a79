#pragma once

#include "http/message.hpp"

namespace pagecl::site {

/// Reads and writes all connections on one thread, with libmicrohttpd. A request reaches the handler only once it is
/// whole, so a slow or idle client holds a socket and nothing else.
class Listener {
 public:
  /// A handler must not block, since no connection is served meanwhile.
  using Handler = std::function<void(const Request&, const Respond&)>;

  /// Port 0 picks a free one.
  Listener(const std::string& address, int port);

  int port() const { return port_; }
  [[noreturn]] void run(Handler handler) const;

 private:
  int socket_ = -1;
  int port_ = 0;
};

}  // namespace pagecl::site
