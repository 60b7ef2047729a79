#include "settings/store.hpp"

#include <nlohmann/json.hpp>
#include <stdexcept>

#include "os/files.hpp"
#include "os/paths.hpp"
#include "settings/document.hpp"

namespace pagecl::settings {
namespace {

using nlohmann::json;

struct Stored {
  json document;
  Settings settings;
};

Stored readStored(const std::filesystem::path& path) {
  const auto text = os::readFile(path);
  if (!text) return {{{"version", formatVersion}}, {}};
  try {
    json document = parseDocument(*text);
    respellKeys(document, {"version"});
    const auto version = document.find("version");
    if (version != document.end() && version->is_number() && *version > formatVersion) {
      throw std::runtime_error(path.string() + " has version " + version->dump() + ", and this PageCL reads version " +
                               std::to_string(formatVersion) + ". No site is allowed until you upgrade PageCL.");
    }
    if (version == document.end() || *version != formatVersion) throw std::invalid_argument("it needs \"version\": 1.");
    respellSettings(document);
    Settings settings = parseSettings(document);
    return {std::move(document), std::move(settings)};
  } catch (const std::invalid_argument& fault) {
    throw std::runtime_error(path.string() + " is damaged: " + fault.what() +
                             " No site is allowed until you mend or remove it.");
  }
}

/// Writes only what differs. So the file keeps the fields of later releases, and gains no defaults.
void copyChanges(const json& before, const json& after, json& document) {
  for (const auto& [name, value] : after.items()) {
    if (value == before[name]) continue;
    if (value.is_object()) {
      copyChanges(before[name], value, document[name]);
    } else {
      document[name] = value;
    }
  }
}

}  // namespace

Store::Store() : path_(os::configFolder() / "settings.json") {}

Loaded Store::load() const {
  try {
    return {readStored(path_).settings, ""};
  } catch (const std::runtime_error& error) {
    return {{}, error.what()};
  }
}

void Store::update(const std::function<void(Settings&)>& change) const {
  const os::Locks writers(std::filesystem::path(path_).replace_extension(".lock"));
  writers.take(0);
  Stored stored = readStored(path_);
  const json before = toJson(stored.settings);
  change(stored.settings);
  copyChanges(before, toJson(stored.settings), stored.document);
  os::replaceFile(path_, stored.document.dump(2) + '\n');
}

}  // namespace pagecl::settings
