// Page-locked memory for small reads. A GPU writes straight into it, which more than halves such a read's latency.
#pragma once

#include <optional>

#include "session/objects.hpp"
#include "wire/frame.hpp"

namespace pagecl::session {

class PageLockedPool {
 public:
  /// Maps the pool through `queue`, which must be idle.
  void open(cl_context context, const Handle<cl_command_queue>& queue);
  /// Nothing if the pool is not open or is in use, or if `size` is not small.
  std::optional<wire::Bytes> take(std::size_t size);

 private:
  struct Slot {
    std::shared_ptr<std::byte> memory;
    std::weak_ptr<void> user;
  };

  std::vector<Slot> slots_;
};

}  // namespace pagecl::session
