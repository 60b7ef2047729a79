#include "session/scheduling/page_locked.hpp"

#include <algorithm>

namespace pagecl::session {
namespace {

constexpr std::size_t smallBlocks = 8;
constexpr std::size_t mostLargeBlocks = 20;
constexpr std::size_t leastLargeBytes = 128U << 10;

}  // namespace

void PageLockedPool::open(Handle<cl_context> context, Handle<cl_command_queue> queue) {
  context_ = std::move(context);
  queue_ = std::move(queue);
  grow(small_, smallBlocks, smallBytes);
}

void PageLockedPool::grow(std::vector<Block>& blocks, std::size_t count, std::size_t size) try {
  constexpr std::string_view action = "give page-locked memory";
  const auto buffer =
      opencl::create(action, clCreateBuffer, context_.get(), CL_MEM_ALLOC_HOST_PTR, count * size, nullptr);
  cl_int status = CL_SUCCESS;
  void* start = clEnqueueMapBuffer(queue_.get(), buffer.get(), CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, count * size, 0,
                                   nullptr, nullptr, &status);
  check(status, action);
  const std::shared_ptr<std::byte> mapping(static_cast<std::byte*>(start), [buffer, queue = queue_](std::byte* mapped) {
    clEnqueueUnmapMemObject(queue.get(), buffer.get(), mapped, 0, nullptr, nullptr);
  });
  for (std::size_t block = 0; block < count; ++block) blocks.push_back({{mapping, mapping.get() + block * size}, {}});
} catch (const Error&) {
  exhausted_ = true;
}

std::optional<wire::Bytes> PageLockedPool::take(std::size_t size) {
  if (!queue_ || (size > smallBytes && size < leastLargeBytes)) return std::nullopt;
  std::vector<Block>& blocks = size <= smallBytes ? small_ : large_;
  const auto isFree = [](const Block& block) { return block.user.expired(); };
  if (size > smallBytes && !exhausted_ && large_.size() < mostLargeBlocks && std::ranges::none_of(large_, isFree)) {
    grow(large_, 2, wire::maxSharedData);
  }
  const auto block = std::ranges::find_if(blocks, isFree);
  if (block == blocks.end()) return std::nullopt;
  const auto owner = std::make_shared<std::shared_ptr<std::byte>>(block->memory);
  block->user = owner;
  return wire::Bytes{{block->memory.get(), size}, owner};
}

}  // namespace pagecl::session
