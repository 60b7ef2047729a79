#include "opencl/region.hpp"

#include <algorithm>
#include <limits>

#include "opencl/api.hpp"

namespace pagecl::opencl {
namespace {

/// `base + count * stride`, or the largest size if that would wrap.
std::size_t advance(std::size_t base, std::size_t count, std::size_t stride) {
  constexpr std::size_t largest = std::numeric_limits<std::size_t>::max();
  return stride != 0 && count > (largest - base) / stride ? largest : base + count * stride;
}

void requireNotEmpty(const Triple& region) {
  if (std::ranges::find(region, 0U) != region.end()) {
    fail(CL_INVALID_VALUE, "region [{}, {}, {}] is empty; an unused dimension is 1", region[0], region[1], region[2]);
  }
}

}  // namespace

void requireRange(std::string_view name, std::size_t offset, std::size_t size, std::size_t capacity) {
  if (size == 0) fail(CL_INVALID_VALUE, "the size is 0");
  if (offset > capacity || size > capacity - offset) {
    fail(CL_INVALID_VALUE, "{} bytes at {} {} do not fit in a buffer of {} bytes", size, name, offset, capacity);
  }
}

void requireBox(std::string_view name, const Triple& origin, const Triple& region, const Triple& extent) {
  requireNotEmpty(region);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (origin[axis] > extent[axis] || region[axis] > extent[axis] - origin[axis]) {
      fail(CL_INVALID_VALUE, "{} pixels at {} {} do not fit in dimension {} of the image, which has {}", region[axis],
           name, origin[axis], axis, extent[axis]);
    }
  }
}

Pitches requireRect(std::string_view name, const Triple& origin, const Triple& region, Pitches pitches,
                    std::size_t capacity) {
  requireNotEmpty(region);
  if (pitches.row == 0) pitches.row = region[0];
  if (pitches.row < region[0]) {
    fail(CL_INVALID_VALUE, "the row pitch {} is less than the region's width {}", pitches.row, region[0]);
  }
  const std::size_t slice = advance(0, region[1], pitches.row);
  if (pitches.slice == 0) {
    pitches.slice = slice;
  } else if (pitches.slice < slice || pitches.slice % pitches.row != 0) {
    fail(CL_INVALID_VALUE, "the slice pitch {} must be a multiple of the row pitch {}, and at least {}", pitches.slice,
         pitches.row, slice);
  }
  std::size_t end = advance(origin[0], region[0], 1);
  end = advance(advance(end, origin[1], pitches.row), region[1] - 1, pitches.row);
  end = advance(advance(end, origin[2], pitches.slice), region[2] - 1, pitches.slice);
  if (end > capacity) {
    fail(CL_INVALID_VALUE, "the region at {} [{}, {}, {}] ends at byte {} of a buffer of {} bytes", name, origin[0],
         origin[1], origin[2], end, capacity);
  }
  return pitches;
}

bool intersects(const RectEnd& first, const RectEnd& second, const Triple& region) {
  const std::size_t rows = region[1] * region[2];
  const auto rowStart = [&region](const RectEnd& end, std::size_t row) {
    return end.start + end.origin[0] + (end.origin[1] + row % region[1]) * end.pitches.row +
           (end.origin[2] + row / region[1]) * end.pitches.slice;
  };
  // Each rectangle's rows are in rising order and do not overlap, so one pass over both lists compares them all.
  for (std::size_t one = 0, other = 0; one < rows && other < rows;) {
    if (intersects(rowStart(first, one), rowStart(second, other), region[0])) return true;
    ++(rowStart(first, one) < rowStart(second, other) ? one : other);
  }
  return false;
}

std::vector<Box> splitBox(const Box& whole, std::size_t first, std::size_t count) {
  const std::size_t width = whole.region[0];
  const std::size_t height = whole.region[1];
  const std::size_t slice = width * height;
  std::vector<Box> boxes;
  while (count > 0) {
    const Triple at{first % width, first / width % height, first / slice};
    Triple region{std::min(width - at[0], count), 1, 1};
    if (first % slice == 0 && count >= slice) {
      region = {width, height, count / slice};
    } else if (at[0] == 0 && count >= width) {
      region = {width, std::min(height - at[1], count / width), 1};
    }
    boxes.push_back({{whole.origin[0] + at[0], whole.origin[1] + at[1], whole.origin[2] + at[2]}, region});
    first += volumeOf(region);
    count -= volumeOf(region);
  }
  return boxes;
}

}  // namespace pagecl::opencl
