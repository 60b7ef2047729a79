// Hands out ranges of device memory. Its records lie outside that memory, where no kernel can damage them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

namespace pagecl::driver {

/// A range of device memory, which is free again when the last pointer to it goes.
struct Block {
  Block(std::size_t address, std::size_t size) : address(address), size(size) {}
  Block(const Block&) = delete;
  Block& operator=(const Block&) = delete;
  ~Block();

  void write(std::size_t offset, const void* bytes, std::size_t count) const;

  const std::size_t address;
  const std::size_t size;
};

void startHeap(std::size_t bytes);
/// Null if there is no such range, or the browser gives no more memory.
std::shared_ptr<Block> tryAllocate(std::size_t bytes);
/// Fails with `CL_MEM_OBJECT_ALLOCATION_FAILURE` instead.
std::shared_ptr<Block> allocate(std::size_t bytes);

/// Fills `bytes` at `address` with copies of a pattern.
void fill(std::size_t address, const void* pattern, std::size_t patternBytes, std::size_t bytes);

}  // namespace pagecl::driver
