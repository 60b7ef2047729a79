// Ranges and boxes. Whatever passes these checks lies inside its object, with no arithmetic having wrapped.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>
#include <vector>

namespace pagecl::opencl {

using Triple = std::array<std::size_t, 3>;

/// Fails unless the range is not empty and lies within `capacity`. `name` is what the message calls `offset`.
void requireRange(std::string_view name, std::size_t offset, std::size_t size, std::size_t capacity);

/// Fails unless the box of pixels is not empty and lies within `extent`.
void requireBox(std::string_view name, const Triple& origin, const Triple& region, const Triple& extent);

struct Pitches {
  std::size_t row = 0;
  std::size_t slice = 0;
};

/// Fails unless the box of bytes lies within the buffer. Returns its pitches with the defaults filled in.
Pitches requireRect(std::string_view name, const Triple& origin, const Triple& region, Pitches pitches,
                    std::size_t capacity);

inline std::size_t volumeOf(const Triple& region) { return region[0] * region[1] * region[2]; }

inline bool intersects(std::size_t first, std::size_t second, std::size_t length) {
  return first < second + length && second < first + length;
}

struct Box {
  Triple origin;
  Triple region;
};

/// The boxes that hold elements `first` to `first + count` of `whole`, counted row by row. There are at most five.
std::vector<Box> splitBox(const Box& whole, std::size_t first, std::size_t count);

/// The source or the target of a rectangular copy within one buffer. `start` is the offset of its sub-buffer, or 0.
struct RectEnd {
  std::size_t start;
  Triple origin;
  Pitches pitches;
};

/// Whether any byte lies in both rectangles.
bool intersects(const RectEnd& first, const RectEnd& second, const Triple& region);

}  // namespace pagecl::opencl
