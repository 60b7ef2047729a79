#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <linux/sockios.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>
#include <memory>
#include <sstream>

#include "os/files.hpp"
#include "os/linux/check.hpp"
#include "os/linux/sandbox.hpp"

namespace pagecl::os {
namespace {

/// Allowed with any arguments. Landlock decides on those that open, create or remove a path.
constexpr const char* allowedCalls =
    // Memory
    "brk mmap munmap mremap mprotect madvise mincore msync mlock mlock2 munlock memfd_create membarrier "
    "mlockall munlockall mbind get_mempolicy set_mempolicy "
    // Descriptors that are open already
    "read readv pread64 preadv write writev pwrite64 pwritev lseek close close_range dup dup2 dup3 ioctl flock "
    "fstat fstatfs fsync fdatasync ftruncate fadvise64 getdents getdents64 recvmsg sendmsg sendfile copy_file_range "
    // Paths
    "open openat creat stat lstat newfstatat statx statfs access faccessat faccessat2 readlink readlinkat "
    "mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 link linkat getcwd chdir fchdir umask "
    // Waiting and time
    "futex poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait pipe pipe2 "
    "eventfd eventfd2 timerfd_create timerfd_settime nanosleep clock_nanosleep clock_gettime clock_getres "
    "futex_waitv epoll_pwait2 gettimeofday time times sched_yield restart_syscall "
    // Threads, and the linker that PoCL runs
    "fork vfork execve wait4 waitid exit exit_group set_tid_address set_robust_list rseq arch_prctl "
    "rt_sigaction rt_sigprocmask rt_sigreturn rt_sigtimedwait sigaltstack "
    // Facts about this process and the machine
    "getpid getppid gettid getuid geteuid getgid getegid getresuid getresgid getgroups getpgrp getrlimit getrusage "
    "getcpu getpriority getrandom sysinfo sched_getaffinity sched_getparam sched_getscheduler "
    "sched_getattr sched_get_priority_max sched_get_priority_min";

/// Drivers and the linker try these and do without. They fail without a line in the log.
constexpr const char* expectedRefusals = "chmod fchmod fchmodat fchmodat2 utimensat kcmp";

/// ROCm and Mesa tune their threads by id, and ROCm gives up if that fails. A filter cannot tell such an id from
/// another process's, so these report success and do nothing.
constexpr const char* ignoredCalls = "sched_setscheduler sched_setparam sched_setattr setpriority";

constexpr std::uint64_t namespaceFlags = CLONE_NEWNS | CLONE_NEWCGROUP | CLONE_NEWUTS | CLONE_NEWIPC | CLONE_NEWUSER |
                                         CLONE_NEWPID | CLONE_NEWNET | CLONE_PARENT;

/// Linux ignores the upper half of an `int` argument, so a rule must too.
scmp_arg_cmp argumentIs(unsigned index, std::uint32_t value) { return {index, SCMP_CMP_MASKED_EQ, 0xffffffff, value}; }

class Filter {
 public:
  explicit Filter(std::uint32_t otherwise) : context_(seccomp_init(otherwise), seccomp_release) {
    if (!context_) throw std::runtime_error("this system has no seccomp filters");
    // A binary search, in place of a comparison with each call in turn.
    seccomp_attr_set(context_.get(), SCMP_FLTATR_CTL_OPTIMIZE, 2);
  }

  /// A name that this processor has no call for is skipped.
  void add(std::uint32_t action, const char* names, const std::optional<scmp_arg_cmp>& condition = {}) {
    std::istringstream list(names);
    for (std::string name; list >> name;) {
      const int number = seccomp_syscall_resolve_name(name.c_str());
      if (number < 0) continue;
      require(
          seccomp_rule_add_array(context_.get(), action, number, condition ? 1 : 0, condition ? &*condition : nullptr));
    }
  }

  /// Returns what the system call does. libseccomp's own loader gives no listener for a default action.
  [[nodiscard]] long load(unsigned flags) const {
    const Handle file(check(memfd_create("filter", MFD_CLOEXEC), "build a seccomp filter"));
    require(seccomp_export_bpf(context_.get(), file.native()));
    std::vector<sock_filter> code(BPF_MAXINSNS);
    const auto size = check(pread(file.native(), code.data(), code.size() * sizeof code[0], 0), "read a filter");
    const sock_fprog program{static_cast<unsigned short>(size / sizeof code[0]), code.data()};
    return syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &program);
  }

 private:
  static void require(int result) {
    if (result < 0) throw std::system_error(-result, std::generic_category(), "cannot build a seccomp filter");
  }

  std::unique_ptr<void, void (*)(scmp_filter_ctx)> context_;
};

Filter allowList(std::uint32_t otherwise) {
  Filter filter(otherwise);
  filter.add(SCMP_ACT_ALLOW, allowedCalls);
  if (otherwise == SCMP_ACT_NOTIFY) {
    filter.add(SCMP_ACT_ERRNO(EPERM), expectedRefusals);
  } else {
    // Drivers need this call, and there is no supervisor to answer it without the machine's name.
    filter.add(SCMP_ACT_ALLOW, "uname");
  }
  filter.add(SCMP_ACT_ERRNO(0), ignoredCalls);
  // fallocate could take disk space beyond the limit on a file's size. Only EOPNOTSUPP makes callers write zeros
  // instead.
  filter.add(SCMP_ACT_ERRNO(EOPNOTSUPP), "fallocate");
  // A filter cannot see clone3's flags. The C library falls back on clone.
  filter.add(SCMP_ACT_ERRNO(ENOSYS), "clone3");
  filter.add(SCMP_ACT_ALLOW, "clone", scmp_arg_cmp{0, SCMP_CMP_MASKED_EQ, namespaceFlags, 0});
  // These calls can be aimed at another process, so they are allowed only for this one.
  filter.add(SCMP_ACT_ALLOW, "tgkill", argumentIs(0, getpid()));
  filter.add(SCMP_ACT_ALLOW, "prlimit64", argumentIs(0, 0));
  filter.add(SCMP_ACT_ALLOW, "sched_setaffinity", scmp_arg_cmp{0, SCMP_CMP_EQ, 0, 0});
  filter.add(SCMP_ACT_ERRNO(0), "sched_setaffinity", scmp_arg_cmp{0, SCMP_CMP_NE, 0, 0});
  // Not F_SETOWN, which has signals sent to another process.
  for (const int command : {F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_GETLK, F_SETLK, F_SETLKW,
                            F_OFD_GETLK, F_OFD_SETLK, F_OFD_SETLKW, F_ADD_SEALS, F_GET_SEALS}) {
    filter.add(SCMP_ACT_ALLOW, "fcntl", argumentIs(1, command));
  }
  for (const int option :
       {PR_SET_NAME, PR_GET_NAME, PR_CAPBSET_READ, PR_GET_DUMPABLE, PR_SET_TIMERSLACK, PR_GET_TIMERSLACK}) {
    filter.add(SCMP_ACT_ALLOW, "prctl", argumentIs(0, option));
  }
  return filter;
}

/// The uses of allowed calls that are barred all the same.
Filter exceptions() {
  Filter filter(SCMP_ACT_ALLOW);
  // GPU drivers need `ioctl` at large. These requests would signal another process, or type into a terminal.
  for (const int request : {FIOSETOWN, SIOCSPGRP, TIOCSTI}) {
    filter.add(SCMP_ACT_ERRNO(EPERM), "ioctl", argumentIs(1, request));
  }
  // Landlock lets any file be opened for neither reading nor writing, and before Linux 6.2 it lets O_TRUNC through.
  for (const auto& [name, flags] : {std::pair{"open", 1U}, {"openat", 2U}}) {
    filter.add(SCMP_ACT_ERRNO(EACCES), name, scmp_arg_cmp{flags, SCMP_CMP_MASKED_EQ, O_ACCMODE, O_ACCMODE});
    filter.add(SCMP_ACT_ERRNO(EACCES), name, scmp_arg_cmp{flags, SCMP_CMP_MASKED_EQ, O_ACCMODE | O_TRUNC, O_TRUNC});
  }
  return filter;
}

/// Does the work of `uname` for the waiting process, but for the machine's names. Returns 0 or a negative `errno`.
int answerUname(const Handle& refusals, const seccomp_notif& request) {
  utsname facts{};
  uname(&facts);
  std::strncpy(facts.nodename, "localhost", sizeof facts.nodename);
  std::strncpy(facts.domainname, "(none)", sizeof facts.domainname);
  const Handle memory(open(("/proc/" + std::to_string(request.pid) + "/mem").c_str(), O_WRONLY | O_CLOEXEC));
  // The process may have died meanwhile, and its id gone to another.
  if (!memory || seccomp_notify_id_valid(refusals.native(), request.id) != 0) return -EPERM;
  return writeAt(memory, request.data.args[0], std::as_bytes(std::span(&facts, 1))) ? 0 : -EFAULT;
}

}  // namespace

Handle restrictSystemCalls() {
  check(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "give up new privileges");
  check(exceptions().load(0), "use seccomp");

  // Only one filter of a process can have a listener, and some containers have taken it.
  if (seccomp_api_get() >= 5) {
    Handle refusals(static_cast<int>(allowList(SCMP_ACT_NOTIFY).load(SECCOMP_FILTER_FLAG_NEW_LISTENER)));
    if (refusals) return refusals;
  }
  check(allowList(SCMP_ACT_ERRNO(EPERM)).load(0), "use seccomp");
  return {};
}

std::optional<std::string> refuseSystemCall(const Handle& refusals) {
  seccomp_notif request{};
  if (ioctl(refusals.native(), SECCOMP_IOCTL_NOTIF_RECV, &request) < 0) return std::nullopt;
  const bool isUname = request.data.nr == SYS_uname;
  seccomp_notif_resp response{request.id, 0, isUname ? answerUname(refusals, request) : -EPERM, 0};
  ioctl(refusals.native(), SECCOMP_IOCTL_NOTIF_SEND, &response);
  if (response.error == 0) return std::nullopt;
  const std::unique_ptr<char, void (*)(void*)> name(
      seccomp_syscall_resolve_num_arch(request.data.arch, request.data.nr), std::free);
  std::ostringstream call;
  call << (name ? name.get() : std::to_string(request.data.nr)) << std::hex << std::showbase << '('
       << request.data.args[0] << ", " << request.data.args[1] << ')';
  return call.str();
}

}  // namespace pagecl::os
