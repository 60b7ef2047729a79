#include "session/objects/memory.hpp"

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

void Memory::requireBuffer(std::string_view name, const Context& user) const {
  if (isImage()) fail(invalid, "{} is an image, not a buffer", name);
  user.requireSame(name, context);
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
