#include "session/state.hpp"

namespace pagecl::session {

State::State(Output& output, Builder& builder, Options options)
    : output(output),
      builder(builder),
      options(options),
      objects(this->options.limits),
      backlog(std::min<std::uint64_t>(8192, this->options.limits.queuedCommands / 2 + 1)),
      replies(*this) {}

std::uint64_t State::memoryRoom() const {
  // Held commands take memory of their own. A device that is half full may refuse, whatever the limit is.
  const std::uint64_t sure = held.empty() ? std::min(options.limits.memoryBytes, deviceMemoryBytes / 2) : 0;
  return sure - std::min(sure, memoryBytes);
}

std::shared_ptr<void> State::charge(std::uint64_t bytes) {
  const std::uint64_t limit = options.limits.memoryBytes;
  if (bytes > limit || memoryBytes > limit - bytes) {
    fail(CL_MEM_OBJECT_ALLOCATION_FAILURE,
         "{} more beside the {} in use would pass the limit of {}; release memory, or {}", inMiB(bytes),
         inMiB(memoryBytes), inMiB(limit), options.limits.raise("Buffers and images of a session"));
  }
  memoryBytes += bytes;
  return {&memoryBytes, [bytes](std::uint64_t* counter) { *counter -= bytes; }};
}

}  // namespace pagecl::session
