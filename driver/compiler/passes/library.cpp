#include "library.hpp"

#include <set>

#include "retarget.hpp"

namespace pagecl::passes {
namespace {

std::string withPrivatePointers(Text key) {
  std::string name(key);
  for (const Text space : {"U3AS1", "U3AS2", "U3AS3", "U3AS4"}) name = replaceAll(name, space, "");
  return name;
}

/// The overloads of a name are two families: those that first take floats, and the rest.
std::string familyOf(Text key) {
  const Text name = sourceName(key);
  Text parameters = key.substr(static_cast<std::size_t>(name.data() - key.data()) + name.size());
  if (parameters.starts_with("Dv")) parameters.remove_prefix(parameters.find('_') + 1);
  return cat(name, parameters.starts_with('f') ? " of floats" : "");
}

/// Whether libclc's function is of no use. The device has no arithmetic in halves, which are mangled as "Dh".
bool isSuperfluous(Text key, const Module& libclc, const std::set<std::string>& replaced) {
  if (!key.starts_with("@_Z")) return false;
  const std::string general = withPrivatePointers(key);
  return replaced.contains(familyOf(key)) || contains(key, "Dh") || (general != key && libclc.contains(general));
}

void keep(const std::string& key, const Module& all, Module& kept) {
  const auto found = all.find(key);
  if (found == all.end() || !kept.insert(*found).second) return;
  for (const Text token : tokensOf(found->second, "")) {
    if (contains("@%!", token.substr(0, 1))) keep(keyOf(token), all, kept);
  }
}

}  // namespace

std::vector<Text> readParts(Text text) {
  std::vector<Text> parts;
  while (!text.empty()) {
    const auto size = static_cast<std::size_t>(numberIn(text));
    const std::size_t start = text.find('\n') + 1;
    parts.push_back(text.substr(start, size));
    text.remove_prefix(start + size);
  }
  return parts;
}

std::string writePart(Text part) { return cat(part.size(), "\n", part); }

std::string Library::pack(std::span<const Text> modules) {
  Module all;
  std::vector<std::string> roots;
  for (std::size_t number = 0; number < modules.size(); ++number) {
    Module module = readModule(modules[number]);
    if (number + 1 == modules.size()) {
      std::set<std::string> replaced;
      for (const std::string& root : roots) replaced.insert(familyOf(root));
      std::erase_if(module, [&](const auto& entry) {
        return isSuperfluous(entry.first, module, replaced) && !contains(entry.first, "__clc_");
      });
    }
    const Unit unit = retarget(module, static_cast<int>(number), "");
    for (const auto& [key, text] : unit.module) {
      if (!all.contains(key) || isDeclaration(all[key])) all[key] = text;
    }
    std::ranges::copy_if(unit.exported, std::back_inserter(roots), [](Text key) { return !contains(key, "__clc_"); });
  }
  Module kept;
  for (const std::string& root : roots) keep(root, all, kept);
  std::string packed;
  for (const auto& [key, text] : kept) packed += writePart(key) + writePart(text);
  return packed;
}

Library::Library(Text packed) {
  const std::vector<Text> parts = readParts(packed);
  entries_.reserve(parts.size() / 2);
  for (std::size_t at = 0; at < parts.size(); at += 2) entries_.emplace(parts[at], parts[at + 1]);
}

Library::Entry Library::find(Text key) const {
  auto found = entries_.find(key);
  if (found == entries_.end() && key.starts_with("@_Z")) found = entries_.find(withPrivatePointers(key));
  if (key.starts_with("@llvm.")) found = entries_.find(cat("@instead.", key.substr(1)));
  return found == entries_.end() ? Entry{} : Entry{found->first, found->second};
}

}  // namespace pagecl::passes
