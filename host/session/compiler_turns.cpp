#include "session/compiler_turns.hpp"

#include <condition_variable>
#include <mutex>
#include <optional>

namespace pagecl::session {
namespace {

opencl::Build notBuilt(std::string reason) {
  opencl::Build build;
  build.status = CL_COMPILER_NOT_AVAILABLE;
  build.log = std::move(reason);
  return build;
}

}  // namespace

opencl::Build buildInTurn(const opencl::Recipe& recipe, const std::weak_ptr<void>& wanted) {
  using namespace std::chrono_literals;
  constexpr auto look = 100ms;
  constexpr auto patience = 10s;
  static std::mutex mutex;
  static std::condition_variable ended;
  static std::optional<std::weak_ptr<void>> running;

  std::unique_lock lock(mutex);
  for (auto wasted = 0ms; running && !wanted.expired(); ended.wait_for(lock, look)) {
    wasted = running->expired() ? wasted + look : 0ms;
    if (wasted > patience) {
      return notBuilt(
          "The compiler is still busy with a build that was aborted, and OpenCL cannot interrupt it. Build "
          "again later, or call cl.close() and open a new session.");
    }
  }
  if (wanted.expired()) return notBuilt("The program was released before its build began.");
  running = wanted;
  lock.unlock();
  opencl::Build build = opencl::build(recipe);
  lock.lock();
  running.reset();
  ended.notify_all();
  return build;
}

}  // namespace pagecl::session
