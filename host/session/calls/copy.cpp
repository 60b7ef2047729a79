// Copies, fills and migrations, which stay on the device.
#include <bit>
#include <cstring>

#include "opencl/image.hpp"
#include "session/generated/calls.hpp"
#include "session/submit.hpp"

namespace pagecl::session::calls {
namespace {

bool intersects(std::size_t first, std::size_t second, std::size_t length) {
  return first < second + length && second < first + length;
}

/// Checks both sides of a copy between an image and a buffer.
void requireImageAndBuffer(const Context& context, const Memory& image, const opencl::Triple& origin,
                           const opencl::Triple& region, const Memory& buffer, std::size_t offset) {
  image.requireImage("the image", context);
  buffer.requireBuffer("the buffer", context);
  opencl::requireBox("origin", origin, region, image.extent);
  opencl::requireRange("offset", offset, opencl::volumeOf(region) * opencl::pixelSize(image.format), buffer.size);
  if (&image.root() == &buffer.root()) fail(CL_INVALID_MEM_OBJECT, "the image is stored in that buffer");
}

}  // namespace

Outcome enqueueCopyBuffer(State& state, const EnqueueCopyBuffer& call) {
  const Memory& source = *call.source;
  const Memory& target = *call.target;
  source.requireBuffer("source", *call.queue->context);
  target.requireBuffer("target", *call.queue->context);
  opencl::requireRange("sourceOffset", call.sourceOffset, call.size, source.size);
  opencl::requireRange("targetOffset", call.targetOffset, call.size, target.size);
  const std::size_t from = source.offset + call.sourceOffset;
  const std::size_t to = target.offset + call.targetOffset;
  if (&source.root() == &target.root() && intersects(from, to, call.size)) {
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

Outcome enqueueCopyImage(State& state, const EnqueueCopyImage& call) {
  const Memory& source = *call.source;
  const Memory& target = *call.target;
  source.requireImage("source", *call.queue->context);
  target.requireImage("target", *call.queue->context);
  if (source.format.image_channel_order != target.format.image_channel_order ||
      source.format.image_channel_data_type != target.format.image_channel_data_type) {
    fail(CL_IMAGE_FORMAT_MISMATCH, "source and target have different formats");
  }
  opencl::requireBox("sourceOrigin", call.sourceOrigin, call.region, source.extent);
  opencl::requireBox("targetOrigin", call.targetOrigin, call.region, target.extent);
  bool overlaps = &source == &target;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    overlaps = overlaps && intersects(call.sourceOrigin[axis], call.targetOrigin[axis], call.region[axis]);
  }
  if (overlaps) fail(CL_MEM_COPY_OVERLAP, "the two regions of the image overlap");
  return enqueue(state, call, Work::copy, clEnqueueCopyImage, source.handle.get(), target.handle.get(),
                 call.sourceOrigin.data(), call.targetOrigin.data(), call.region.data());
}

Outcome enqueueCopyImageToBuffer(State& state, const EnqueueCopyImageToBuffer& call) {
  requireImageAndBuffer(*call.queue->context, *call.source, call.sourceOrigin, call.region, *call.target,
                        call.targetOffset);
  return enqueue(state, call, Work::copy, clEnqueueCopyImageToBuffer, call.source->handle.get(),
                 call.target->handle.get(), call.sourceOrigin.data(), call.region.data(), call.targetOffset);
}

Outcome enqueueCopyBufferToImage(State& state, const EnqueueCopyBufferToImage& call) {
  requireImageAndBuffer(*call.queue->context, *call.target, call.targetOrigin, call.region, *call.source,
                        call.sourceOffset);
  return enqueue(state, call, Work::copy, clEnqueueCopyBufferToImage, call.source->handle.get(),
                 call.target->handle.get(), call.sourceOffset, call.targetOrigin.data(), call.region.data());
}

Outcome enqueueFillBuffer(State& state, const EnqueueFillBuffer& call) {
  // Drivers read the pattern as a vector, so it is copied to memory of that alignment.
  cl_ulong16 pattern{};
  const std::size_t length = call.pattern.view.size();
  call.buffer->requireBuffer("buffer", *call.queue->context);
  if (!std::has_single_bit(length) || length > sizeof pattern) {
    fail(CL_INVALID_VALUE, "the pattern has {} bytes; it must have 1, 2, 4 and so on up to {}", length, sizeof pattern);
  }
  if (call.offset % length != 0 || call.size % length != 0) {
    fail(CL_INVALID_VALUE, "offset {} and size {} must be multiples of the pattern's {} bytes", call.offset, call.size,
         length);
  }
  opencl::requireRange("offset", call.offset, call.size, call.buffer->size);
  std::memcpy(&pattern, call.pattern.view.data(), length);
  return enqueue(state, call, Work::copy, clEnqueueFillBuffer, call.buffer->handle.get(), &pattern, length, call.offset,
                 call.size);
}

Outcome enqueueFillImage(State& state, const EnqueueFillImage& call) {
  call.image->requireImage("image", *call.queue->context);
  opencl::requireBox("origin", call.origin, call.region, call.image->extent);
  alignas(cl_uint4) const auto color = opencl::fillColor(call.image->format, call.color);
  return enqueue(state, call, Work::copy, clEnqueueFillImage, call.image->handle.get(), color.data(),
                 call.origin.data(), call.region.data());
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
