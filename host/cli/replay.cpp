#include <fmt/core.h>

#include <memory>

#include "cli/commands.hpp"
#include "cli/fixture.hpp"
#include "cli/user_settings.hpp"
#include "os/files.hpp"
#include "wire/base64.hpp"
#include "wire/envelope.hpp"
#include "wire/stream.hpp"

namespace pagecl::cli {
namespace {

using nlohmann::json;

struct ReplayOptions {
  std::string file;
  bool check = false;
};

json shown(const supervisor::Reply& reply) {
  json line = reply.body;
  std::string data;
  wire::appendBase64(data, wire::bytesOf(reply.data));
  if (!data.empty()) line["data"] = data;
  if (!reply.printed.empty()) line["printf"] = reply.printed;
  if (!reply.reports.empty()) line["check"] = reply.reports;
  return line;
}

void replay(const ReplayOptions& options) {
  const settings::Settings settings = userSettings();
  std::string_view separator = ": ";
  try {
    const auto text = os::readFile(options.file);
    if (!text) throw std::runtime_error("there is no such file");
    const json steps = parseFixture(*text);
    supervisor::Client client(settings, options.check);
    separator = ", ";
    runFixture(steps, client, [](const supervisor::Reply& reply) {
      fmt::print("{}\n", wire::serialise(shown(reply)));
      std::fflush(stdout);
    });
  } catch (const std::exception& error) {
    throw std::runtime_error(fmt::format("{}{}{}", options.file, separator, error.what()));
  }
}

}  // namespace

void addReplayCommand(CLI::App& app) {
  const auto options = std::make_shared<ReplayOptions>();
  CLI::App* command = app.add_subcommand("replay", "Run the calls of a JSON fixture, and compare the replies");
  command->add_option("FILE", options->file, "The fixture")->required();
  command->add_flag("--check", options->check, "Run on Oclgrind, and fail on any report");
  command->callback([options] { replay(*options); });
}

}  // namespace pagecl::cli
