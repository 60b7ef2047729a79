// A call that fails becomes a `Failure`, which every object that it spoils points to. It spoils only the calls that the
// page made before it was told of it, so telling the page clears the failure from all objects at once.
#pragma once

#include <cstdint>
#include <map>
#include <optional>

#include "opencl/api.hpp"

namespace pagecl::session {

using opencl::Error;

template <class Type>
using Ref = std::shared_ptr<Type>;

/// Calls are counted from 1, in the order that the page made them.
using CallNumber = std::uint64_t;

struct Failure {
  [[nodiscard]] bool spoils(CallNumber later) const { return !toldAt || later < *toldAt; }

  /// The page names the failure by this.
  std::uint64_t number;
  cl_int code;
  /// The call that failed, such as `clEnqueueNDRangeKernel("scale")`; empty if the message stands by itself.
  std::string call;
  std::string message;
  std::optional<CallNumber> toldAt;
  /// A token that is held until the page has been told of the failure. `Failures::anyUntold` counts these tokens.
  std::shared_ptr<void> untold;
};

/// The error of a call that an earlier failure has spoiled.
class Spoiled : public Error {
 public:
  explicit Spoiled(const Ref<Failure>& cause);
  Spoiled(const Ref<Failure>& cause, const std::string& message) : Error(cause->code, message), cause(cause) {}

  Ref<Failure> cause;
};

/// The failure that happened first. Either argument may be null.
const Ref<Failure>& olderOf(const Ref<Failure>& first, const Ref<Failure>& second);

class Failures {
 public:
  Ref<Failure> add(cl_int code, std::string_view message, std::string call = {});
  /// Returns `failure`, or an untold copy if the page has been told of it. A failure that has been told spoils nothing,
  /// so new damage from the same cause needs a new `Failure`.
  Ref<Failure> renew(const Ref<Failure>& failure);
  /// A reply carries `failure`, so the page may name it.
  void noteSent(const Ref<Failure>& failure);
  void noteTold(std::uint64_t number, CallNumber at);

  [[nodiscard]] bool anyUntold() const { return untold_.use_count() > 1; }

 private:
  std::uint64_t count_ = 0;
  std::shared_ptr<void> untold_ = std::make_shared<char>();
  std::map<std::uint64_t, std::weak_ptr<Failure>> sent_;
  std::size_t sentAfterPruning_ = 0;
};

/// The failures that a queue holds for its next wait.
class QueueFailures {
 public:
  /// Notes that `failure` has spoiled `call`.
  void add(const Ref<Failure>& failure, CallNumber call);
  /// The oldest untold failure of a call before `wait`, or null. A held wait can end after later calls have failed.
  Ref<Failure> first(CallNumber wait);
  /// Returns `first` and drops the other failures before `wait`, so that one error reports them all. The spoiled
  /// buffers and events keep their own causes.
  Ref<Failure> report(CallNumber wait);
  /// An untold failure that says the same as `error`, or null. A loop or a transfer in parts repeats its error.
  [[nodiscard]] Ref<Failure> sameAs(const Error& error) const;

 private:
  struct Entry {
    Ref<Failure> failure;
    CallNumber firstCall;
    CallNumber lastCall;
  };

  void forgetTold();

  std::vector<Entry> list_;
};

}  // namespace pagecl::session
