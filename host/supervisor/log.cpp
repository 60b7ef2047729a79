#include "supervisor/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/rotating_file_sink.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "os/files.hpp"
#include "os/paths.hpp"

namespace pagecl::supervisor {
namespace {

constexpr std::size_t logFileBytes = 1 << 20;
constexpr std::size_t olderLogFiles = 2;
constexpr std::size_t mostLinesKept = 100;

std::vector<std::string> keptLines;
std::string lineLabel;
bool logsToFile = true;
bool logsToErrors = os::environmentVariable("PAGECL_DEBUG").has_value();

std::string logPath() { return (os::stateFolder() / "host.log").string(); }

spdlog::logger loggerFor(spdlog::sink_ptr sink) {
  spdlog::logger logger("pagecl", std::move(sink));
  logger.set_pattern("%Y-%m-%d %T.%e [%P] %v");
  logger.flush_on(spdlog::level::info);
  return logger;
}

spdlog::logger openLogFile() try {
  os::createPrivateFolder(os::stateFolder());
  return loggerFor(std::make_shared<spdlog::sinks::rotating_file_sink_mt>(logPath(), logFileBytes, olderLogFiles));
} catch (const std::exception&) {
  return spdlog::logger("nowhere");
}

}  // namespace

std::string printable(std::string text) {
  std::replace_if(
      text.begin(), text.end(), [](unsigned char letter) { return letter < ' ' || letter == 127; }, ' ');
  return text;
}

void log(std::string_view line) noexcept {
  std::string plain = printable(std::string(line));
  if (logsToErrors) {
    static spdlog::logger errors = loggerFor(std::make_shared<spdlog::sinks::stderr_sink_mt>());
    errors.info("{}{}", lineLabel, plain);
  }
  if (logsToFile) {
    static spdlog::logger file = openLogFile();
    file.info("{}{}", lineLabel, plain);
  }
  if (keptLines.size() < mostLinesKept && std::count(keptLines.begin(), keptLines.end(), plain) == 0)
    keptLines.push_back(std::move(plain));
}

void labelLog(std::string label) { lineLabel = std::move(label) + ' '; }
void keepLogOffDisk() { logsToFile = false; }
void logToStandardError() { logsToErrors = true; }

void eraseFromLog(const std::vector<std::string>& texts) {
  for (std::size_t age = 0; age <= olderLogFiles; ++age) {
    const std::string path = spdlog::sinks::rotating_file_sink_mt::calc_filename(logPath(), age);
    const std::string before = os::readFile(path).value_or("");
    std::istringstream lines(before);
    std::string after;
    for (std::string line; std::getline(lines, line);) {
      const auto isInLine = [&line](const std::string& text) { return line.find(text) != line.npos; };
      if (std::ranges::none_of(texts, isInLine)) after += line + '\n';
    }
    // Other sessions have the file open, so it is rewritten in place.
    if (after != before && !(std::ofstream(path, std::ios::binary) << after << std::flush)) {
      throw std::runtime_error("cannot write " + path);
    }
  }
}

const std::vector<std::string>& loggedLines() { return keptLines; }

}  // namespace pagecl::supervisor
