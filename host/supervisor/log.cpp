#include "supervisor/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/rotating_file_sink.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <algorithm>

#include "os/files.hpp"
#include "os/paths.hpp"

namespace pagecl::supervisor {
namespace {

constexpr std::size_t logFileBytes = 1 << 20;
constexpr std::size_t olderLogFiles = 2;
constexpr std::size_t mostLinesKept = 100;

std::vector<std::string> keptLines;

spdlog::logger openLog() {
  spdlog::logger logger("pagecl");
  if (os::environmentVariable("PAGECL_DEBUG")) {
    logger.sinks().push_back(std::make_shared<spdlog::sinks::stderr_sink_mt>());
  }
  try {
    os::createPrivateFolder(os::stateFolder());
    logger.sinks().push_back(std::make_shared<spdlog::sinks::rotating_file_sink_mt>(
        (os::stateFolder() / "host.log").string(), logFileBytes, olderLogFiles));
  } catch (const std::exception& error) {
    logger.warn(error.what());
  }
  logger.set_pattern("%Y-%m-%d %T.%e [%P] %v");
  logger.flush_on(spdlog::level::info);
  return logger;
}

}  // namespace

std::string printable(std::string text) {
  std::replace_if(
      text.begin(), text.end(), [](unsigned char letter) { return letter < ' ' || letter == 127; }, ' ');
  return text;
}

void log(std::string_view line) noexcept {
  static spdlog::logger logger = openLog();
  std::string plain = printable(std::string(line));
  logger.log(spdlog::level::info, spdlog::string_view_t(plain));
  if (keptLines.size() < mostLinesKept && std::count(keptLines.begin(), keptLines.end(), plain) == 0)
    keptLines.push_back(std::move(plain));
}

const std::vector<std::string>& loggedLines() { return keptLines; }

}  // namespace pagecl::supervisor
