#include "os/linux/libraries.hpp"

#include <dlfcn.h>
#include <sys/auxv.h>

#include <sstream>

#include "os/linux/listing.hpp"
#include "os/linux/programs.hpp"
#include "os/paths.hpp"

namespace pagecl::os {

Paths listedIn(const char* variable) {
  Paths paths;
  std::istringstream list(environmentVariable(variable).value_or(""));
  for (std::string path; std::getline(list, path, ':');) {
    if (!path.empty()) paths.emplace_back(path);
  }
  return paths;
}

Paths librarySearchPath() {
  Paths folders = listedIn("LD_LIBRARY_PATH");
  Paths lists = entriesOf("/etc/ld.so.conf.d");
  lists.emplace_back("/etc/ld.so.conf");
  for (const auto& list : lists) {
    for (const std::string& line : linesOf(list)) {
      if (line.starts_with('/')) folders.emplace_back(line);
    }
  }
  folders.insert(folders.end(), {"/usr/lib64", "/usr/lib", "/usr/local/nvidia/lib64"});
  return folders;
}

std::optional<std::filesystem::path> findLibrary(const std::filesystem::path& name, const Paths& folders) {
  if (name.has_parent_path()) return isPresent(name) ? std::optional(absolute(name)) : std::nullopt;
  for (const auto& folder : folders) {
    if (isPresent(folder / name)) return absolute(folder / name);
  }
  return std::nullopt;
}

Paths dependenciesOf(const std::filesystem::path& library) {
  // This is what ldd does. The loader itself answers, so RUNPATH, $ORIGIN and its cache all count.
  Dl_info loader{};
  if (dladdr(reinterpret_cast<void*>(getauxval(AT_BASE)), &loader) == 0) return {};
  std::istringstream lines(
      outputWith({"LD_TRACE_LOADED_OBJECTS=1"}, {loader.dli_fname, library}, std::chrono::seconds(20)));
  Paths files;
  // Such as "\tlibm.so.6 => /lib/libm.so.6 (0x7f00)", or "\t/lib/ld.so (0x7f00)".
  for (std::string line; std::getline(lines, line);) {
    const std::size_t start = line.find('/');
    const std::size_t end = line.rfind(" (0x");
    if (start < end && end != std::string::npos) files.emplace_back(line.substr(start, end - start));
  }
  return files;
}

}  // namespace pagecl::os
