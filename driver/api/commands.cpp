// Reads, writes, copies and fills. Each moves a box of bytes. The session makes no blocking call, and
// always packs the host's side tightly.
#include "driver/api/objects.hpp"
#include "driver/api/pixels.hpp"

namespace pagecl::driver {
namespace {

Place packedIn(cl_mem buffer, std::size_t offset, const Triple& box) {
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

/// Rows that follow each other at both places count as one.
Triple joined(const Place& to, const Place& from, const Triple& box) {
  return to.pitches.row == box[0] && from.pitches.row == box[0] ? Triple{box[0] * box[1], 1, box[2]} : box;
}

cl_int move(cl_command_queue queue, auto action, const Place& to, const Place& from, const Triple& box,
            cl_event* event) {
  return enqueue(queue, event, [=, &device = queue->device] {
    (device.*action)(to, from, joined(to, from, box));
    return true;
  });
}

cl_int fillBox(cl_command_queue queue, const Place& place, const Triple& box, const std::string& pattern,
               cl_event* event) {
  return enqueue(queue, event, [=, &device = queue->device] {
    device.fill(place, pattern, joined(place, place, box));
    return true;
  });
}

}  // namespace

}  // namespace pagecl::driver

using namespace pagecl::driver;

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool, size_t offset, size_t size, void* host,
                           cl_uint, const cl_event*, cl_event* event) {
  return move(queue, &Device::read, packed(host, {size, 1, 1}), packedIn(buffer, offset, {size, 1, 1}), {size, 1, 1},
              event);
}

cl_int clEnqueueReadBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool, const size_t* origin, const size_t*,
                               const size_t* region, size_t row, size_t slice, size_t, size_t, void* host, cl_uint,
                               const cl_event*, cl_event* event) {
  const Triple box = boxOf(buffer, region);
  return move(queue, &Device::read, packed(host, box), placeIn(buffer, origin, {row, slice}), box, event);
}

cl_int clEnqueueReadImage(cl_command_queue queue, cl_mem image, cl_bool, const size_t* origin, const size_t* region,
                          size_t, size_t, void* host, cl_uint, const cl_event*, cl_event* event) {
  const Triple box = boxOf(image, region);
  return move(queue, &Device::read, packed(host, box), placeIn(image, origin, image->pitches), box, event);
}

cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool, size_t offset, size_t size,
                            const void* host, cl_uint, const cl_event*, cl_event* event) {
  return move(queue, &Device::write, packedIn(buffer, offset, {size, 1, 1}), packed(host, {size, 1, 1}), {size, 1, 1},
              event);
}

cl_int clEnqueueWriteBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool, const size_t* origin, const size_t*,
                                const size_t* region, size_t row, size_t slice, size_t, size_t, const void* host,
                                cl_uint, const cl_event*, cl_event* event) {
  const Triple box = boxOf(buffer, region);
  return move(queue, &Device::write, placeIn(buffer, origin, {row, slice}), packed(host, box), box, event);
}

cl_int clEnqueueWriteImage(cl_command_queue queue, cl_mem image, cl_bool, const size_t* origin, const size_t* region,
                           size_t, size_t, const void* host, cl_uint, const cl_event*, cl_event* event) {
  const Triple box = boxOf(image, region);
  return move(queue, &Device::write, placeIn(image, origin, image->pitches), packed(host, box), box, event);
}

cl_int clEnqueueCopyBuffer(cl_command_queue queue, cl_mem source, cl_mem target, size_t from, size_t to, size_t size,
                           cl_uint, const cl_event*, cl_event* event) {
  const Triple box{size, 1, 1};
  return move(queue, &Device::copy, packedIn(target, to, box), packedIn(source, from, box), box, event);
}

cl_int clEnqueueCopyBufferRect(cl_command_queue queue, cl_mem source, cl_mem target, const size_t* from,
                               const size_t* to, const size_t* region, size_t fromRow, size_t fromSlice, size_t toRow,
                               size_t toSlice, cl_uint, const cl_event*, cl_event* event) {
  return move(queue, &Device::copy, placeIn(target, to, {toRow, toSlice}), placeIn(source, from, {fromRow, fromSlice}),
              boxOf(source, region), event);
}

cl_int clEnqueueCopyImage(cl_command_queue queue, cl_mem source, cl_mem target, const size_t* from, const size_t* to,
                          const size_t* region, cl_uint, const cl_event*, cl_event* event) {
  return move(queue, &Device::copy, placeIn(target, to, target->pitches), placeIn(source, from, source->pitches),
              boxOf(source, region), event);
}

cl_int clEnqueueCopyImageToBuffer(cl_command_queue queue, cl_mem image, cl_mem buffer, const size_t* from,
                                  const size_t* region, size_t to, cl_uint, const cl_event*, cl_event* event) {
  const Triple box = boxOf(image, region);
  return move(queue, &Device::copy, packedIn(buffer, to, box), placeIn(image, from, image->pitches), box, event);
}

cl_int clEnqueueCopyBufferToImage(cl_command_queue queue, cl_mem buffer, cl_mem image, size_t from, const size_t* to,
                                  const size_t* region, cl_uint, const cl_event*, cl_event* event) {
  const Triple box = boxOf(image, region);
  return move(queue, &Device::copy, placeIn(image, to, image->pitches), packedIn(buffer, from, box), box, event);
}

cl_int clEnqueueFillBuffer(cl_command_queue queue, cl_mem buffer, const void* pattern, size_t patternSize,
                           size_t offset, size_t size, cl_uint, const cl_event*, cl_event* event) {
  const Triple box{size, 1, 1};
  return fillBox(queue, packedIn(buffer, offset, box), box, {static_cast<const char*>(pattern), patternSize}, event);
}

cl_int clEnqueueFillImage(cl_command_queue queue, cl_mem image, const void* color, const size_t* origin,
                          const size_t* region, cl_uint, const cl_event*, cl_event* event) {
  return fillBox(queue, placeIn(image, origin, image->pitches), boxOf(image, region), pixelOf(image->format, color),
                 event);
}
