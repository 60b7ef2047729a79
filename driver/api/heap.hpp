// Hands out ranges of a device's memory. Its records lie outside that memory, where no kernel can damage them.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <set>

namespace pagecl::driver {

/// A range of device memory, which is free again when the last pointer to it goes.
struct Block {
  std::size_t address;
  std::size_t size;
};

class Heap {
 public:
  /// `grow` makes the memory at least so large, or returns false.
  Heap(std::size_t bytes, bool (*grow)(std::size_t));

  /// Fails with `CL_MEM_OBJECT_ALLOCATION_FAILURE` if there is no such range, or the browser gives no more memory.
  std::shared_ptr<Block> allocate(std::size_t bytes);
  /// Replaces `block` with a larger one, unless it has `bytes`.
  void reserve(std::shared_ptr<Block>& block, std::size_t bytes);

 private:
  void release(const Block& block);
  void addFree(std::size_t address, std::size_t size);
  /// Returns the size of the free range that started at `address`, or 0 if there was none.
  std::size_t removeFree(std::size_t address);

  bool (*grow_)(std::size_t);
  /// The free ranges: the size at each address, and the same as pairs of size and address.
  std::map<std::size_t, std::size_t> freeByAddress_;
  std::set<std::pair<std::size_t, std::size_t>> freeBySize_;
};

/// Rounds up to a multiple of `PAGECL_ALIGNMENT`.
std::size_t aligned(std::size_t bytes);

}  // namespace pagecl::driver
