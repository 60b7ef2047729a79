// Copies, fills and migrations of buffers, which stay on the device.
#include <bit>

#include "session/generated/calls.hpp"

namespace pagecl::session::calls {

Plan enqueueCopyBuffer(const EnqueueCopyBuffer& call) {
  const Memory& source = *call.source;
  const Memory& target = *call.target;
  source.requireBuffer("source", *call.queue->context);
  target.requireBuffer("target", *call.queue->context);
  source.requireRange("sourceOffset", call.sourceOffset, call.size, *call.queue->device);
  target.requireRange("targetOffset", call.targetOffset, call.size, *call.queue->device);
  if (call.size == 0) return emptyPlan();
  const std::size_t from = source.offset + call.sourceOffset;
  const std::size_t to = target.offset + call.targetOffset;
  if (&source.root() == &target.root() && opencl::intersects(from, to, call.size)) {
    fail(CL_MEM_COPY_OVERLAP, "{} bytes at {} and at {} of one buffer overlap", call.size, from, to);
  }
  return planOf(Work::copy, clEnqueueCopyBuffer, source.handle.get(), target.handle.get(), call.sourceOffset,
                call.targetOffset, call.size);
}

Plan enqueueCopyBufferRect(const EnqueueCopyBufferRect& call) {
  call.source->requireBuffer("source", *call.queue->context);
  call.target->requireBuffer("target", *call.queue->context);
  const auto from = opencl::requireRect("sourceOrigin", call.sourceOrigin, call.region,
                                        {call.sourceRowPitch, call.sourceSlicePitch}, call.source->size);
  const auto to = opencl::requireRect("targetOrigin", call.targetOrigin, call.region,
                                      {call.targetRowPitch, call.targetSlicePitch}, call.target->size);
  if (&call.source->root() == &call.target->root()) {
    // Drivers differ on both rules, and some check neither.
    if (call.source == call.target && from.row != to.row && from.slice != to.slice) {
      fail(CL_INVALID_VALUE, "a copy within one buffer needs the same row pitch or the same slice pitch at both ends");
    }
    if (opencl::intersects({call.source->offset, call.sourceOrigin, from}, {call.target->offset, call.targetOrigin, to},
                           call.region)) {
      fail(CL_MEM_COPY_OVERLAP, "the two regions of the buffer overlap");
    }
  }
  return planOf(Work::copy, clEnqueueCopyBufferRect, call.source->handle.get(), call.target->handle.get(),
                call.sourceOrigin.data(), call.targetOrigin.data(), call.region.data(), from.row, from.slice, to.row,
                to.slice);
}

Plan enqueueFillBuffer(const EnqueueFillBuffer& call) {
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
  call.buffer->requireRange("offset", call.offset, call.size, *call.queue->device);
  if (call.size == 0) return emptyPlan();
  return {[&call](Submission& submission) {
    submission.fill({Work::copy}, call.buffer->handle.get(), call.pattern.view, call.offset, call.size);
    return Outcome();
  }};
}

Plan enqueueMigrateMemObjects(const EnqueueMigrateMemObjects& call) {
  if (call.mems.empty()) fail(CL_INVALID_VALUE, "mems is empty");
  if (call.flags > (CL_MIGRATE_MEM_OBJECT_HOST | CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED)) {
    fail(CL_INVALID_VALUE, "flags {:#x} are not CL_MIGRATE_MEM_OBJECT_ flags", call.flags);
  }
  std::vector<cl_mem> raws;
  for (const auto& memory : call.mems) {
    call.queue->context->requireSame("an element of mems", memory->context);
    raws.push_back(memory->handle.get());
  }
  // With CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED the memory could show another program's data, so the contents always
  // move.
  return {[&call, raws](Submission& submission) {
    submission.add({Work::copy}, bindDriverCall(clEnqueueMigrateMemObjects, static_cast<cl_uint>(raws.size()),
                                                raws.data(), call.flags & CL_MIGRATE_MEM_OBJECT_HOST));
    return Outcome();
  }};
}

}  // namespace pagecl::session::calls
