// The supervisor's hold on a session's shared file, which the page makes and marks with the session's nonce.
#pragma once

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
  [[nodiscard]] nlohmann::json shareStripe(const nlohmann::json& stripe, const Use& use) const;

 private:
  settings::Lane lane_;
  std::string nonce_;
  bool asked_ = false;
  os::Handle file_;
};

}  // namespace pagecl::supervisor
