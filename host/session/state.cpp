#include "session/state.hpp"

namespace pagecl::session {

void State::requireMemory(std::uint64_t bytes) const {
  const std::uint64_t used = memoryBytes + backlog.heldBytes();
  if (bytes > options.memoryBytes || used > options.memoryBytes - bytes) {
    fail(
        CL_MEM_OBJECT_ALLOCATION_FAILURE,
        "{} more bytes beside the {} in use would pass the session's limit of {}; release memory, or raise memoryBytes "
        "in PageCL's options",
        bytes, used, options.memoryBytes);
  }
}

std::shared_ptr<void> State::charge(std::uint64_t bytes) {
  requireMemory(bytes);
  memoryBytes += bytes;
  return {&memoryBytes, [bytes](std::uint64_t* counter) { *counter -= bytes; }};
}

}  // namespace pagecl::session
