#include <fmt/core.h>

#include <memory>

#include "cli/commands.hpp"
#include "cli/user_settings.hpp"
#include "os/files.hpp"
#include "supervisor/client.hpp"
#include "wire/base64.hpp"
#include "wire/envelope.hpp"
#include "wire/stream.hpp"

namespace pagecl::cli {
namespace {

using nlohmann::json;

constexpr int fixtureVersion = 1;
constexpr int deepestFixture = 32;

struct ReplayOptions {
  std::string file;
  bool check = false;
};

json readSteps(const std::string& file) {
  const auto text = os::readFile(file);
  if (!text) throw std::runtime_error("there is no such file");
  const auto limitDepth = [](int depth, json::parse_event_t, const json&) {
    if (depth > deepestFixture) throw std::runtime_error("it nests too deeply");
    return true;
  };
  json fixture = json::parse(*text, limitDepth);
  if (!fixture.is_object() || fixture["version"] != fixtureVersion || !fixture["steps"].is_array()) {
    throw std::runtime_error(R"(a fixture must have the form {"version": 1, "steps": [...]})");
  }
  return std::move(fixture["steps"]);
}

/// Source reads better as lines of text than as base64.
std::string dataOf(const json& step) {
  if (!step.contains("text")) return wire::decodeBase64(step.value("data", ""));
  std::string text;
  for (const json& line : step["text"]) text += line.get<std::string>() + "\n";
  return text;
}

json shown(const supervisor::Reply& reply) {
  json line = reply.body;
  std::string data;
  wire::appendBase64(data, wire::bytesOf(reply.data));
  if (!data.empty()) line["data"] = data;
  if (!reply.printed.empty()) line["printf"] = reply.printed;
  if (!reply.reports.empty()) line["check"] = reply.reports;
  return line;
}

/// How the reply differs from what is expected, or nothing. A step that expects no error must not fail.
std::string mismatch(const json& expect, const supervisor::Reply& reply) {
  const auto holds = [](const std::string& text, const std::string& part) { return text.find(part) != text.npos; };
  const json error = reply.body.value("error", json());
  if (expect.contains("error")) {
    const json& wanted = expect["error"];
    if (error.is_null() || error.at("code") != wanted.at("code") ||
        !holds(error.at("message"), wanted.value("message", ""))) {
      return "expected the error " + wanted.dump();
    }
  } else if (!error.is_null()) {
    return error.at("message");
  }
  if (expect.contains("value") && expect["value"] != reply.body.value("value", json())) {
    return "expected the value " + expect["value"].dump();
  }
  if (expect.contains("data") && wire::decodeBase64(expect["data"].get<std::string>()) != reply.data) {
    return "expected the data " + expect["data"].dump();
  }
  if (!holds(reply.printed, expect.value("printf", ""))) return "expected it to print " + expect["printf"].dump();
  return reply.reports.empty() ? "" : "Oclgrind reports a fault";
}

void replay(const ReplayOptions& options) {
  const settings::Settings settings = userSettings();
  std::size_t number = 0;
  try {
    const json steps = readSteps(options.file);
    supervisor::Client client(settings, options.check);
    for (const json& step : steps) {
      ++number;
      if (!step.contains("calls")) throw std::runtime_error("a step needs \"calls\"");
      const supervisor::Reply reply = client.send(step["calls"], dataOf(step));
      fmt::print("{}\n", wire::serialise(shown(reply)));
      std::fflush(stdout);
      const std::string fault = mismatch(step.value("expect", json::object()), reply);
      if (!fault.empty()) throw std::runtime_error(fault);
    }
  } catch (const std::exception& error) {
    const std::string place = number > 0 ? fmt::format(", step {}", number) : "";
    throw std::runtime_error(fmt::format("{}{}: {}", options.file, place, error.what()));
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
