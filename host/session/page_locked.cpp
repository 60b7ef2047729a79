#include "session/page_locked.hpp"

namespace pagecl::session {
namespace {

constexpr std::size_t lockedSlots = 8;
constexpr std::size_t lockedSlotBytes = 8192;

}  // namespace

void PageLockedPool::open(cl_context context, const Handle<cl_command_queue>& queue) {
  constexpr std::string_view action = "give page-locked memory";
  constexpr std::size_t bytes = lockedSlots * lockedSlotBytes;
  const auto buffer = opencl::create(action, clCreateBuffer, context, CL_MEM_ALLOC_HOST_PTR, bytes, nullptr);
  cl_int status = CL_SUCCESS;
  void* start = clEnqueueMapBuffer(queue.get(), buffer.get(), CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, bytes, 0, nullptr,
                                   nullptr, &status);
  check(status, action);
  const std::shared_ptr<std::byte> mapping(static_cast<std::byte*>(start), [buffer, queue](std::byte* mapped) {
    clEnqueueUnmapMemObject(queue.get(), buffer.get(), mapped, 0, nullptr, nullptr);
  });
  for (std::size_t slot = 0; slot < lockedSlots; ++slot) {
    slots_.push_back({{mapping, mapping.get() + slot * lockedSlotBytes}, {}});
  }
}

std::optional<wire::Bytes> PageLockedPool::take(std::size_t size) {
  if (size > lockedSlotBytes) return std::nullopt;
  for (Slot& slot : slots_) {
    if (!slot.user.expired()) continue;
    const auto owner = std::make_shared<std::shared_ptr<std::byte>>(slot.memory);
    slot.user = owner;
    return wire::Bytes{{slot.memory.get(), size}, owner};
  }
  return std::nullopt;
}

}  // namespace pagecl::session
