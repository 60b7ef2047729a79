#include "os/drivers.hpp"

#include <fstream>
#include <sstream>

#include "os/linux/listing.hpp"
#include "os/paths.hpp"

namespace pagecl::os {
namespace {

namespace fs = std::filesystem;
using Paths = std::vector<fs::path>;

constexpr const char* checkerLibrary = "liboclgrind-rt-icd.so";

/// The user's choice of drivers and devices. None of these holds a secret.
constexpr const char* passedVariables[] = {"LD_LIBRARY_PATH",
                                           "OCL_ICD_VENDORS",
                                           "OCL_ICD_FILENAMES",
                                           "OPENCL_VENDOR_PATH",
                                           "CUDA_VISIBLE_DEVICES",
                                           "ROCR_VISIBLE_DEVICES",
                                           "HSA_OVERRIDE_GFX_VERSION",
                                           "GPU_DEVICE_ORDINAL",
                                           "RUSTICL_ENABLE",
                                           "POCL_DEVICES",
                                           "POCL_MEMORY_LIMIT",
                                           "POCL_MAX_PTHREAD_COUNT",
                                           "POCL_CPU_MAX_CU_COUNT",
                                           "POCL_DEBUG",
                                           "OCL_ICD_DEBUG"};

void append(Paths& paths, const Paths& more) { paths.insert(paths.end(), more.begin(), more.end()); }

bool isPresent(const fs::path& path) {
  std::error_code unreadable;
  return fs::exists(path, unreadable);
}

Paths listedIn(const char* variable) {
  Paths paths;
  std::istringstream list(environmentVariable(variable).value_or(""));
  for (std::string path; std::getline(list, path, ':');) {
    if (!path.empty()) paths.emplace_back(path);
  }
  return paths;
}

std::vector<std::string> linesOf(const fs::path& file) {
  std::vector<std::string> lines;
  std::ifstream stream(file);
  for (std::string line; std::getline(stream >> std::ws, line);) {
    lines.push_back(line.substr(0, line.find_last_not_of(" \t\r") + 1));
  }
  return lines;
}

/// Where the dynamic loader looks for a bare name.
Paths librarySearchPath() {
  Paths folders = listedIn("LD_LIBRARY_PATH");
  Paths lists = entriesOf("/etc/ld.so.conf.d");
  lists.emplace_back("/etc/ld.so.conf");
  for (const fs::path& list : lists) {
    for (const std::string& line : linesOf(list)) {
      if (line.starts_with('/')) folders.emplace_back(line);
    }
  }
  append(folders, {"/usr/lib64", "/usr/lib", "/usr/local/nvidia/lib64"});
  return folders;
}

std::optional<fs::path> findLibrary(const fs::path& name, const Paths& folders) {
  if (name.has_parent_path()) return isPresent(name) ? std::optional(fs::absolute(name)) : std::nullopt;
  for (const fs::path& folder : folders) {
    if (isPresent(folder / name)) return fs::absolute(folder / name);
  }
  return std::nullopt;
}

fs::path vendorsFolder() {
  fs::path chosen = environmentVariable("OCL_ICD_VENDORS").value_or("");
  if (std::error_code missing; fs::is_directory(chosen, missing)) return chosen;
  return environmentVariable("OPENCL_VENDOR_PATH").value_or("/etc/OpenCL/vendors");
}

/// A driver's other libraries and its data lie beside it, unless it sits in a folder that is for anything at all.
void allowLibrary(Access& access, const fs::path& library) {
  access.read.push_back(library);
  const fs::path folder = library.parent_path();
  const auto within = [&folder](const std::string& part) { return folder.native().find(part) != std::string::npos; };
  if (folder.native().starts_with("/opt/")) {
    access.execute.push_back(fs::path("/opt") / *std::next(folder.begin(), 2));
  } else if (folder.filename().native().starts_with("lib") || within("/lib/") || within("/lib64/")) {
    access.execute.push_back(folder);
    access.read.push_back(folder.parent_path() / "share/pocl");
  }
}

/// GPU drivers look all over /sys and /proc. They get what describes the machine and this process, but no other.
void allowGraphicsDevices(Access& access) {
  Paths devices = entriesOf("/dev", "nvidia");
  append(devices, entriesOf("/dev/dri", "renderD"));
  for (const char* device : {"/dev/kfd", "/dev/dxg"}) {
    if (isPresent(device)) devices.emplace_back(device);
  }
  if (devices.empty()) return;
  append(access.write, devices);
  // CUDA names its threads through /proc/self/task.
  access.write.emplace_back("/proc/self/task");
  append(access.read,
         {"/sys", "/proc/self", "/proc/driver", "/proc/devices", "/proc/modules", "/proc/filesystems", "/proc/stat",
          "/proc/version", "/proc/sys/vm", "/proc/sys/kernel", "/dev/dri", "/etc/nvidia", "/etc/drirc",
          "/usr/share/nvidia", "/usr/share/drirc.d", "/usr/share/libdrm", "/usr/include/clc"});
  append(access.execute, {"/usr/local/nvidia", "/run/opengl-driver"});
}

}  // namespace

std::vector<Driver> registeredDrivers() {
  const Paths folders = librarySearchPath();
  std::vector<Driver> drivers;
  const auto addRegistered = [&](const fs::path& file) {
    const auto lines = linesOf(file);
    if (!lines.empty()) drivers.push_back({file, lines.front(), findLibrary(lines.front(), folders)});
  };
  Paths named = listedIn("OCL_ICD_FILENAMES");
  // The variable can name a folder, one .icd file or a library.
  const fs::path chosen = environmentVariable("OCL_ICD_VENDORS").value_or("");
  if (chosen.empty() || chosen == vendorsFolder()) {
    for (const fs::path& file : entriesOf(vendorsFolder())) {
      if (file.extension() == ".icd") addRegistered(file);
    }
  } else if (chosen.extension() == ".icd") {
    addRegistered(isPresent(chosen) ? chosen : vendorsFolder() / chosen);
  } else {
    named.push_back(chosen);
  }
  for (const fs::path& name : named) drivers.push_back({{}, name, findLibrary(name, folders)});
  return drivers;
}

std::optional<fs::path> findChecker() {
  if (const auto chosen = environmentVariable("PAGECL_CHECKER")) return findLibrary(*chosen, librarySearchPath());
  for (const Driver& driver : registeredDrivers()) {
    if (driver.library && driver.library->filename() == checkerLibrary) return driver.library;
  }
  Paths folders;
  for (const fs::path& folder : librarySearchPath()) append(folders, {folder, folder / "oclgrind"});
  return findLibrary(checkerLibrary, folders);
}

Environment workerEnvironment(const fs::path& cache, const std::optional<fs::path>& checker) {
  Environment environment{{"PATH", "/usr/bin:/bin"},
                          {"HOME", cache},
                          {"TMPDIR", cache},
                          {"XDG_CACHE_HOME", cache},
                          {"POCL_CACHE_DIR", cache / "pocl"},
                          {"CUDA_CACHE_PATH", cache / "cuda"}};
  for (const char* name : passedVariables) {
    if (const auto value = environmentVariable(name)) environment[name] = *value;
  }
  // The worker starts in another folder.
  if (const auto vendors = environment.find("OCL_ICD_VENDORS"); vendors != environment.end()) {
    if (isPresent(vendors->second)) vendors->second = fs::absolute(vendors->second);
  }
  if (checker) {
    // The first is for ocl-icd, and the second for Khronos's loader.
    environment["OCL_ICD_VENDORS"] = environment["OCL_ICD_FILENAMES"] = *checker;
    environment["OCLGRIND_DATA_RACES"] = "1";
  }
  return environment;
}

Access driverAccess() {
  Access access{
      .list = {vendorsFolder()},
      .read = {"/etc/ld.so.cache", "/etc/OpenCL", "/usr/share/pocl", "/proc/cpuinfo", "/proc/meminfo",
               "/sys/devices/system/cpu", "/sys/devices/system/node", "/dev/urandom"},
      // PoCL runs the linker on each kernel.
      .execute = {"/usr/lib", "/usr/lib64", "/usr/local/lib", "/lib", "/lib64", "/nix/store", "/usr/bin/ld"},
      .write = {"/dev/null", "/dev/zero"},
  };
  for (const Driver& driver : registeredDrivers()) {
    if (!driver.registration.empty()) access.read.push_back(driver.registration);
    if (!driver.library) continue;
    allowLibrary(access, *driver.library);
    if (std::error_code gone; fs::is_symlink(*driver.library, gone))
      allowLibrary(access, fs::canonical(*driver.library));
  }
  allowGraphicsDevices(access);
  return access;
}

}  // namespace pagecl::os
