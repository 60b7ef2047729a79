#include "session/failures/footprint.hpp"

namespace pagecl::session {
namespace {

/// The argument at `place`, which counts from 0, or null.
const Value& argumentAt(const Value& call, int place) {
  static const Value absent;
  return place >= 0 && place + 1U < call.size ? call.element(place + 1) : absent;
}

template <class Type>
Ref<Type> objectIn(const Objects& objects, const Value& value) {
  return value.isInteger() ? objects.tryGet<Type>(value.integer) : nullptr;
}

bool canWrite(const opencl::Parameter& parameter, const Memory& memory) {
  if ((memory.flags & CL_MEM_READ_ONLY) != 0) return false;
  if (memory.isImage()) return parameter.access != CL_KERNEL_ARG_ACCESS_READ_ONLY;
  return parameter.address == CL_KERNEL_ARG_ADDRESS_GLOBAL && (parameter.qualifiers & CL_KERNEL_ARG_TYPE_CONST) == 0;
}

std::string nameOf(const CallRow* row, const Ref<Kernel>& kernel) {
  if (row == nullptr) return "call";
  const std::string_view name = row->places.index >= 0         ? "clSetKernelArg"
                                : row->name == "refuseCommand" ? "command"
                                                               : row->name;
  return kernel ? fmt::format("{}(\"{}\")", name, kernel->signature.name) : std::string(name);
}

Ref<Failure> causeOf(State& state, const CallRow& row, const Footprint& footprint, const Error& error) {
  const auto* spoiled = dynamic_cast<const Spoiled*>(&error);
  Ref<Failure> cause = spoiled != nullptr && !spoiled->cause->toldAt ? spoiled->cause : nullptr;
  // A command that would not have run anyway adds no failure of its own, so one error can stand for a whole loop.
  if (!state.asker && row.plan != nullptr) cause = olderOf(cause, footprint.inheritedFailure(state, state.callNumber));
  if (!cause && footprint.queue) cause = footprint.queue->failures.sameAs(error);
  return cause ? cause : state.failures.add(error.code, error.what(), nameOf(&row, footprint.kernel));
}

}  // namespace

Footprint::Footprint(const Objects& objects, const CallRow& row, const Value& call)
    : context(objectIn<Context>(objects, argumentAt(call, row.places.context))),
      queue(objectIn<Queue>(objects, argumentAt(call, row.places.queue))),
      kernel(objectIn<Kernel>(objects, argumentAt(call, row.places.kernel))) {
  if (row.plan == nullptr) return;
  const auto use = [this](const Ref<Memory>& memory, bool writes) {
    if (!memory || (queue && memory->context != queue->context)) return;
    used.push_back(memory);
    if (writes) written.push_back(memory);
  };
  use(objectIn<Memory>(objects, argumentAt(call, row.places.reads)), false);
  use(objectIn<Memory>(objects, argumentAt(call, row.places.writes)), true);
  for (std::uint32_t index = 0; kernel && index < kernel->arguments.size(); ++index) {
    const auto memory = std::dynamic_pointer_cast<Memory>(kernel->arguments[index].object);
    use(memory, memory && canWrite(kernel->parameter(index), *memory));
  }
  const Value& list = argumentAt(call, row.places.waitList);
  for (const Value* element = &list + 1; element < &list + list.span; element += element->span) {
    auto event = objectIn<Event>(objects, *element);
    if (event && queue && event->context == queue->context) waitList.push_back(std::move(event));
  }
}

Ref<Failure> Footprint::inheritedFailure(State& state, CallNumber call, QueueWait wait) const {
  Ref<Failure> cause;
  if (wait == QueueWait::inherits) cause = queue->failures.first(call);
  if (wait == QueueWait::reports) cause = queue->failures.report(call);
  if (cause) return cause;
  for (const auto& memory : used) cause = olderOf(cause, memory->failureFor(call));
  // An event that has failed stays so, even after the page has been told.
  for (const auto& event : waitList) cause = olderOf(cause, state.failures.renew(event->failure(state.failures)));
  return state.failures.renew(cause);
}

void Footprint::spoil(const State& state, CallNumber call, const Ref<Failure>& cause) const {
  for (const auto& memory : written) memory->spoil(call, cause, !state.held.empty());
  if (queue) queue->failures.add(cause, call);
}

Ref<Failure> spreadRefusal(State& state, const CallRow* row, const Value& call, const Error& error) {
  if (row == nullptr) return state.failures.add(error.code, error.what(), nameOf(row, nullptr));
  const Footprint footprint(state.objects, *row, call);
  Ref<Failure> cause = causeOf(state, *row, footprint, error);
  // The failure of a read is in its reply, and no later result depends on it.
  if (row->plan != nullptr && row->name != "read") footprint.spoil(state, state.callNumber, cause);
  if (row->name == "createProgram") state.staged.clear();

  const Value& index = argumentAt(call, row->places.index);
  if (footprint.kernel && index.type == Json::value_t::number_unsigned) {
    footprint.kernel->refuse(index.integer, cause, state.asker.has_value());
  }
  // A creation has no queue whose next wait could report its failure, so the context's first queue does.
  const auto firstQueue = footprint.context && !state.asker ? footprint.context->firstQueue.lock() : nullptr;
  if (firstQueue) firstQueue->failures.add(cause, state.callNumber);

  // The id that the call would have created stays the page's to release.
  const Value& created = argumentAt(call, row->places.creates);
  if (created.type != Json::value_t::number_unsigned) return cause;
  Ref<Object> standIn = std::make_shared<FailedObject>(cause);
  if (row->plan != nullptr && footprint.queue) {
    const auto event = std::make_shared<Event>(footprint.queue->context, footprint.queue, state.callNumber);
    event->failWith(cause);
    standIn = event;
  }
  state.objects.addFailed({created.integer}, std::move(standIn));
  return cause;
}

}  // namespace pagecl::session
