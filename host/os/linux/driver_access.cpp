// The paths that a confined worker needs in order to load and run the registered drivers.
#include <set>

#include "os/drivers.hpp"
#include "os/linux/libraries.hpp"
#include "os/linux/listing.hpp"
#include "os/linux/sandbox.hpp"
#include "os/paths.hpp"

namespace pagecl::os {
namespace {

namespace fs = std::filesystem;

void append(Paths& paths, const Paths& more) { paths.insert(paths.end(), more.begin(), more.end()); }

/// The folder that holds a whole installation's libraries and their data: a package under /opt, or a `lib` folder.
std::optional<fs::path> installationOf(const fs::path& folder) {
  if (folder.native().starts_with("/opt/")) return fs::path("/opt") / *std::next(folder.begin(), 2);
  for (fs::path at = folder; at.has_relative_path(); at = at.parent_path()) {
    if (at.filename() == "lib" || at.filename() == "lib64") return at;
  }
  return std::nullopt;
}

/// Admits a folder in which the loader looks. One that can hold a user's own files gives only its libraries.
void allowLibraryFolder(Access& access, const fs::path& folder, const fs::path& home) {
  const auto installation = installationOf(folder);
  if (installation && *installation != "/var/lib" && !(home / "").native().starts_with((*installation / "").native())) {
    return access.execute.push_back(*installation);
  }
  for (const fs::path& file : entriesOf(folder)) {
    const std::string name = file.filename();
    std::error_code gone;
    if ((name.ends_with(".so") || name.find(".so.") != std::string::npos) && fs::is_regular_file(file, gone)) {
      access.read.push_back(file);
    }
  }
}

/// A driver in PREFIX/lib keeps its data in PREFIX/share/NAME, as libpocl.so does in share/pocl.
void allowData(Access& access, const fs::path& library) {
  const std::string file = library.filename();
  const auto installation = installationOf(library.parent_path());
  if (!installation || !file.starts_with("lib")) return;
  const std::string name = file.substr(3, file.find_first_of(".-_") - 3);
  if (!name.empty()) access.read.push_back(installation->parent_path() / "share" / name);
}

/// GPU drivers look all over /sys and /proc. They get what describes the machine and this process, but no other.
void allowGraphicsDevices(Access& access) {
  // The render nodes are for computing. /dev/dri/card* controls the displays, and stays shut.
  Paths devices = entriesOf("/dev/dri", "renderD");
  append(devices, entriesOf("/dev", "nvidia"));
  for (const char* device : {"/dev/kfd", "/dev/dxg"}) {
    if (isPresent(device)) devices.emplace_back(device);
  }
  if (devices.empty()) return;
  append(access.write, devices);
  // CUDA names its threads through /proc/self/task.
  access.overwrite.emplace_back("/proc/self/task");
  append(access.list, {"/dev/dri", "/proc/self"});
  append(access.read, {"/sys", "/proc/driver", "/proc/devices", "/proc/modules", "/proc/filesystems", "/proc/stat",
                       "/proc/version", "/proc/sys/vm", "/etc/nvidia", "/usr/share/libdrm"});
  // These two folders are not admitted whole. The lists of mounts and sockets in the first name the user, and the
  // second names the machine.
  for (const char* name : {"cmdline", "comm", "cpuset", "limits", "numa_maps", "smaps", "stat", "statm"}) {
    access.read.push_back(fs::path("/proc/self") / name);
  }
  for (const char* name : {"numa_balancing", "osrelease", "ostype", "pid_max", "threads-max", "version"}) {
    access.read.push_back(fs::path("/proc/sys/kernel") / name);
  }
  append(access.execute, {"/usr/local/nvidia", "/run/opengl-driver"});
}

}  // namespace

Access driverAccess() {
  Access access{
      .list = {vendorsFolder()},
      .read = {"/etc/ld.so.cache", "/etc/OpenCL", "/dev/urandom",
               // The processor, the memory and this process's own layout.
               "/proc/cpuinfo", "/proc/meminfo", "/proc/self/maps", "/proc/self/auxv", "/proc/self/status",
               "/sys/devices/system/cpu", "/sys/devices/system/node",
               // PoCL 3 gives this as the device's vendor, by which programs choose their kernels.
               "/sys/bus/pci/devices/0000:00:00.0/vendor",
               // Mesa's settings, and the OpenCL C library that it compiles against.
               "/etc/drirc", "/usr/share/drirc.d", "/usr/include/clc", "/usr/share/clc"},
      // PoCL runs the linker on each kernel.
      .execute = {"/usr/lib", "/usr/lib64", "/usr/local/lib", "/lib", "/lib64", "/nix/store", "/usr/bin/ld"},
      .write = {"/dev/null", "/dev/zero"},
      .overwrite = {},
  };
  // Drivers load more libraries by name as they run, so each folder that the loader searches counts.
  Paths folders = librarySearchPath();
  for (const Driver& driver : registeredDrivers()) {
    if (!driver.registration.empty()) access.read.push_back(driver.registration);
    if (!driver.library) continue;
    std::error_code gone;
    allowData(access, fs::canonical(*driver.library, gone));
    Paths files = dependenciesOf(*driver.library);
    files.push_back(*driver.library);
    append(access.read, files);
    for (const fs::path& file : files) append(folders, {file.parent_path(), fs::canonical(file, gone).parent_path()});
  }
  std::error_code gone;
  std::set<fs::path> distinct;
  for (const fs::path& folder : folders) distinct.insert(fs::canonical(folder, gone));
  distinct.erase("");
  const fs::path home = fs::canonical(environmentVariable("PAGECL_USER_HOME").value_or("/"), gone);
  for (const fs::path& folder : distinct) allowLibraryFolder(access, folder, home);
  allowGraphicsDevices(access);
  return access;
}

}  // namespace pagecl::os
