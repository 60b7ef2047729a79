#include "session/objects/objects.hpp"

namespace pagecl::session {

void Objects::requireRoom(NewId id, std::size_t count) const {
  if (id.value <= newest_) fail(CL_INVALID_VALUE, "the new id {} is not above the last one, {}", id.value, newest_);
  if (count > room()) {
    fail(limitReached, "the session already holds its limit of {} objects; release some, events too, or {}",
         limits_.objects, limits_.raise("Objects of a session"));
  }
}

void Objects::add(NewId id, Ref<Object> object) {
  newest_ = id.value;
  table_.emplace(id.value, std::move(object));
}

std::int64_t Objects::addPermanent(Ref<Object> object) {
  table_.emplace(--lastPermanent_, std::move(object));
  return lastPermanent_;
}

void Objects::addFailed(NewId id, Ref<Object> object) {
  // The ids of failed creations may pass the limit on objects, so that the page can release one that failed because of
  // that limit.
  if (id.value > newest_ && table_.size() < 2 * limits_.objects + idBlock) add(id, std::move(object));
}

Ref<Object> Objects::remove(std::int64_t id) {
  auto node = table_.extract(id);
  if (!node) fail(CL_INVALID_VALUE, "the id {} was released or never existed", id);
  return std::move(node.mapped());
}

void Objects::refuse(std::string_view name, std::int64_t id, cl_int invalid, std::string_view noun) const {
  const auto found = table_.find(id);
  if (found == table_.end()) fail(invalid, "{} ({}) was released or never existed", name, id);
  if (const auto* failed = dynamic_cast<const FailedObject*>(found->second.get())) {
    throw Spoiled(failed->cause, fmt::format("{} could not be created: {}", name, failed->cause->message));
  }
  fail(invalid, "{} ({}) is not {}", name, id, noun);
}

}  // namespace pagecl::session
