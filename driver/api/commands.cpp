// Reads, writes, copies and fills. Each moves a box of bytes, row by row. The session makes no blocking call, and
// always packs the host's side tightly.
#include "driver/api/objects.hpp"
#include "driver/api/pixels.hpp"
#include "driver/cpu/imports.hpp"

namespace pagecl::driver {
namespace {

/// Where a box starts, in device memory or in this module's own.
struct Place {
  std::size_t start;
  opencl::Pitches pitches;
  std::shared_ptr<Block> kept;
};

opencl::Pitches tight(const Triple& box) { return {box[0], box[0] * box[1]}; }
Place packed(const void* host, const Triple& box) {
  return {reinterpret_cast<std::uintptr_t>(host), tight(box), nullptr};
}
Place packed(cl_mem buffer, std::size_t offset, const Triple& box) {
  return {buffer->address + offset, tight(box), buffer->block};
}

Place placeIn(cl_mem memory, const std::size_t* origin, opencl::Pitches pitches) {
  const std::size_t offset = origin[0] * memory->pixelBytes + origin[1] * pitches.row + origin[2] * pitches.slice;
  return {memory->address + offset, pitches, memory->block};
}

/// A region with its width in bytes.
Triple boxOf(cl_mem memory, const std::size_t* region) {
  return {region[0] * memory->pixelBytes, region[1], region[2]};
}

/// `action` takes the starts of a row at both places, and its length.
cl_int move(auto action, Place to, Place from, Triple box, cl_event* event) {
  // Rows that follow each other at both places count as one.
  if (to.pitches.row == box[0] && from.pitches.row == box[0]) box = {box[0] * box[1], 1, box[2]};
  return enqueue(event, [=] {
    for (std::size_t slice = 0; slice < box[2]; ++slice) {
      for (std::size_t row = 0; row < box[1]; ++row) {
        const auto startIn = [&](const Place& place) {
          return place.start + slice * place.pitches.slice + row * place.pitches.row;
        };
        action(startIn(to), startIn(from), box[0]);
      }
    }
    return true;
  });
}

cl_int fillBox(const Place& place, const Triple& box, const std::string& pattern, cl_event* event) {
  const auto fillRow = [pattern](std::size_t start, std::size_t, std::size_t bytes) {
    fill(start, pattern.data(), pattern.size(), bytes);
  };
  return move(fillRow, place, place, box, event);
}

}  // namespace

}  // namespace pagecl::driver

using namespace pagecl::driver;

cl_int clEnqueueReadBuffer(cl_command_queue, cl_mem buffer, cl_bool, size_t offset, size_t size, void* host, cl_uint,
                           const cl_event*, cl_event* event) {
  return move(js::read, packed(host, {size, 1, 1}), packed(buffer, offset, {size, 1, 1}), {size, 1, 1}, event);
}

cl_int clEnqueueReadBufferRect(cl_command_queue, cl_mem buffer, cl_bool, const size_t* origin, const size_t*,
                               const size_t* region, size_t row, size_t slice, size_t, size_t, void* host, cl_uint,
                               const cl_event*, cl_event* event) {
  const Triple box = boxOf(buffer, region);
  return move(js::read, packed(host, box), placeIn(buffer, origin, {row, slice}), box, event);
}

cl_int clEnqueueReadImage(cl_command_queue, cl_mem image, cl_bool, const size_t* origin, const size_t* region, size_t,
                          size_t, void* host, cl_uint, const cl_event*, cl_event* event) {
  const Triple box = boxOf(image, region);
  return move(js::read, packed(host, box), placeIn(image, origin, image->pitches), box, event);
}

cl_int clEnqueueWriteBuffer(cl_command_queue, cl_mem buffer, cl_bool, size_t offset, size_t size, const void* host,
                            cl_uint, const cl_event*, cl_event* event) {
  return move(js::write, packed(buffer, offset, {size, 1, 1}), packed(host, {size, 1, 1}), {size, 1, 1}, event);
}

cl_int clEnqueueWriteBufferRect(cl_command_queue, cl_mem buffer, cl_bool, const size_t* origin, const size_t*,
                                const size_t* region, size_t row, size_t slice, size_t, size_t, const void* host,
                                cl_uint, const cl_event*, cl_event* event) {
  const Triple box = boxOf(buffer, region);
  return move(js::write, placeIn(buffer, origin, {row, slice}), packed(host, box), box, event);
}

cl_int clEnqueueWriteImage(cl_command_queue, cl_mem image, cl_bool, const size_t* origin, const size_t* region, size_t,
                           size_t, const void* host, cl_uint, const cl_event*, cl_event* event) {
  const Triple box = boxOf(image, region);
  return move(js::write, placeIn(image, origin, image->pitches), packed(host, box), box, event);
}

cl_int clEnqueueCopyBuffer(cl_command_queue, cl_mem source, cl_mem target, size_t from, size_t to, size_t size, cl_uint,
                           const cl_event*, cl_event* event) {
  const Triple box{size, 1, 1};
  return move(js::copy, packed(target, to, box), packed(source, from, box), box, event);
}

cl_int clEnqueueCopyBufferRect(cl_command_queue, cl_mem source, cl_mem target, const size_t* from, const size_t* to,
                               const size_t* region, size_t fromRow, size_t fromSlice, size_t toRow, size_t toSlice,
                               cl_uint, const cl_event*, cl_event* event) {
  return move(js::copy, placeIn(target, to, {toRow, toSlice}), placeIn(source, from, {fromRow, fromSlice}),
              boxOf(source, region), event);
}

cl_int clEnqueueCopyImage(cl_command_queue, cl_mem source, cl_mem target, const size_t* from, const size_t* to,
                          const size_t* region, cl_uint, const cl_event*, cl_event* event) {
  return move(js::copy, placeIn(target, to, target->pitches), placeIn(source, from, source->pitches),
              boxOf(source, region), event);
}

cl_int clEnqueueCopyImageToBuffer(cl_command_queue, cl_mem image, cl_mem buffer, const size_t* from,
                                  const size_t* region, size_t to, cl_uint, const cl_event*, cl_event* event) {
  const Triple box = boxOf(image, region);
  return move(js::copy, packed(buffer, to, box), placeIn(image, from, image->pitches), box, event);
}

cl_int clEnqueueCopyBufferToImage(cl_command_queue, cl_mem buffer, cl_mem image, size_t from, const size_t* to,
                                  const size_t* region, cl_uint, const cl_event*, cl_event* event) {
  const Triple box = boxOf(image, region);
  return move(js::copy, placeIn(image, to, image->pitches), packed(buffer, from, box), box, event);
}

cl_int clEnqueueFillBuffer(cl_command_queue, cl_mem buffer, const void* pattern, size_t patternSize, size_t offset,
                           size_t size, cl_uint, const cl_event*, cl_event* event) {
  const Triple box{size, 1, 1};
  return fillBox(packed(buffer, offset, box), box, {static_cast<const char*>(pattern), patternSize}, event);
}

cl_int clEnqueueFillImage(cl_command_queue, cl_mem image, const void* color, const size_t* origin, const size_t* region,
                          cl_uint, const cl_event*, cl_event* event) {
  return fillBox(placeIn(image, origin, image->pitches), boxOf(image, region), pixelOf(image->format, color), event);
}
