#include "driver/cpu/heap.hpp"

#include <map>
#include <set>

#include "driver/compiler/abi.h"
#include "driver/cpu/imports.hpp"
#include "opencl/api.hpp"

namespace pagecl::driver {
namespace {

/// The free ranges: the size at each address, and the same as pairs of size and address.
std::map<std::size_t, std::size_t> freeByAddress;
std::set<std::pair<std::size_t, std::size_t>> freeBySize;

void addFree(std::size_t address, std::size_t size) {
  if (size == 0) return;
  freeByAddress.emplace(address, size);
  freeBySize.emplace(size, address);
}

/// Returns the size of the free range that started at `address`, or 0 if there was none.
std::size_t removeFree(std::size_t address) {
  const auto entry = freeByAddress.extract(address);
  if (!entry) return 0;
  freeBySize.erase({entry.mapped(), address});
  return entry.mapped();
}

}  // namespace

Block::~Block() {
  std::size_t start = address;
  const std::size_t end = address + size + removeFree(address + size);
  if (auto before = freeByAddress.lower_bound(address); before != freeByAddress.begin()) {
    --before;
    if (before->first + before->second == address) start -= removeFree(before->first);
  }
  addFree(start, end - start);
}

void Block::write(std::size_t offset, const void* bytes, std::size_t count) const {
  js::write(address + offset, bytes, count);
}

void startHeap(std::size_t bytes) { addFree(PAGECL_NULL_BYTES, bytes - PAGECL_NULL_BYTES); }

std::shared_ptr<Block> tryAllocate(std::size_t bytes) {
  const std::size_t size =
      (std::max<std::size_t>(bytes, 1) + PAGECL_ALIGNMENT - 1) / PAGECL_ALIGNMENT * PAGECL_ALIGNMENT;
  const auto smallest = freeBySize.lower_bound({size, 0});
  if (smallest == freeBySize.end() || !js::grow(smallest->second + size)) return nullptr;
  const std::size_t address = smallest->second;
  addFree(address + size, removeFree(address) - size);
  return std::make_shared<Block>(address, size);
}

std::shared_ptr<Block> allocate(std::size_t bytes) {
  auto block = tryAllocate(bytes);
  if (block) return block;
  opencl::fail(CL_MEM_OBJECT_ALLOCATION_FAILURE,
               "the built-in device has no {} bytes in one piece left; release memory, or install PageCL", bytes);
}

void fill(std::size_t address, const void* pattern, std::size_t patternBytes, std::size_t bytes) {
  js::write(address, pattern, patternBytes);
  js::repeat(address, patternBytes, bytes);
}

}  // namespace pagecl::driver
