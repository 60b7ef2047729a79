#include <fcntl.h>
#include <linux/landlock.h>
#include <linux/magic.h>
#include <sys/prctl.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <sys/syscall.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <stdexcept>

#include "os/linux/aliases.hpp"
#include "os/linux/check.hpp"
#include "os/linux/listing.hpp"
#include "os/linux/sandbox.hpp"

namespace pagecl::os {
namespace {

// Later versions of Landlock added these, and the headers may be older than the kernel.
constexpr std::uint64_t referRight = 1U << 13;
constexpr std::uint64_t truncateRight = 1U << 14;
constexpr std::uint64_t deviceControlRight = 1U << 15;
constexpr std::uint64_t tcpRights = 0b11;
constexpr std::uint64_t socketAndSignalScopes = 0b11;

struct Ruleset {
  std::uint64_t fileRights;
  std::uint64_t networkRights;
  std::uint64_t scopes;
};

constexpr std::uint64_t readRights = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR;
constexpr std::uint64_t writeRights = readRights | LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_ACCESS_FS_MAKE_REG |
                                      LANDLOCK_ACCESS_FS_MAKE_DIR | LANDLOCK_ACCESS_FS_REMOVE_FILE |
                                      LANDLOCK_ACCESS_FS_REMOVE_DIR | referRight | truncateRight | deviceControlRight;
constexpr std::uint64_t rightsOfAFile = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE |
                                        LANDLOCK_ACCESS_FS_EXECUTE | truncateRight | deviceControlRight;

long landlockVersion() { return syscall(__NR_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION); }

/// Everything that this version of Landlock can bar.
Ruleset rulesetFor(long version) {
  return {(referRight - 1) | (version >= 2 ? referRight : 0) | (version >= 3 ? truncateRight : 0) |
              (version >= 5 ? deviceControlRight : 0),
          version >= 4 ? tcpRights : 0, version >= 6 ? socketAndSignalScopes : 0};
}

void allowBeneath(const Handle& ruleset, const std::filesystem::path& path, std::uint64_t rights) {
  Handle target(open(path.c_str(), O_PATH | O_CLOEXEC));
  struct stat status {};
  if (!target || fstat(target.native(), &status) < 0) return;
  const landlock_path_beneath_attr rule{S_ISDIR(status.st_mode) ? rights : rights & rightsOfAFile, target.native()};
  if (rule.allowed_access == 0) return;
  check(syscall(__NR_landlock_add_rule, ruleset.native(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0), "add a Landlock rule");

  // A rule belongs to an inode, and /proc makes new ones for names that nothing keeps in use.
  static std::vector<Handle> kept;
  if (struct statfs system{}; fstatfs(target.native(), &system) == 0 && system.f_type == PROC_SUPER_MAGIC) {
    kept.push_back(std::move(target));
  }
}

/// Landlock's first version (Linux 5.13 to 5.18) refuses every rename from one folder to another.
bool renamesNeedCopy = false;

/// Like a rename, this never shows a part of the file under its new name.
int moveByCopying(const char* from, const char* to) {
  const Handle source(open(from, O_RDONLY | O_CLOEXEC));
  std::string draft = std::string(to) + ".XXXXXX";
  const Handle copy(source ? mkostemp(draft.data(), O_CLOEXEC) : -1);
  if (!copy) return -1;
  ssize_t count = 1;
  while (count > 0) count = sendfile(copy.native(), source.native(), nullptr, 1 << 30);
  if (count == 0 && renameat(AT_FDCWD, draft.c_str(), AT_FDCWD, to) == 0) return unlink(from);
  unlink(draft.c_str());
  errno = EXDEV;
  return -1;
}

}  // namespace

/// Takes the place of the C library's `rename` in the whole process, drivers included. PoCL moves each compiled kernel
/// into its own folder, and before version 7 it aborts if it cannot.
extern "C" int rename(const char* from, const char* to) noexcept {
  if (renameat(AT_FDCWD, from, AT_FDCWD, to) == 0) return 0;
  return errno == EXDEV && renamesNeedCopy ? moveByCopying(from, to) : -1;
}

std::string describeSystem() {
  std::string distribution;
  for (const std::string& line : linesOf("/etc/os-release")) {
    if (line.starts_with("PRETTY_NAME=")) distribution = line.substr(line.find('=') + 1) + ", ";
  }
  std::erase(distribution, '"');
  utsname kernel{};
  uname(&kernel);
  const long version = landlockVersion();
  return distribution + "Linux " + kernel.release + " on " + kernel.machine +
         (version > 0 ? ", Landlock ABI " + std::to_string(version) : ", no Landlock") +
         (canMakeAliases() ? "" : ", no user namespaces");
}

void restrictPaths(const Access& access) {
  const long version = landlockVersion();
  if (version < 1) {
    throw std::runtime_error(errno == EOPNOTSUPP
                                 ? "Landlock is switched off (add it to the kernel's lsm= option)"
                                 : "this system has no Landlock (it came with Linux 5.13, and with RHEL 9.6)");
  }
  renamesNeedCopy = version == 1;
  const Ruleset barred = rulesetFor(version);
  const Handle ruleset(
      static_cast<int>(check(syscall(__NR_landlock_create_ruleset, &barred, sizeof barred, 0), "use Landlock")));
  const auto allow = [&](const std::vector<std::filesystem::path>& paths, std::uint64_t rights) {
    for (const auto& path : paths) allowBeneath(ruleset, path, rights & barred.fileRights);
  };
  allow(access.list, LANDLOCK_ACCESS_FS_READ_DIR);
  allow(access.read, readRights);
  allow(access.execute, readRights | LANDLOCK_ACCESS_FS_EXECUTE);
  allow(access.write, writeRights);
  allow(access.overwrite, LANDLOCK_ACCESS_FS_WRITE_FILE | truncateRight);
  check(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "give up new privileges");
  check(syscall(__NR_landlock_restrict_self, ruleset.native(), 0), "use Landlock");
}

}  // namespace pagecl::os
