#include "session/objects/memory.hpp"

#include <algorithm>

#include "session/state.hpp"

namespace pagecl::session {

void Memory::onRelease(State& state) {
  // The driver frees the bytes only after the commands that use them. Until then they count, or a loop that
  // creates, launches and releases could fill the machine. Small ones are bounded by the number of commands.
  constexpr std::size_t worthTracking = 16 * 1024;
  if (root().size < worthTracking) return;
  for (const auto& weak : context->streams) {
    if (const auto stream = weak.lock()) state.backlog.keepUntilIdle(stream, shared_from_this(), size);
  }
}

void Memory::spoil(CallNumber call, const Ref<Failure>& cause, bool anyHeld) {
  constexpr std::size_t mostRanges = 256;
  auto& ranges = root().spoiled_;
  std::erase_if(ranges, [&](const SpoiledRange& range) {
    return range.cause->toldAt && (!anyHeld || ranges.size() >= mostRanges);
  });
  // If the bytes are already spoiled, this call has inherited that failure, so one entry serves for both.
  const auto covers = [&](const SpoiledRange& range) {
    return !range.cause->toldAt && range.call <= call && range.begin <= offset && offset + size <= range.end;
  };
  if (std::ranges::any_of(ranges, covers)) return;
  const bool whole = ranges.size() >= mostRanges;
  ranges.push_back({whole ? 0 : offset, whole ? root().size : offset + size, call, cause});
}

Ref<Failure> Memory::failureFor(CallNumber call) const {
  Ref<Failure> oldest;
  for (const SpoiledRange& range : root().spoiled_) {
    const bool overlaps = range.begin < offset + size && offset < range.end;
    if (overlaps && range.call < call && range.cause->spoils(call)) oldest = olderOf(oldest, range.cause);
  }
  return oldest;
}

void Memory::requireBuffer(std::string_view name, const Context& user) const {
  if (isImage()) fail(invalid, "{} is an image, not a buffer", name);
  user.requireSame(name, context);
}

void Memory::requireRange(std::string_view name, std::size_t start, std::size_t length, const Device& device) const {
  if (length > 0 || start > size || !device.takesEmptyCommands()) opencl::requireRange(name, start, length, size);
}

void Memory::requireImage(std::string_view name, const Context& user) const {
  if (!isImage()) fail(invalid, "{} is a buffer, not an image", name);
  user.requireSame(name, context);
}

void Memory::requireHostAccess(cl_map_flags access) const {
  if ((access & CL_MAP_READ) != 0 && (flags & (CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS)) != 0) {
    fail(CL_INVALID_OPERATION, "the object's CL_MEM_HOST_ flag bars reading it");
  }
  if ((access & ~cl_map_flags{CL_MAP_READ}) != 0 && (flags & (CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS)) != 0) {
    fail(CL_INVALID_OPERATION, "the object's CL_MEM_HOST_ flag bars writing it");
  }
}

}  // namespace pagecl::session
