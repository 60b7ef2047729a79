// The objects that a page can name. An id is never reused, so a stale one can only be an error.
#pragma once

#include <cstdint>
#include <unordered_map>

#include "session/failures/failures.hpp"
#include "session/limits.hpp"

namespace pagecl::session {

using opencl::check;
using opencl::fail;
using opencl::Handle;

/// The code of a call that passes one of the session's limits.
inline constexpr cl_int limitReached = -9007;
/// The code of a call that asks for something that a page must not have.
inline constexpr cl_int refused = -9010;

inline std::string inMiB(std::uint64_t bytes) {
  return fmt::format("{:.6g} MiB", static_cast<double>(bytes) / (1U << 20));
}

struct State;

struct Object {
  virtual ~Object() = default;
  /// Runs when the page has released the object. Other objects and queued commands may still need the object.
  virtual void onRelease(State& /*state*/) {}
};

/// Stands where a creation has failed, so that each use of the id repeats the cause.
struct FailedObject final : Object {
  explicit FailedObject(Ref<Failure> cause) : cause(std::move(cause)) {}
  Ref<Failure> cause;
};

/// An id that the page has picked for an object that does not exist yet. 0 asks for no object.
struct NewId {
  std::int64_t value = 0;
};

/// The most objects that one call creates.
inline constexpr std::int64_t idBlock = 65536;

class Objects {
 public:
  explicit Objects(const Limits& limits) : limits_(limits) {}

  /// Fails unless `count` more objects fit and `id` is fresh.
  void requireRoom(NewId id, std::size_t count = 1) const;
  void add(NewId id, Ref<Object> object);
  /// Platforms and root devices, which are never released. Returns the negative id.
  std::int64_t addPermanent(Ref<Object> object);
  /// Adds what stands for a refused call's object, unless `id` is not fresh.
  void addFailed(NewId id, Ref<Object> object);
  Ref<Object> remove(std::int64_t id);

  /// `name` is the argument that holds the id.
  template <class Type>
  [[nodiscard]] Ref<Type> get(std::string_view name, std::int64_t id) const {
    auto object = tryGet<Type>(id);
    if (!object) refuse(name, id, Type::invalid, Type::noun);
    return object;
  }
  /// Null unless `id` is a live object of this type.
  template <class Type>
  [[nodiscard]] Ref<Type> tryGet(std::int64_t id) const {
    const auto found = table_.find(id);
    const Object* object = found == table_.end() ? nullptr : found->second.get();
    return object != nullptr && typeid(*object) == typeid(Type) ? std::static_pointer_cast<Type>(found->second)
                                                                : nullptr;
  }
  /// How many more objects fit.
  [[nodiscard]] std::uint64_t room() const {
    return limits_.objects - std::min<std::uint64_t>(limits_.objects, table_.size() + lastPermanent_);
  }

 private:
  [[noreturn]] void refuse(std::string_view name, std::int64_t id, cl_int invalid, std::string_view noun) const;

  std::unordered_map<std::int64_t, Ref<Object>> table_;
  const Limits& limits_;
  std::int64_t newest_ = 0;
  std::int64_t lastPermanent_ = 0;
};

}  // namespace pagecl::session
