#include "supervisor/release.hpp"

#include <fmt/core.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "os/paths.hpp"
#include "supervisor/closed.hpp"
#include "wire/frame.hpp"

namespace pagecl::supervisor {
namespace {

/// The doctor cannot look into a browser, so it learns the version of a refused extension from this file.
std::filesystem::path refusalRecord() { return os::stateFolder() / "refused-extension"; }

std::string explainMismatch(int theirs) {
  return fmt::format("PageCL's extension has version {}.{}, and its host program has version {}. {}", theirs / 1000,
                     theirs % 1000, PAGECL_VERSION,
                     theirs < protocolVersion ? "Update the extension, or reload it on the browser's extensions page."
                                              : "Update the host program, and run `pagecl install`.");
}

}  // namespace

void requireMatchingExtension(const nlohmann::json& request) {
  const auto field = request.find("protocol");
  if (field == request.end() || !field->is_number_integer()) {
    throw wire::ProtocolError("a message needs its \"protocol\"");
  }
  const int theirs = *field;
  std::error_code readOnly;
  if (theirs == protocolVersion) {
    std::filesystem::remove(refusalRecord(), readOnly);
    return;
  }
  std::filesystem::create_directories(os::stateFolder(), readOnly);
  std::ofstream(refusalRecord()) << theirs;
  throw Closed(versionMismatch, explainMismatch(theirs));
}

std::optional<std::string> lastMismatch() {
  int theirs = 0;
  if (!(std::ifstream(refusalRecord()) >> theirs) || theirs == protocolVersion) return std::nullopt;
  return explainMismatch(theirs);
}

}  // namespace pagecl::supervisor
