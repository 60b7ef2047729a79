// A driver with no platform. As it loads, it makes the system calls and opens the paths that GPU drivers need, and
// writes "mock NAME: ok" or "mock NAME: ERROR" to standard error for each.
#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/sendfile.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>

extern "C" int mockHelper();

namespace {

void report(const char* name, bool worked) {
  std::fprintf(stderr, "mock %s: %s\n", name, worked ? "ok" : strerrorname_np(errno));
}

/// For the functions that return an error's number.
void reportCode(const char* name, int code) {
  errno = code;
  report(name, code == 0);
}

void tryOpen(const char* path, int flags) { report(path, open(path, flags) >= 0); }

int temporaryFile(const char* variable) {
  const char* folder = std::getenv(variable);
  std::string name = std::string(folder != nullptr ? folder : "/tmp") + "/mockXXXXXX";
  return mkstemp(name.data());
}

void* nap(void* /*unused*/) {
  for (;;) sleep(1000);
}

void actAsRocm() {
  cpu_set_t cores;
  sched_getaffinity(0, sizeof cores, &cores);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setaffinity_np(&attributes, sizeof cores, &cores);
  pthread_t thread = pthread_self();
  reportCode("a new thread's affinity", pthread_create(&thread, &attributes, nap, nullptr));
  reportCode("a running thread's affinity", pthread_setaffinity_np(thread, sizeof cores, &cores));
  const sched_param priority{};
  reportCode("a thread's policy", pthread_setschedparam(thread, SCHED_BATCH, &priority));
  reportCode("a thread's life", pthread_kill(thread, 0));
  report("a thread's name", prctl(PR_SET_NAME, "pagecl-worker") == 0);

  const int ring = memfd_create("ring", 0);
  reportCode("room for a queue", posix_fallocate(ring, 0, 4096));
  report("a copy of a code object", sendfile(temporaryFile("TEMP"), ring, nullptr, 4096) == 4096);
  void* page = mmap(nullptr, 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  report("memory kept from children", madvise(page, 4096, MADV_DONTFORK) == 0);
  report("a NUMA policy", syscall(SYS_mbind, page, 4096, 0, nullptr, 0, 0) == 0 || errno == ENOSYS);
  tryOpen("/dev/kfd", O_RDWR);
  tryOpen("/sys/devices/virtual", O_RDONLY | O_DIRECTORY);
  tryOpen("/proc/self/maps", O_RDONLY);
}

void actAsIntel() {
  tryOpen("/dev/dri/by-path", O_RDONLY | O_DIRECTORY);
  tryOpen("/dev/dri/renderD128", O_RDWR);
  tryOpen("/sys/dev/char", O_RDONLY | O_DIRECTORY);
  tryOpen("/proc/meminfo", O_RDONLY);
  report("a locked cache", lockf(temporaryFile("XDG_CACHE_HOME"), F_LOCK, 0) == 0);
}

void actAsMesa() {
  report("a thread's priority", setpriority(PRIO_PROCESS, gettid(), 19) == 0);
  report("room in the cache", fallocate(temporaryFile("TMPDIR"), 0, 0, 4096) == 0 || errno == EOPNOTSUPP);
  // Mesa does without the answer. It must only leave no line in the log.
  syscall(SYS_kcmp, getpid(), getpid(), 0, 1, 2);
  tryOpen("/dev/dri", O_RDONLY | O_DIRECTORY);
  tryOpen("/proc/self/auxv", O_RDONLY);
}

[[gnu::constructor]] void load() {
  report("its dependency", mockHelper() == 1);
  actAsRocm();
  actAsIntel();
  actAsMesa();
  tryOpen("/dev/dri/card0", O_RDONLY);
  // Debian 12 has ROCm's runtime but not its OpenCL driver, so a test has this one start the runtime.
  if (const char* name = std::getenv("HSA_MOCK_RUNTIME")) {
    void* runtime = dlopen(name, RTLD_NOW);
    if (runtime == nullptr) return report(dlerror(), false);
    std::fprintf(stderr, "hsa_init returned %#x\n", reinterpret_cast<int (*)()>(dlsym(runtime, "hsa_init"))());
  }
}

}  // namespace

extern "C" void* clGetExtensionFunctionAddress(const char* /*name*/) { return nullptr; }
