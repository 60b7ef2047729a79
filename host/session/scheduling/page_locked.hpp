// Page-locked memory for a GPU's transfers. The GPU reaches it directly, so a small read takes half the time, and a
// large transfer runs at the link's speed while the session goes on.
#pragma once

#include <optional>

#include "session/objects/objects.hpp"
#include "wire/frame.hpp"

namespace pagecl::session {

class PageLockedPool {
 public:
  /// The most that a transfer can hold and count as small.
  static constexpr std::size_t smallBytes = 8192;

  /// The pool maps its memory through `queue`, which nothing else uses.
  void open(Handle<cl_context> context, Handle<cl_command_queue> queue);
  /// Nothing if the pool is not open or is all in use, or if the size gains nothing by it.
  std::optional<wire::Bytes> take(std::size_t size);

 private:
  struct Block {
    std::shared_ptr<std::byte> memory;
    std::weak_ptr<void> user;
  };

  /// Adds `count` blocks of `size` bytes, unless the driver has no more.
  void grow(std::vector<Block>& blocks, std::size_t count, std::size_t size);

  Handle<cl_context> context_;
  Handle<cl_command_queue> queue_;
  std::vector<Block> small_;
  /// The blocks for large transfers, which are allocated when they are first needed.
  std::vector<Block> large_;
  bool exhausted_ = false;
};

}  // namespace pagecl::session
