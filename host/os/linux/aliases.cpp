#include "os/linux/aliases.hpp"

#include <fcntl.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <functional>
#include <sstream>

#include "os/files.hpp"
#include "os/linux/check.hpp"
#include "os/linux/libraries.hpp"
#include "os/linux/listing.hpp"
#include "os/linux/paths.hpp"

namespace pagecl::os {
namespace {

namespace fs = std::filesystem;

/// The aliases lie in a file system in memory that covers this folder. Every Linux has it, and no worker may use it.
const fs::path aliasRoot = "/dev/shm";

bool isWithin(const fs::path& path, const fs::path& folder) {
  return !folder.empty() && (path / "").native().starts_with((folder / "").native());
}

fs::path resolved(const fs::path& path) {
  std::error_code unreadable;
  return fs::weakly_canonical(path, unreadable);
}

void writeText(const fs::path& path, const std::string& text) {
  const Handle file(check(open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600), "open", path.native()));
  check(write(file.native(), text.data(), text.size()), "write", path.native());
}

void mountMemory(const fs::path& folder, const std::string& options) {
  check(mount("tmpfs", folder.c_str(), "tmpfs", MS_NOSUID | MS_NODEV, options.c_str()), "cover", folder.native());
}

void bindMount(const fs::path& source, const fs::path& target) {
  check(mount(source.c_str(), target.c_str(), nullptr, MS_BIND | MS_REC, nullptr), "mount", target.native());
}

void enterOwnNamespace() {
  const std::string user = std::to_string(geteuid());
  const std::string group = std::to_string(getegid());
  check(unshare(CLONE_NEWUSER | CLONE_NEWNS), "make a namespace");
  writeText("/proc/self/setgroups", "deny");
  writeText("/proc/self/uid_map", user + ' ' + user + " 1");
  writeText("/proc/self/gid_map", group + ' ' + group + " 1");
}

/// Runs `action` in a child process that has a mount namespace of its own, and returns whether both succeeded.
bool tryInNamespace(const std::function<void()>& action) {
  const pid_t child = fork();
  if (child == 0) {
    try {
      enterOwnNamespace();
      action();
      _exit(EXIT_SUCCESS);
    } catch (const std::exception&) {
      _exit(EXIT_FAILURE);
    }
  }
  int status = 0;
  return child > 0 && TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) == child && status == 0;
}

}  // namespace

bool canMakeAliases() {
  return tryInNamespace([] { mountMemory(aliasRoot, ""); });
}

Aliases::Aliases(const Sandbox& sandbox, Environment& environment) : sandbox_(sandbox) {
  Paths admitted = sandbox.read;
  admitted.insert(admitted.end(), sandbox.write.begin(), sandbox.write.end());
  // Allowing the worker the folder that holds the aliases would allow it every folder that they stand for.
  const auto meetsRoot = [](const fs::path& path) {
    return isWithin(resolved(aliasRoot), resolved(path)) || isWithin(resolved(path), resolved(aliasRoot));
  };
  if (sandbox.mode == ConfinementMode::off || std::ranges::any_of(admitted, meetsRoot) || !canMakeAliases()) return;

  const fs::path home = resolved(homeFolder());
  const fs::path program = executablePath();
  const fs::path installation = program.parent_path().parent_path();
  folders_ = {{sandbox.cache.main, aliasRoot / "cache"},
              {sandbox.cache.spare, aliasRoot / "spare"},
              {resolved(dataFolder()), aliasRoot / "data"}};
  if (program.parent_path().filename() == "bin" && !isWithin(home, installation) && !isWithin(program, "/usr")) {
    folders_.push_back({installation, aliasRoot / "program"});
  }
  folders_.push_back({home.has_relative_path() ? home : "", aliasRoot / "home"});
  homes_ = home.parent_path();
  keepVisible("/usr/lib");
  for (const fs::path& path : admitted) keepVisible(path);

  // After an upgrade has replaced the program's file, only /proc leads to this version.
  if (isPresent(program)) program_ = aliasOf(program);
  // The worker needs the home folder's path only where a folder of libraries might hold it.
  if (!isWithin(home, "/opt") && home.native().find("/lib") == std::string::npos) environment.erase("PAGECL_USER_HOME");
  for (auto& [name, value] : environment) {
    if (name == "OCL_ICD_VENDORS" && (fs::path(value).extension() == ".icd" || !entriesOf(value).empty())) {
      copyRegistrations(value);
    } else if (name == "LD_LIBRARY_PATH" || name == "OCL_ICD_FILENAMES") {
      std::istringstream paths(std::exchange(value, ""));
      for (std::string path; std::getline(paths, path, ':');) value += (value.empty() ? "" : ":") + aliasOf(path);
    } else if (name != "PAGECL_USER_HOME") {
      value = aliasOf(value);
    }
  }
}

std::string Aliases::aliasOf(const fs::path& path) {
  if (!path.is_absolute() || isWithin(path, "/proc")) return path;
  for (Folder& folder : folders_) {
    for (const fs::path& spelling : {path, resolved(path)}) {
      // A link that leads out of the folder may lead nowhere in the namespace.
      if (!isWithin(spelling, folder.real) || !isWithin(resolved(path), resolved(folder.real))) continue;
      folder.isUsed = true;
      // A driver of the user's own may have its real path built in.
      if (&folder == &folders_.back() && path != executablePath()) keepVisible(path);
      return spelling == folder.real ? folder.alias : folder.alias / spelling.lexically_relative(folder.real);
    }
  }
  keepVisible(path);
  return path;
}

void Aliases::copyRegistrations(std::string& vendors) {
  const bool isOneFile = fs::path(vendors).extension() == ".icd";
  if (isOneFile && !isPresent(vendors)) return;
  const fs::path copies = aliasRoot / "vendors";
  for (const fs::path& file : isOneFile ? Paths{vendors} : entriesOf(vendors)) {
    const auto lines = linesOf(file);
    if (file.extension() != ".icd" || lines.empty()) continue;
    registrations_.push_back({resolved(file), copies / file.filename(), aliasOf(lines.front())});
  }
  vendors = copies;
}

void Aliases::keepVisible(const fs::path& path) {
  if (isWithin(path, homes_) || isWithin(resolved(path), homes_)) homes_.clear();
}

void Aliases::enter() const {
  if (folders_.empty()) return;
  enterOwnNamespace();
  // A folder may lie below the root of the aliases, so each is opened before that is covered.
  std::vector<Handle> sources;
  for (const Folder& folder : folders_) sources.emplace_back(open(folder.real.c_str(), O_PATH | O_CLOEXEC));
  if (!homes_.empty() && isPresent(homes_)) mountMemory(homes_, "size=4k");
  mountMemory(aliasRoot, "mode=700,nr_inodes=128k,size=" + std::to_string(sandbox_.fileBytes));

  for (std::size_t index = 0; index < folders_.size(); ++index) {
    const auto& [real, alias, isUsed] = folders_[index];
    if (!isUsed || !sources[index]) continue;
    fs::create_directory(alias);
    if (sandbox_.cache.isFleeting() && real == sandbox_.cache.main) {
      // This cache stays in memory, and goes with the worker however that ends.
      prepareCache({alias, alias});
    } else {
      bindMount("/proc/self/fd/" + std::to_string(sources[index].native()), alias);
    }
  }
  fs::create_directory(aliasRoot / "vendors");
  for (const Registration& copy : registrations_) writeText(copy.alias, copy.library + '\n');
}

std::map<std::string, std::string> Aliases::meanings() const {
  std::map<std::string, std::string> all;
  for (const Folder& folder : folders_) all[folder.alias] = folder.real;
  for (const Registration& copy : registrations_) all[copy.alias] = copy.real;
  return all;
}

Handle withoutPath(Handle file, const fs::path& path) {
  std::array<int, 2> ends{};
  check(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0, ends.data()), "create a socket pair");
  const Handle ours(ends[0]);
  const Handle theirs(ends[1]);
  tryInNamespace([&] {
    // /proc shows a file under the path of the mount through which it was opened.
    const fs::path neutral = "/dev/null";
    bindMount(path, neutral);
    const Handle again(check(open(neutral.c_str(), O_RDWR | O_CLOEXEC), "open", neutral.native()));
    if (fs::equivalent(neutral, "/proc/self/fd/" + std::to_string(file.native()))) sendHandles(theirs, {&again});
  });
  std::vector<Handle> received = receiveHandles(ours);
  return std::move(received.empty() ? file : received.front());
}

}  // namespace pagecl::os
