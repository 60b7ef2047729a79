// Copies, fills and migrations of buffers, which stay on the device.
#include <bit>

#include "session/generated/calls.hpp"
#include "session/submit.hpp"

namespace pagecl::session::calls {

Outcome enqueueCopyBuffer(State& state, const EnqueueCopyBuffer& call) {
  const Memory& source = *call.source;
  const Memory& target = *call.target;
  source.requireBuffer("source", *call.queue->context);
  target.requireBuffer("target", *call.queue->context);
  opencl::requireRange("sourceOffset", call.sourceOffset, call.size, source.size);
  opencl::requireRange("targetOffset", call.targetOffset, call.size, target.size);
  const std::size_t from = source.offset + call.sourceOffset;
  const std::size_t to = target.offset + call.targetOffset;
  if (&source.root() == &target.root() && opencl::intersects(from, to, call.size)) {
    fail(CL_MEM_COPY_OVERLAP, "{} bytes at {} and at {} of one buffer overlap", call.size, from, to);
  }
  return enqueue(state, call, Work::copy, clEnqueueCopyBuffer, source.handle.get(), target.handle.get(),
                 call.sourceOffset, call.targetOffset, call.size);
}

Outcome enqueueCopyBufferRect(State& state, const EnqueueCopyBufferRect& call) {
  call.source->requireBuffer("source", *call.queue->context);
  call.target->requireBuffer("target", *call.queue->context);
  const auto from = opencl::requireRect("sourceOrigin", call.sourceOrigin, call.region,
                                        {call.sourceRowPitch, call.sourceSlicePitch}, call.source->size);
  const auto to = opencl::requireRect("targetOrigin", call.targetOrigin, call.region,
                                      {call.targetRowPitch, call.targetSlicePitch}, call.target->size);
  return enqueue(state, call, Work::copy, clEnqueueCopyBufferRect, call.source->handle.get(), call.target->handle.get(),
                 call.sourceOrigin.data(), call.targetOrigin.data(), call.region.data(), from.row, from.slice, to.row,
                 to.slice);
}

Outcome enqueueFillBuffer(State& state, const EnqueueFillBuffer& call) {
  const std::size_t length = call.pattern.view.size();
  call.buffer->requireBuffer("buffer", *call.queue->context);
  if (!std::has_single_bit(length) || length > sizeof(cl_ulong16)) {
    fail(CL_INVALID_VALUE, "the pattern has {} bytes; it must have 1, 2, 4 and so on up to {}", length,
         sizeof(cl_ulong16));
  }
  if (call.offset % length != 0 || call.size % length != 0) {
    fail(CL_INVALID_VALUE, "offset {} and size {} must be multiples of the pattern's {} bytes", call.offset, call.size,
         length);
  }
  opencl::requireRange("offset", call.offset, call.size, call.buffer->size);
  submitFill(state, call.queue, {Work::copy, &call.waitList, call.event}, call.buffer->handle.get(), call.pattern.view,
             call.offset, call.size);
  return {};
}

Outcome enqueueMigrateMemObjects(State& state, const EnqueueMigrateMemObjects& call) {
  if (call.mems.empty()) fail(CL_INVALID_VALUE, "mems is empty");
  if (call.flags > (CL_MIGRATE_MEM_OBJECT_HOST | CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED)) {
    fail(CL_INVALID_VALUE, "flags {:#x} are not CL_MIGRATE_MEM_OBJECT_ flags", call.flags);
  }
  std::vector<cl_mem> raws;
  for (const auto& memory : call.mems) {
    call.queue->context->requireSame("an element of mems", memory->context);
    raws.push_back(memory->handle.get());
  }
  // Undefined contents would be someone else's, so the contents always move.
  return enqueue(state, call, Work::copy, clEnqueueMigrateMemObjects, static_cast<cl_uint>(raws.size()), raws.data(),
                 call.flags & CL_MIGRATE_MEM_OBJECT_HOST);
}

}  // namespace pagecl::session::calls
