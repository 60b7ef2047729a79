// Reads and writes. Each call moves one part of a region, whose bytes are packed tightly on the page's side.
#include "opencl/image.hpp"
#include "session/generated/calls.hpp"
#include "session/scheduling/commands.hpp"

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

/// `call.command` is the `CL_COMMAND_...` of the page's call.
Area requireArea(const auto& call) {
  const Memory& memory = *call.mem;
  const Context& context = call.queue ? *call.queue->context : *memory.context;
  Area area{memory, {call.origin, call.region}, {}};
  switch (call.command) {
    case CL_COMMAND_READ_BUFFER:
    case CL_COMMAND_WRITE_BUFFER:
    case CL_COMMAND_MAP_BUFFER:
      memory.requireBuffer("buffer", context);
      if (call.queue && call.command != CL_COMMAND_MAP_BUFFER) {
        memory.requireRange("offset", call.origin[0], call.region[0], *call.queue->device);
      } else {
        opencl::requireRange("offset", call.origin[0], call.region[0], memory.size);
      }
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
      fail(CL_INVALID_VALUE, "command {:#x} is not a read, a write or a mapping", call.command);
  }
}

void requirePart(wire::Lane lane, const Area& area, std::size_t at, std::size_t size) {
  if ((size == 0 && area.bytes() > 0) || size > wire::maxDataOn(lane) || at + size > area.bytes() ||
      at % area.unit != 0 || size % area.unit != 0) {
    fail(CL_INVALID_VALUE, "{} bytes at {} are not a part of a transfer of {} bytes", size, at, area.bytes());
  }
}

/// The driver's three ways to read, or to write.
template <auto linear, auto rect, auto image>
cl_int moveBox(const Area& area, const opencl::Box& box, std::byte* data, cl_command_queue queue, Ordering order) {
  cl_mem memory = area.memory.handle.get();
  const auto [row, slice] = area.pitches;
  // Rusticl 22.3 moves the wrong bytes of an image that is stored in a buffer, so that buffer stands in.
  if (area.memory.isImage() && area.memory.parent) {
    return linear(queue, area.memory.parent->handle.get(), CL_FALSE, box.origin[0] * area.unit,
                  box.region[0] * area.unit, data, order.count, order.waitList, order.event);
  }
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
Handle<cl_event> movePart(Submission& submission, const Area& area, std::size_t at, const wire::Bytes& data,
                          auto move) {
  if (data.view.empty()) return submission.add({.needsEvent = true}, bindDriverCall(clEnqueueMarkerWithWaitList));
  Handle<cl_event> done;
  std::size_t position = 0;
  for (const opencl::Box& box : opencl::splitBox(area.box, at / area.unit, data.view.size() / area.unit)) {
    const auto bytes = data.view.subspan(position, opencl::volumeOf(box.region) * area.unit);
    done = submission.add(
        {Work::copy, {bytes, data.owner}, at + position > 0},
        [&](cl_command_queue queue, Ordering order) { return move(area, box, bytes.data(), queue, order); });
    position += bytes.size();
  }
  return done;
}

}  // namespace

Outcome checkRead(const CheckRead& call) {
  constexpr cl_map_flags readWrite = CL_MAP_READ | CL_MAP_WRITE;
  requireArea(call);
  if (call.access > readWrite && call.access != CL_MAP_WRITE_INVALIDATE_REGION) {
    fail(CL_INVALID_VALUE, "the map flags {:#x} are unknown or contradict each other", call.access);
  }
  call.mem->requireHostAccess(call.access);
  requireWaitable(*call.queue->context, call.waitList);
  return {};
}

Plan read(State& state, const Read& call) {
  const Area area = requireArea(call);
  // A mapping that is only written must still start with the old contents.
  if (call.command != CL_COMMAND_MAP_BUFFER && call.command != CL_COMMAND_MAP_IMAGE)
    call.mem->requireHostAccess(CL_MAP_READ);
  requirePart(state.lane, area, call.at, call.size);
  const auto submit = [&state, &call, area, lane = state.lane, slot = state.slot,
                       number = state.callNumber](Submission& submission) {
    const auto locked = submission.context.pageLocked.take(call.size);
    const bool repliesFromLocked = locked && !slot.owner && call.size <= PageLockedPool::smallBytes;
    const wire::Bytes target = slot.owner          ? wire::Bytes{slot.view.first(call.size), slot.owner}
                               : repliesFromLocked ? *locked
                                                   : state.output.allocate(lane, call.size);
    const auto done = movePart(submission, area, call.at, locked.value_or(target),
                               moveBox<clEnqueueReadBuffer, clEnqueueReadBufferRect, clEnqueueReadImage>);
    const auto result = [&state, stream = submission.stream, done, number, target, locked] {
      requireNoDeviceFault(state, *stream, number);
      if (const cl_int status = opencl::statusOf(done); status < 0) throw Spoiled(deviceFault(state.failures, status));
      if (locked && locked->view.data() != target.view.data()) state.output.copy(target.view.data(), locked->view);
      return Json();
    };
    Outcome outcome = submission.stream->outOfOrder
                          ? Outcome::when([done] { return opencl::statusOf(done) <= CL_COMPLETE; }, result)
                          : Outcome::at(submission.stream, submission.stream->end(), result);
    if (!slot.owner) outcome.data = target;
    return outcome;
  };
  return {submit, Plan::Kind::read};
}

Plan draw(State& state, const Draw& call) {
  if (state.options.draw == nullptr) fail(CL_INVALID_OPERATION, "only the built-in GPU draws");
  call.queue->context->requireSame("mem", call.mem->context);
  const auto submit = [&state, &call](Submission& submission) {
    const std::string picture(call.picture);
    submission.add({.needsEvent = true},
                   bindDriverCall(state.options.draw, call.mem->handle.get(), call.offset, picture.c_str()));
    return Outcome::at(submission.stream, submission.stream->end(), [] { return Json(); });
  };
  return {submit, Plan::Kind::read};
}

Plan write(State& state, const Write& call) {
  const Area area = requireArea(call);
  // Without a queue this is the object's first contents, which its flags do not bar.
  if (call.queue) {
    call.mem->requireHostAccess(CL_MAP_WRITE);
  } else if (call.event.value != 0 || !call.waitList.events.empty()) {
    fail(CL_INVALID_COMMAND_QUEUE, "a write with events needs a queue");
  }
  requirePart(state.lane, area, call.at, call.data.view.size());
  const bool blocking = call.blocking || !call.queue;
  const auto submit = [&state, &call, area, blocking](Submission& submission) {
    const std::size_t size = call.data.view.size();
    const auto locked = size > PageLockedPool::smallBytes ? submission.context.pageLocked.take(size) : std::nullopt;
    if (locked) state.output.copy(locked->view.data(), call.data.view);
    const auto done = movePart(submission, area, call.at, locked.value_or(call.data),
                               moveBox<clEnqueueWriteBuffer, clEnqueueWriteBufferRect, clEnqueueWriteImage>);
    // A blocking write returns to the page early, so a fence keeps the later commands of every queue behind it.
    if (blocking) submission.context.fence(*submission.stream, done);
    return Outcome();
  };
  return {submit, blocking ? Plan::Kind::blockingWrite : Plan::Kind::work, call.mem->context};
}

Outcome resendSlot(State& state, const ResendSlot& call) {
  if (call.size > std::min(state.slot.view.size(), wire::maxDataOn(state.lane)) ||
      call.at > state.slot.view.size() - call.size) {
    fail(CL_INVALID_VALUE, "{} bytes at {} are not in the frame's slot, or do not fit in a reply", call.size, call.at);
  }
  Outcome outcome;
  outcome.data = wire::Bytes::allocate(call.size);
  state.output.copy(outcome.data.view.data(), state.slot.view.subspan(call.at, call.size));
  return outcome;
}

Outcome dropStripes(State& state, const DropStripes& call) {
  state.output.dropStripes(call.below);
  return {};
}

Plan writeFromBuffer(const WriteFromBuffer& call) {
  const Area area = requireArea(call);
  call.mem->requireHostAccess(CL_MAP_WRITE);
  call.source->requireBuffer("source", *call.queue->context);
  opencl::requireRange("offset", 0, area.bytes(), call.source->size);
  return {[&call, area](Submission& submission) {
    const Memory& target = area.memory;
    const auto& [origin, region] = area.box;
    const opencl::Triple start{};
    const auto copy = [&](auto function, const Memory& to, auto... places) {
      submission.add({Work::copy}, bindDriverCall(function, call.source->handle.get(), to.handle.get(), places...));
    };
    if (area.pitches.row != 0) {
      copy(clEnqueueCopyBufferRect, target, start.data(), origin.data(), region.data(), 0, 0, area.pitches.row,
           area.pitches.slice);
    } else if (target.isImage() && !target.parent) {
      copy(clEnqueueCopyBufferToImage, target, 0, origin.data(), region.data());
    } else {
      copy(clEnqueueCopyBuffer, target.isImage() ? *target.parent : target, 0, origin[0] * area.unit, area.bytes());
    }
    return Outcome();
  }};
}

}  // namespace pagecl::session::calls
