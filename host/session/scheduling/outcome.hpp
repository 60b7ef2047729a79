// What a handler gives back.
#pragma once

#include <functional>
#include <nlohmann/json.hpp>

#include "wire/frame.hpp"

namespace pagecl::session {

struct Stream;

using Json = nlohmann::json;

/// A result, now or later. The default is success with no value.
struct Outcome {  // NOLINT(bugprone-exception-escape): making a null JSON value does not throw
  static Outcome of(Json value) {
    Outcome outcome;
    outcome.value = std::move(value);
    return outcome;
  }

  /// Once `isReady` holds, `result` gives the value or throws the error.
  static Outcome when(std::function<bool()> isReady, std::function<Json()> result) {
    Outcome outcome;
    outcome.isReady = std::move(isReady);
    outcome.result = std::move(result);
    return outcome;
  }

  /// Like `when`, but ready once `stream` has retired `point` entries. However many such waits there are, they cost no
  /// polling.
  static Outcome at(std::shared_ptr<Stream> stream, std::uint64_t point, std::function<Json()> result) {
    Outcome outcome = when(nullptr, std::move(result));
    outcome.stream = std::move(stream);
    outcome.point = point;
    return outcome;
  }

  Json value;
  wire::Bytes data;
  /// The call is held, and will send its own reply.
  bool answeredLater = false;
  std::shared_ptr<Stream> stream;
  std::uint64_t point = 0;
  std::function<bool()> isReady;
  std::function<Json()> result;
};

}  // namespace pagecl::session
