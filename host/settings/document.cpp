#include "settings/document.hpp"

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <nlohmann/json.hpp>
#include <set>
#include <stdexcept>

namespace pagecl::settings {
namespace {

using nlohmann::json;

std::string folded(std::string_view name) {
  std::string letters = boost::to_lower_copy(std::string(name));
  std::erase_if(letters, [](char letter) { return std::string_view(" \t-_").find(letter) != std::string_view::npos; });
  return letters;
}

/// One letter is missing, added or changed, two neighbours are swapped, or the name has an ending added.
bool looksLike(std::string_view typed, std::string_view name) {
  for (; !typed.empty() && !name.empty() && typed[0] == name[0]; name.remove_prefix(1)) typed.remove_prefix(1);
  if (name.empty()) return true;
  for (; !typed.empty() && !name.empty() && typed.back() == name.back(); name.remove_suffix(1)) typed.remove_suffix(1);
  return (typed.size() <= 1 && name.size() <= 1) ||
         (typed.size() == 2 && name.size() == 2 && typed[0] == name[1] && typed[1] == name[0]);
}

[[noreturn]] void refuseKey(std::string_view key, const std::string& why) {
  throw std::invalid_argument("the key \"" + std::string(key.substr(0, 100)) + "\" " + why);
}

}  // namespace

json parseDocument(const std::string& text) {
  constexpr int maxDepth = 32;
  std::vector<std::set<std::string>> keysOfOpenObjects;
  const auto inspect = [&](int depth, json::parse_event_t event, const json& parsed) {
    if (depth > maxDepth) throw std::invalid_argument("it nests too deeply.");
    if (event == json::parse_event_t::object_start) keysOfOpenObjects.emplace_back();
    if (event == json::parse_event_t::object_end) keysOfOpenObjects.pop_back();
    if (event == json::parse_event_t::key && !keysOfOpenObjects.back().insert(parsed.get<std::string>()).second) {
      refuseKey(parsed.get<std::string>(), "is given twice. Keep one.");
    }
    return true;
  };
  try {
    return json::parse(text, inspect);
  } catch (const json::exception& error) {
    const std::string message = error.what();
    throw std::invalid_argument("it is not JSON (" + message.substr(message.find(' ') + 1, 200) + ").");
  }
}

bool isSameName(std::string_view typed, std::string_view name) { return folded(typed) == folded(name); }

void respellKeys(json& object, const std::vector<std::string_view>& names, OtherKeys others) {
  if (!object.is_object()) return;
  json respelled = json::object();
  std::vector<std::string> unknown;
  for (auto field = object.begin(); field != object.end(); ++field) {
    const auto name =
        std::find_if(names.begin(), names.end(), [&](auto known) { return isSameName(field.key(), known); });
    if (name == names.end()) unknown.push_back(field.key());
    const std::string key(name == names.end() ? field.key() : *name);
    if (!respelled.emplace(key, std::move(*field)).second)
      refuseKey(key, "is given twice, in two spellings. Keep one.");
  }
  object = std::move(respelled);
  for (const std::string& key : unknown) {
    for (const std::string_view name : names) {
      if (object.contains(name) || !looksLike(folded(key), folded(name))) continue;
      refuseKey(key, "is unknown. Did you mean \"" + std::string(name) + "\"?");
    }
    if (others == OtherKeys::refuse) refuseKey(key, "is unknown.");
  }
}

}  // namespace pagecl::settings
