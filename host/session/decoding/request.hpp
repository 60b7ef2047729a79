// A frame from the page, decoded as far as its envelope. Its calls are decoded as they run.
#pragma once

#include <optional>

#include "session/decoding/value.hpp"
#include "wire/frame.hpp"

namespace pagecl::session {

struct Request {
  /// Throws `wire::ProtocolError` unless each call is an array that starts with a string.
  explicit Request(wire::Frame frame);

  wire::Lane lane;
  Document document;
  wire::Bytes data;
  std::uint64_t seq = 0;
  bool ask = false;
  bool ack = false;
  bool quiet = false;
  /// The slot of a stripe that holds the data of its write, or takes that of its read.
  std::optional<std::uint64_t> slot;
  std::vector<const Value*> calls;
  std::size_t nextCall = 0;
};

}  // namespace pagecl::session
