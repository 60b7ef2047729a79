// Reads and writes. Each call moves one part of a region, whose bytes are packed tightly on the page's side.
#include <cstring>

#include "opencl/image.hpp"
#include "session/generated/calls.hpp"
#include "session/submit.hpp"

namespace pagecl::session::calls {
namespace {

/// A region that lies within its memory object.
struct Area {
  const Memory& memory;
  opencl::Box box;
  opencl::Pitches pitches;
  /// The bytes of one element of the box.
  std::size_t unit = 1;

  [[nodiscard]] std::size_t bytes() const { return opencl::volumeOf(box.region) * unit; }
};

/// `call.shape` is the `CL_COMMAND_...` of the page's call.
Area requireArea(const Context& context, const auto& call) {
  const Memory& memory = *call.mem;
  Area area{memory, {call.origin, call.region}, {}};
  switch (call.shape) {
    case CL_COMMAND_READ_BUFFER:
    case CL_COMMAND_WRITE_BUFFER:
    case CL_COMMAND_MAP_BUFFER:
      memory.requireBuffer("buffer", context);
      opencl::requireRange("offset", call.origin[0], call.region[0], memory.size);
      area.box = {{call.origin[0], 0, 0}, {call.region[0], 1, 1}};
      return area;
    case CL_COMMAND_READ_BUFFER_RECT:
    case CL_COMMAND_WRITE_BUFFER_RECT:
      memory.requireBuffer("buffer", context);
      area.pitches =
          opencl::requireRect("bufferOrigin", call.origin, call.region, {call.rowPitch, call.slicePitch}, memory.size);
      return area;
    case CL_COMMAND_READ_IMAGE:
    case CL_COMMAND_WRITE_IMAGE:
    case CL_COMMAND_MAP_IMAGE:
      memory.requireImage("image", context);
      opencl::requireBox("origin", call.origin, call.region, memory.extent);
      area.unit = opencl::pixelSize(memory.format);
      return area;
    default:
      fail(CL_INVALID_VALUE, "shape {:#x} is not a read, a write or a mapping", call.shape);
  }
}

void requirePart(wire::Lane lane, const Area& area, std::size_t at, std::size_t size) {
  if (size == 0 || size > wire::maxDataOn(lane) || at + size > area.bytes() || at % area.unit != 0 ||
      size % area.unit != 0) {
    fail(CL_INVALID_VALUE, "{} bytes at {} are not a part of a transfer of {} bytes", size, at, area.bytes());
  }
}

/// The driver's three ways to read, or to write.
template <auto linear, auto rect, auto image>
cl_int moveBox(const Area& area, const opencl::Box& box, std::byte* data, cl_command_queue queue, Ordering order) {
  cl_mem memory = area.memory.handle.get();
  const auto [row, slice] = area.pitches;
  if (area.memory.isImage()) {
    return image(queue, memory, CL_FALSE, box.origin.data(), box.region.data(), 0, 0, data, order.count, order.waitList,
                 order.event);
  }
  if (opencl::volumeOf(box.region) == box.region[0]) {
    return linear(queue, memory, CL_FALSE, box.origin[0] + box.origin[1] * row + box.origin[2] * slice, box.region[0],
                  data, order.count, order.waitList, order.event);
  }
  const opencl::Triple start{};
  return rect(queue, memory, CL_FALSE, box.origin.data(), start.data(), box.region.data(), row, slice, 0, 0, data,
              order.count, order.waitList, order.event);
}

/// Returns the event of the part's last command.
Handle<cl_event> movePart(State& state, const Destination& to, const Area& area, const auto& call,
                          const wire::Bytes& data, auto move) {
  Handle<cl_event> done;
  std::size_t position = 0;
  for (const opencl::Box& box : opencl::splitBox(area.box, call.at / area.unit, data.view.size() / area.unit)) {
    const auto bytes = data.view.subspan(position, opencl::volumeOf(box.region) * area.unit);
    const bool continues = call.at + position > 0;
    position += bytes.size();
    const NewId event = position == data.view.size() ? call.event : NewId{};
    done = submit(state, to, {Work::copy, &call.waitList, event, {bytes, data.owner}, continues},
                  [&](cl_command_queue queue, Ordering order) { return move(area, box, bytes.data(), queue, order); });
  }
  return done;
}

}  // namespace

Outcome checkRead(State& /*state*/, const CheckRead& call) {
  constexpr cl_map_flags readWrite = CL_MAP_READ | CL_MAP_WRITE;
  requireArea(*call.queue->context, call);
  if (call.access > readWrite && call.access != CL_MAP_WRITE_INVALIDATE_REGION) {
    fail(CL_INVALID_VALUE, "the map flags {:#x} are unknown or contradict each other", call.access);
  }
  call.mem->requireHostAccess(call.access);
  requireWaitable(*call.queue->context, call.waitList);
  return {};
}

Outcome read(State& state, const Read& call) {
  Context& context = *call.queue->context;
  const Area area = requireArea(context, call);
  // A mapping that is only written must still start with the old contents.
  if (call.shape != CL_COMMAND_MAP_BUFFER && call.shape != CL_COMMAND_MAP_IMAGE)
    call.mem->requireHostAccess(CL_MAP_READ);
  requirePart(state.lane, area, call.at, call.size);
  auto data = context.pinned.take(call.size);
  if (!state.unsetUserEvents.empty()) {
    // It may wait for long, so it takes none of the lane's room.
    state.requireMemory(call.size);
    data = wire::Bytes::allocate(call.size);
  } else if (!data) {
    data = state.output.allocate(state.lane, call.size);
  }
  const auto done = movePart(state, call.queue, area, call, *data,
                             moveBox<clEnqueueReadBuffer, clEnqueueReadBufferRect, clEnqueueReadImage>);
  Outcome outcome = Outcome::when([done] { return opencl::statusOf(done) <= CL_COMPLETE; },
                                  [done] {
                                    requireCompleted(opencl::statusOf(done), "the read");
                                    return Json();
                                  });
  outcome.data = std::move(*data);
  return outcome;
}

Outcome write(State& state, const Write& call) {
  // Without a queue this is the object's first contents, which its flags do not bar.
  const Destination to = call.queue ? Destination(call.queue) : Destination(*call.mem->context);
  const Area area = requireArea(to.context, call);
  if (call.queue) {
    call.mem->requireHostAccess(CL_MAP_WRITE);
  } else if (call.event.value != 0 || !call.waitList.events.empty()) {
    fail(CL_INVALID_COMMAND_QUEUE, "a write with events needs a queue");
  }
  requirePart(state.lane, area, call.at, call.data.view.size());
  wire::Bytes data = call.data;
  const bool mayWaitForPage = !state.unsetUserEvents.empty();
  if (mayWaitForPage) {
    // Holding the lane's memory would keep out the call that sets the user event.
    state.requireMemory(data.view.size());
    data = wire::Bytes::allocate(data.view.size());
    std::memcpy(data.view.data(), call.data.view.data(), data.view.size());
  }
  const auto done = movePart(state, to, area, call, data,
                             moveBox<clEnqueueWriteBuffer, clEnqueueWriteBufferRect, clEnqueueWriteImage>);
  // The page does not wait for a blocking write, so every queue does.
  if (!call.queue || (call.blocking && !mayWaitForPage)) to.context.fence(*to.stream, done);
  return {};
}

}  // namespace pagecl::session::calls
