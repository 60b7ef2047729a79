// Copies and fills of images. PoCL 3 crashes on both when the image is stored in a buffer, so that buffer stands in.
#include "opencl/image.hpp"

#include "session/generated/calls.hpp"

namespace pagecl::session::calls {
namespace {

/// One end of a copy: an image and a place in pixels, or a buffer and a place in bytes.
struct CopyEnd {
  cl_mem memory;
  opencl::Triple origin;
  bool isImage;
};

CopyEnd bufferEnd(const Memory& buffer, std::size_t offset, const Context& context, std::size_t bytes) {
  buffer.requireBuffer("the buffer", context);
  opencl::requireRange("offset", offset, bytes, buffer.size);
  return {buffer.handle.get(), {offset, 0, 0}, false};
}

CopyEnd imageEnd(const Memory& image, const opencl::Triple& origin, const Context& context,
                 const opencl::Triple& region) {
  image.requireImage("the image", context);
  opencl::requireBox("origin", origin, region, image.extent);
  if (!image.parent) return {image.handle.get(), origin, true};
  return {image.parent->handle.get(), {origin[0] * opencl::pixelSize(image.format), 0, 0}, false};
}

std::size_t bytesIn(const Memory& image, const opencl::Triple& region) {
  return opencl::volumeOf(region) * opencl::pixelSize(image.format);
}

Plan copyPixels(const auto& call, const CopyEnd& from, const CopyEnd& to, std::size_t bytes) {
  return {[&call, from, to, bytes](Submission& submission) {
    const auto copy = [&](auto function, auto... places) {
      submission.add({Work::copy}, bindDriverCall(function, from.memory, to.memory, places...));
    };
    if (from.isImage && to.isImage) {
      copy(clEnqueueCopyImage, from.origin.data(), to.origin.data(), call.region.data());
    } else if (from.isImage) {
      copy(clEnqueueCopyImageToBuffer, from.origin.data(), call.region.data(), to.origin[0]);
    } else if (to.isImage) {
      copy(clEnqueueCopyBufferToImage, from.origin[0], to.origin.data(), call.region.data());
    } else {
      copy(clEnqueueCopyBuffer, from.origin[0], to.origin[0], bytes);
    }
    return Outcome();
  }};
}

/// Only the driver can turn a colour into pixels, so it fills a plain image, which is copied over the buffer's range.
void fillThroughPlainImage(Submission& submission, const EnqueueFillImage& call, const CopyEnd& to,
                           const cl_uint* color) {
  // Every device takes an image this wide.
  constexpr std::size_t widest = 2048;
  const Memory& image = *call.image;
  const opencl::Triple start{};
  opencl::Triple piece{std::min(widest, call.region[0]), 1, 1};
  const cl_image_desc description = opencl::describeImage(CL_MEM_OBJECT_IMAGE1D, piece, nullptr);
  const auto plain = opencl::create("allocate an image", clCreateImage, image.context->handle.get(), CL_MEM_READ_WRITE,
                                    &image.format, &description, nullptr);
  submission.add({.work = Work::copy, .needsEvent = true},
                 bindDriverCall(clEnqueueFillImage, plain.get(), color, start.data(), piece.data()));
  for (std::size_t done = 0; done < call.region[0]; done += piece[0]) {
    piece[0] = std::min(widest, call.region[0] - done);
    const std::size_t offset = to.origin[0] + done * opencl::pixelSize(image.format);
    submission.add(
        {.work = Work::copy, .continues = true, .needsEvent = true},
        bindDriverCall(clEnqueueCopyImageToBuffer, plain.get(), to.memory, start.data(), piece.data(), offset));
  }
}

}  // namespace

Plan enqueueCopyImage(const EnqueueCopyImage& call) {
  const Memory& source = *call.source;
  const Memory& target = *call.target;
  source.requireImage("source", *call.queue->context);
  target.requireImage("target", *call.queue->context);
  if (source.format.image_channel_order != target.format.image_channel_order ||
      source.format.image_channel_data_type != target.format.image_channel_data_type) {
    fail(CL_IMAGE_FORMAT_MISMATCH, "source and target have different formats");
  }
  const CopyEnd from = imageEnd(source, call.sourceOrigin, *call.queue->context, call.region);
  const CopyEnd to = imageEnd(target, call.targetOrigin, *call.queue->context, call.region);
  bool overlaps = &source == &target;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    overlaps = overlaps && opencl::intersects(call.sourceOrigin[axis], call.targetOrigin[axis], call.region[axis]);
  }
  if (overlaps) fail(CL_MEM_COPY_OVERLAP, "the two regions of the image overlap");
  return copyPixels(call, from, to, bytesIn(source, call.region));
}

Plan enqueueCopyImageToBuffer(const EnqueueCopyImageToBuffer& call) {
  const CopyEnd from = imageEnd(*call.source, call.sourceOrigin, *call.queue->context, call.region);
  const std::size_t bytes = bytesIn(*call.source, call.region);
  return copyPixels(call, from, bufferEnd(*call.target, call.targetOffset, *call.queue->context, bytes), bytes);
}

Plan enqueueCopyBufferToImage(const EnqueueCopyBufferToImage& call) {
  const CopyEnd to = imageEnd(*call.target, call.targetOrigin, *call.queue->context, call.region);
  const std::size_t bytes = bytesIn(*call.target, call.region);
  return copyPixels(call, bufferEnd(*call.source, call.sourceOffset, *call.queue->context, bytes), to, bytes);
}

Plan enqueueFillImage(const EnqueueFillImage& call) {
  const CopyEnd to = imageEnd(*call.image, call.origin, *call.queue->context, call.region);
  return {[&call, to, values = opencl::fillColor(call.image->format, call.color)](Submission& submission) {
    alignas(cl_uint4) const auto color = values;
    if (to.isImage) {
      submission.add({Work::copy}, bindDriverCall(clEnqueueFillImage, to.memory, color.data(), call.origin.data(),
                                                  call.region.data()));
    } else {
      fillThroughPlainImage(submission, call, to, color.data());
    }
    return Outcome();
  }};
}

}  // namespace pagecl::session::calls
