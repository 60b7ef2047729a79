#include "cli/fixture.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "settings/document.hpp"
#include "wire/base64.hpp"

namespace pagecl::cli {
namespace {

using nlohmann::json;

constexpr int fixtureVersion = 1;

/// Source reads better as lines of text than as base64.
std::string dataOf(const json& step) {
  if (!step.contains("text")) return wire::decodeBase64(step.value("data", ""));
  std::string text;
  for (const json& line : step["text"]) text += line.get<std::string>() + "\n";
  return text;
}

/// A later release may add fields to an object in a reply, and a stored fixture must still pass.
bool agrees(const json& expected, const json& value) {
  return std::ranges::all_of(json::diff(expected, value), [](const json& change) {
    return change["op"] == "add" && !change["path"].get<std::string>().ends_with("/-");
  });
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
  if (expect.contains("value") && !agrees(expect["value"], reply.body.value("value", json()))) {
    return "expected the value " + expect["value"].dump();
  }
  if (expect.contains("data") && wire::decodeBase64(expect["data"].get<std::string>()) != reply.data) {
    return "expected the data " + expect["data"].dump();
  }
  if (!holds(reply.printed, expect.value("printf", ""))) return "expected it to print " + expect["printf"].dump();
  return reply.reports.empty() ? "" : "Oclgrind reports a fault";
}

}  // namespace

json parseFixture(const std::string& text) {
  using settings::OtherKeys, settings::respellKeys;
  json fixture = settings::parseDocument(text);
  respellKeys(fixture, {"version", "steps"});
  if (!fixture.is_object() || fixture["version"] != fixtureVersion || !fixture["steps"].is_array()) {
    throw std::invalid_argument(R"(a fixture must have the form {"version": 1, "steps": [...]})");
  }
  for (json& step : fixture["steps"]) {
    // An expectation that is misspelt or misplaced would go unchecked, and a wrong fixture would pass.
    respellKeys(step, {"calls", "data", "text", "expect"});
    for (const char* key : {"value", "error", "printf"}) {
      if (step.contains(key)) throw std::invalid_argument(fmt::format(R"(the key "{}" belongs in "expect".)", key));
    }
    if (!step.contains("expect")) continue;
    if (!step["expect"].is_object()) throw std::invalid_argument(R"("expect" must be an object.)");
    respellKeys(step["expect"], {"value", "data", "error", "printf", "note"}, OtherKeys::refuse);
    if (step["expect"].contains("error")) respellKeys(step["expect"]["error"], {"code", "message"});
  }
  return std::move(fixture["steps"]);
}

void runFixture(const json& steps, supervisor::Client& client,
                const std::function<void(const supervisor::Reply&)>& onReply) {
  std::size_t number = 0;
  try {
    for (const json& step : steps) {
      ++number;
      if (!step.contains("calls")) throw std::runtime_error("a step needs \"calls\"");
      const supervisor::Reply reply = client.send(step["calls"], dataOf(step));
      if (onReply) onReply(reply);
      const std::string fault = mismatch(step.value("expect", json::object()), reply);
      if (!fault.empty()) throw std::runtime_error(fault);
    }
  } catch (const std::exception& error) {
    throw std::runtime_error(fmt::format("step {}: {}", number, error.what()));
  }
}

}  // namespace pagecl::cli
