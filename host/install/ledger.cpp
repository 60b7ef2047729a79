#include "install/ledger.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <fstream>
#include <functional>
#include <nlohmann/json.hpp>
#include <random>
#include <stdexcept>

#include "os/paths.hpp"

namespace pagecl::install {
namespace {

namespace fs = std::filesystem;

constexpr int ledgerVersion = 1;

fs::path ledgerFile() { return os::stateFolder() / "installed.json"; }

[[noreturn]] void cannotWrite(const fs::path& path, const std::system_error& cause) {
  throw std::runtime_error(fmt::format("cannot write {}: {}", path.string(), cause.code().message()));
}

/// Has `make` create the new file under another name, so that nobody sees half of it.
void replaceWith(const fs::path& file, const std::function<void(const fs::path&)>& make) {
  const fs::path draft = fmt::format("{}.{:x}.new", file.string(), std::random_device{}());
  try {
    make(draft);
    fs::rename(draft, file);
  } catch (const std::system_error& error) {
    std::error_code ignored;
    fs::remove(draft, ignored);
    cannotWrite(file, error);
  }
}

void replaceWithText(const fs::path& file, std::string_view text) {
  replaceWith(file, [&](const fs::path& draft) {
    std::ofstream stream(draft);
    stream << text << std::flush;
    if (!stream) throw std::system_error(errno, std::generic_category());
  });
}

/// Makes a folder and its parents, and adds those that are new to `created`.
void makeFolders(const fs::path& folder, std::set<fs::path>& created) {
  try {
    if (fs::is_directory(folder)) return;
    makeFolders(folder.parent_path(), created);
    if (fs::create_directory(folder)) created.insert(folder);
  } catch (const fs::filesystem_error& error) {
    cannotWrite(folder, error);
  }
}

void requireUtf8(const fs::path& path) {
  try {
    static_cast<void>(nlohmann::json(path.string()).dump());
  } catch (const nlohmann::json::type_error&) {
    throw std::runtime_error(fmt::format("the path {} is not UTF-8, so it cannot be recorded", path.string()));
  }
}

}  // namespace

Ledger Ledger::load() {
  Ledger ledger;
  if (!fs::exists(ledgerFile())) return ledger;
  try {
    const auto saved = nlohmann::json::parse(std::ifstream(ledgerFile()));
    if (saved.at("version") != ledgerVersion) {
      throw std::runtime_error(fmt::format("{} has version {}, and this PageCL knows version {}. Use the newer PageCL.",
                                           ledgerFile().string(), saved.at("version").dump(), ledgerVersion));
    }
    for (const auto& file : saved.at("files")) ledger.files_.insert(file.get<std::string>());
    for (const auto& folder : saved.at("folders")) ledger.folders_.insert(folder.get<std::string>());
  } catch (const nlohmann::json::exception&) {
    throw std::runtime_error(fmt::format("{}, the list of installed files, is damaged. Delete it and install again.",
                                         ledgerFile().string()));
  }
  return ledger;
}

void Ledger::write(const fs::path& file, std::string_view text) {
  enter(file);
  replaceWithText(file, text);
}

void Ledger::copy(const fs::path& source, const fs::path& file) {
  enter(file);
  replaceWith(file, [&](const fs::path& draft) { fs::copy_file(source, draft); });
}

void Ledger::link(const fs::path& target, const fs::path& file) {
  enter(file);
  replaceWith(file, [&](const fs::path& draft) { fs::create_symlink(target, draft); });
}

std::vector<fs::path> Ledger::removeAll() {
  std::vector<fs::path> removed;
  for (const auto& file : files_) {
    if (fs::remove(file)) removed.push_back(file);
  }
  fs::remove(ledgerFile());
  // A folder sorts ahead of its children, so backwards empties it first.
  for (auto folder = folders_.rbegin(); folder != folders_.rend(); ++folder) {
    std::error_code inUse;
    if (fs::is_directory(fs::symlink_status(*folder, inUse))) fs::remove(*folder, inUse);
  }
  *this = {};
  return removed;
}

void Ledger::enter(const fs::path& file) {
  requireUtf8(file);
  requireUtf8(ledgerFile());
  makeFolders(file.parent_path(), folders_);
  makeFolders(ledgerFile().parent_path(), folders_);
  files_.insert(file);
  save();
}

void Ledger::save() const {
  const nlohmann::json saved{{"version", ledgerVersion}, {"files", files_}, {"folders", folders_}};
  replaceWithText(ledgerFile(), saved.dump(2) + '\n');
}

}  // namespace pagecl::install
