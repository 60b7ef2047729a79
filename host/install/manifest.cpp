#include "install/manifest.hpp"

#include <fmt/core.h>

#include <fstream>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "install/embedded.hpp"

namespace pagecl::install {
namespace {

nlohmann::json manifestTemplate(Family family) {
  return nlohmann::json::parse(family == Family::firefox ? embedded::firefoxManifest : embedded::chromiumManifest);
}

const char* callersField(Family family) { return family == Family::firefox ? "allowed_extensions" : "allowed_origins"; }

}  // namespace

std::string manifestFileName() { return manifestTemplate(Family::chromium).at("name").get<std::string>() + ".json"; }

std::string ourCaller(Family family) { return manifestTemplate(family).at(callersField(family)).at(0); }

std::string manifestText(Family family, const std::filesystem::path& host) {
  auto manifest = manifestTemplate(family);
  manifest["path"] = host.string();
  try {
    return manifest.dump(2) + '\n';
  } catch (const nlohmann::json::type_error&) {
    throw std::runtime_error(fmt::format("the path {} is not UTF-8, so no manifest can name it", host.string()));
  }
}

Manifest readManifest(Family family, const std::filesystem::path& file) {
  std::ifstream stream(file);
  if (!std::filesystem::is_regular_file(file) || !stream) throw std::runtime_error("it cannot be read");
  const auto manifest = nlohmann::json::parse(stream, nullptr, false);
  if (!manifest.is_object()) throw std::runtime_error("it is not a JSON object");

  const auto expected = manifestTemplate(family);
  for (const auto& [field, value] : expected.items()) {
    if (!manifest.contains(field) || manifest[field].type() != value.type()) {
      throw std::runtime_error(fmt::format("it has no {} \"{}\"", value.type_name(), field));
    }
    if ((field == "name" || field == "type") && manifest[field] != value) {
      throw std::runtime_error(fmt::format("its \"{}\" is not {}", field, value.dump()));
    }
  }
  Manifest result{.host = manifest["path"].get<std::string>(), .callers = {}};
  if (!result.host.is_absolute()) throw std::runtime_error("its \"path\" is not absolute");
  for (const auto& caller : manifest[callersField(family)]) {
    result.callers.push_back(caller.is_string() ? caller.get<std::string>() : caller.dump());
  }
  return result;
}

}  // namespace pagecl::install
