#include "session/failures/failures.hpp"

#include <algorithm>

namespace pagecl::session {
namespace {

/// A cause can quote another, so without a bound a chain of failures would grow.
constexpr std::size_t longestMessage = 400;
constexpr std::size_t mostFailuresInQueue = 64;

std::string inHindsight(const Failure& failure) {
  return failure.call.empty() ? failure.message
                              : fmt::format("an earlier {} failed: {}", failure.call, failure.message);
}

}  // namespace

Spoiled::Spoiled(const Ref<Failure>& cause) : Spoiled(cause, inHindsight(*cause)) {}

const Ref<Failure>& olderOf(const Ref<Failure>& first, const Ref<Failure>& second) {
  return !first || (second && second->number < first->number) ? second : first;
}

Ref<Failure> Failures::add(cl_int code, std::string_view message, std::string call) {
  return std::make_shared<Failure>(
      Failure{++count_, code, std::move(call), std::string(message.substr(0, longestMessage)), {}, untold_});
}

Ref<Failure> Failures::renew(const Ref<Failure>& failure) {
  return failure && failure->toldAt ? add(failure->code, failure->message, failure->call) : failure;
}

void Failures::noteSent(const Ref<Failure>& failure) {
  sent_.emplace(failure->number, failure);
  if (sent_.size() <= 2 * sentAfterPruning_) return;
  std::erase_if(sent_, [](const auto& entry) { return entry.second.expired(); });
  sentAfterPruning_ = sent_.size();
}

void Failures::noteTold(std::uint64_t number, CallNumber at) {
  const auto entry = sent_.extract(number);
  const auto failure = entry ? entry.mapped().lock() : nullptr;
  if (!failure || failure->toldAt) return;
  failure->toldAt = at;
  failure->untold.reset();
}

void QueueFailures::add(const Ref<Failure>& failure, CallNumber call) {
  forgetTold();
  auto entry = std::ranges::find(list_, failure, &Entry::failure);
  if (entry == list_.end()) {
    if (list_.size() < mostFailuresInQueue) list_.push_back({failure, call, call});
    entry = list_.end() - 1;
  }
  entry->firstCall = std::min(entry->firstCall, call);
  entry->lastCall = std::max(entry->lastCall, call);
}

Ref<Failure> QueueFailures::first(CallNumber wait) {
  forgetTold();
  const auto found = std::ranges::find_if(list_, [&](const Entry& entry) { return entry.firstCall < wait; });
  return found == list_.end() ? nullptr : found->failure;
}

Ref<Failure> QueueFailures::report(CallNumber wait) {
  Ref<Failure> reported = first(wait);
  if (!reported) return nullptr;
  // A held wait from an earlier call must still fail, so the reported failure takes over the earliest dropped call.
  add(reported, std::ranges::min(list_, {}, &Entry::firstCall).firstCall);
  std::erase_if(list_, [&](const Entry& entry) { return entry.failure != reported && entry.lastCall < wait; });
  return reported;
}

Ref<Failure> QueueFailures::sameAs(const Error& error) const {
  const auto found = std::ranges::find_if(list_, [&](const Entry& entry) {
    return !entry.failure->toldAt && entry.failure->code == error.code && entry.failure->message == error.what();
  });
  return found == list_.end() ? nullptr : found->failure;
}

void QueueFailures::forgetTold() {
  std::erase_if(list_, [](const Entry& entry) { return entry.failure->toldAt.has_value(); });
}

}  // namespace pagecl::session
