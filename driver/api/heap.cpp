#include "driver/api/heap.hpp"

#include "driver/compiler/abi.h"
#include "opencl/api.hpp"

namespace pagecl::driver {

std::size_t aligned(std::size_t bytes) { return (bytes + PAGECL_ALIGNMENT - 1) / PAGECL_ALIGNMENT * PAGECL_ALIGNMENT; }

Heap::Heap(std::size_t bytes, bool (*grow)(std::size_t)) : grow_(grow) {
  addFree(PAGECL_NULL_BYTES, bytes - PAGECL_NULL_BYTES);
}

void Heap::addFree(std::size_t address, std::size_t size) {
  if (size == 0) return;
  freeByAddress_.emplace(address, size);
  freeBySize_.emplace(size, address);
}

std::size_t Heap::removeFree(std::size_t address) {
  const auto entry = freeByAddress_.extract(address);
  if (!entry) return 0;
  freeBySize_.erase({entry.mapped(), address});
  return entry.mapped();
}

void Heap::release(const Block& block) {
  std::size_t start = block.address;
  const std::size_t end = start + block.size + removeFree(start + block.size);
  if (auto before = freeByAddress_.lower_bound(start); before != freeByAddress_.begin()) {
    --before;
    if (before->first + before->second == start) start -= removeFree(before->first);
  }
  addFree(start, end - start);
}

std::shared_ptr<Block> Heap::allocate(std::size_t bytes) {
  const std::size_t size = aligned(std::max<std::size_t>(bytes, 1));
  const auto smallest = freeBySize_.lower_bound({size, 0});
  if (smallest == freeBySize_.end() || !grow_(smallest->second + size)) {
    opencl::fail(CL_MEM_OBJECT_ALLOCATION_FAILURE,
                 "the built-in device has no {} bytes in one piece left; release memory, or install PageCL", bytes);
  }
  const std::size_t address = smallest->second;
  addFree(address + size, removeFree(address) - size);
  return {new Block{address, size}, [this](const Block* block) {
            release(*block);
            delete block;
          }};
}

void Heap::reserve(std::shared_ptr<Block>& block, std::size_t bytes) {
  if (block && block->size >= bytes) return;
  block.reset();
  block = allocate(bytes);
}

}  // namespace pagecl::driver
