#include <gmock/gmock.h>

#include "opencl/build_log.hpp"
#include "opencl/build_options.hpp"
#include "opencl/region.hpp"
#include "property.hpp"

namespace pagecl::opencl {
namespace {

std::size_t upTo(std::size_t least, std::size_t most) {
  return *rc::gen::resize(100, rc::gen::inRange(least, most + 1));
}

Triple anyTriple(std::size_t least, std::size_t most) {
  return {upTo(least, most), upTo(least, most), upTo(least, most)};
}

std::vector<Triple> pointsOf(const Box& box) {
  std::vector<Triple> points;
  for (std::size_t z = 0; z < box.region[2]; ++z) {
    for (std::size_t y = 0; y < box.region[1]; ++y) {
      for (std::size_t x = 0; x < box.region[0]; ++x)
        points.push_back({box.origin[0] + x, box.origin[1] + y, box.origin[2] + z});
    }
  }
  return points;
}

bool isAccepted(const auto& check) {
  try {
    check();
    return true;
  } catch (const Error&) {
    return false;
  }
}

/// Small numbers, and those where arithmetic wraps.
std::size_t anyEdge() { return *rc::gen::element<std::size_t>(0, 0, 1ULL << 32, 1ULL << 63, ~0ULL - 4) + upTo(0, 4); }

TEST(Regions, APartOfABoxIsSplitIntoAtMostFiveBoxesThatHoldItsPointsInOrder) {
  EXPECT_ALWAYS([] {
    const Box whole{anyTriple(0, 3), anyTriple(1, 6)};
    const auto all = pointsOf(whole);
    const std::size_t first = upTo(0, all.size() - 1);
    const std::size_t count = upTo(1, all.size() - first);
    const auto boxes = splitBox(whole, first, count);
    RC_ASSERT(boxes.size() <= 5U);
    std::size_t next = first;
    for (const Box& box : boxes) {
      for (const Triple& point : pointsOf(box)) RC_ASSERT(point == all.at(next++));
    }
    RC_ASSERT(next == first + count);
  });
}

TEST(Regions, ARangeIsAcceptedExactlyIfItFitsWithoutWrapping) {
  EXPECT_ALWAYS([] {
    const std::size_t offset = anyEdge();
    const std::size_t size = anyEdge();
    const std::size_t capacity = anyEdge();
    const bool fits = size > 0 && static_cast<__uint128_t>(offset) + size <= capacity;
    RC_ASSERT(isAccepted([&] { requireRange("offset", offset, size, capacity); }) == fits);
  });
}

TEST(Regions, ARectangleIsAcceptedExactlyIfItsLastByteIsInTheBuffer) {
  EXPECT_ALWAYS([] {
    const Box box{anyTriple(0, 3), anyTriple(1, 4)};
    const std::size_t row = box.region[0] + anyEdge() / 16;
    const std::size_t slice = row * (box.region[1] + upTo(0, 2));
    const std::size_t capacity = upTo(1, 300);
    const Triple last = pointsOf(box).back();
    const bool fits =
        last[0] + static_cast<__uint128_t>(last[1]) * row + static_cast<__uint128_t>(last[2]) * slice < capacity;
    RC_ASSERT(isAccepted([&] { requireRect("origin", box.origin, box.region, {row, slice}, capacity); }) == fits);
  });
}

TEST(BuildLog, PlacesAreTheAuthorsWhetherOrNotTheCompilerFollowsLineDirectives) {
  const Unit unit{"", parseBuildOptions("-DA -DB", Stage::build), {{"half.h", ""}}};
  EXPECT_EQ(authorsLog("<kernel>:6:20: error: a\nhalf.h:3:11: error: b", unit),
            "source:3:20: error: a\nhalf.h:2:11: error: b");
  EXPECT_EQ(authorsLog("source:3:20: error: a\n<header>half.h:2:11: error: b\n", unit),
            "source:3:20: error: a\nhalf.h:2:11: error: b\n");
}

TEST(BuildOptions, MacrosBecomeLinesOfSourceAndOnlyListedFlagsReachTheDriver) {
  const BuildOptions options = parseBuildOptions(R"(-D A -DB="x \"y\"" -U C -w -w -cl-kernel-arg-info)", Stage::build);
  EXPECT_EQ(options.macros, "#define A 1\n#define B x \"y\"\n#undef C\n");
  EXPECT_EQ(options.flags, "-w ");
  for (const char* text : {"-I.", "-include x", "@file", "-D", "\"-DA=1\n#include <x>\"", "-DA=\\",
                           "-cl-nv-opt-level=1,x", "-create-library"}) {
    EXPECT_THROW(parseBuildOptions(text, Stage::build), Error) << text;
  }
}

}  // namespace
}  // namespace pagecl::opencl
