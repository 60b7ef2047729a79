// The supervisor's hold on a session's shared file, which the page makes and marks with the session's nonce.
#pragma once

#include <deque>
#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <string>

#include "os/handle.hpp"
#include "settings/settings.hpp"

namespace pagecl::supervisor {

class SharedFile {
 public:
  /// Puts a file to work. If it throws `std::runtime_error`, the page is told why, and does without that file.
  using Use = std::function<void(const os::Handle&)>;

  explicit SharedFile(settings::Lane lane);
  /// Marks the session as ended in the file, since a page's Worker that is blocked on it hears of that in no other way.
  ~SharedFile();
  SharedFile(const SharedFile&) = delete;
  SharedFile& operator=(const SharedFile&) = delete;

  [[nodiscard]] const std::string& nonce() const { return nonce_; }

  /// Each finds the file that a `share` message is about, and returns the answer to that message.
  nlohmann::json share(const Use& use);
  nlohmann::json shareStripe(const nlohmann::json& stripe, const Use& use);
  /// A page that is closing has no time to remove its files, so this takes its data out of them. A page that still
  /// reads them would take the zeros for results.
  void erase() const;

 private:
  settings::Lane lane_;
  std::string nonce_;
  bool asked_ = false;
  os::Handle file_;
  /// The newest stripes. The page has removed any before them.
  std::deque<os::Handle> stripes_;
};

}  // namespace pagecl::supervisor
