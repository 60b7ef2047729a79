#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/sysinfo.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <fstream>

#include "os/linux/check.hpp"
#include "os/linux/sandbox.hpp"

namespace pagecl::os {
namespace {

constexpr rlim_t maxOpenFiles = 4096;
constexpr rlim_t maxNewThreads = 4096;

void lowerLimit(int resource, rlim_t most) {
  rlimit limit{};
  check(getrlimit(resource, &limit), "read a resource limit");
  limit.rlim_cur = limit.rlim_max = std::min(limit.rlim_max, most);
  check(setrlimit(resource, &limit), "set a resource limit");
}

}  // namespace

void limitResources(std::uint64_t memoryBytes, std::uint64_t fileBytes) {
  lowerLimit(RLIMIT_CORE, 0);
  lowerLimit(RLIMIT_FSIZE, fileBytes);
  lowerLimit(RLIMIT_NOFILE, maxOpenFiles);
  // Not the address space, of which GPU drivers reserve terabytes. A sanitizer's shadow memory would count as data.
  if (PAGECL_SANITIZED == 0) lowerLimit(RLIMIT_DATA, memoryBytes);
  // Linux counts all of the user's threads against RLIMIT_NPROC, and not only this process's.
  if (struct sysinfo system{}; sysinfo(&system) == 0) lowerLimit(RLIMIT_NPROC, system.procs + maxNewThreads);
  // When memory runs out, Linux ends the worker before any of the user's own programs.
  std::ofstream("/proc/self/oom_score_adj") << 1000;

  check(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "give up new privileges");
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3> none{};
  check(syscall(SYS_capset, &header, none.data()), "give up capabilities");
}

}  // namespace pagecl::os
