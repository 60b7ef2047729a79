// What a handler gives back.
#pragma once

#include <functional>
#include <nlohmann/json.hpp>

#include "wire/frame.hpp"

namespace pagecl::session {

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

  Json value;
  wire::Bytes data;
  std::function<bool()> isReady;
  std::function<Json()> result;
};

}  // namespace pagecl::session
