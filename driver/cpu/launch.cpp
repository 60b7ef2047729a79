#include "driver/cpu/launch.hpp"

#include "driver/compiler/printed.hpp"
#include "driver/cpu/imports.hpp"
#include "driver/driver.hpp"

namespace pagecl::driver {
namespace {

/// Launches run one at a time, so they all use the same blocks, which grow as they must.
std::shared_ptr<Block> records;
std::shared_ptr<Block> scratch;
std::shared_ptr<Block> printBuffer;
std::string unsentText;

void reserve(std::shared_ptr<Block>& block, std::size_t bytes) {
  if (block && block->size >= bytes) return;
  block.reset();
  block = allocate(bytes);
}

void begin(Launch& launch) {
  PageclLaunch& range = launch.range;
  reserve(records, PAGECL_ALIGNMENT + launch.arguments.size());
  range.arguments = records->address + PAGECL_ALIGNMENT;
  if (launch.prints) {
    const PageclPrintBuffer header{printBufferBytes, 0, 0};
    reserve(printBuffer, sizeof header + printBufferBytes);
    printBuffer->write(0, &header, sizeof header);
    range.printBuffer = printBuffer->address;
  }
  records->write(0, &range, sizeof range);
  records->write(PAGECL_ALIGNMENT, launch.arguments.data(), launch.arguments.size());

  std::size_t groups = 1;
  for (int axis = 0; axis < 3; ++axis) groups *= range.globalSize[axis] / range.localSize[axis];
  // The threads' regions are a page apart, so that no two share a line of the cache.
  constexpr std::size_t page = 4096;
  constexpr std::size_t mostScratch = 128U << 20;
  const auto needed = static_cast<std::size_t>(js::scratchBytes(launch.program, launch.kernel, records->address));
  const std::size_t stride = (needed / page + 1) * page;
  const auto threads = std::min<std::size_t>(
      {groups, static_cast<std::size_t>(launch.threads), std::max<std::size_t>(1, mostScratch / stride)});
  reserve(scratch, threads * stride);
  js::startLaunch(launch.program, launch.kernel, records->address, groups, scratch->address, stride,
                  static_cast<int>(threads));
}

void collectPrinted() {
  PageclPrintBuffer header{};
  js::read(&header, printBuffer->address, sizeof header);
  std::string calls(std::min<std::size_t>(header.used, printBufferBytes), '\0');
  js::read(calls.data(), printBuffer->address + sizeof header, calls.size());
  unsentText += formatPrinted(calls);
  if (header.dropped > 0) {
    unsentText += fmt::format("({} more calls of printf did not fit in a launch's {} MiB.)\n", header.dropped,
                              printBufferBytes >> 20);
  }
}

}  // namespace

Step stepsOf(Launch launch) {
  return [launch = std::move(launch), begun = false]() mutable {
    if (!std::exchange(begun, true)) begin(launch);
    if (!js::continueLaunch()) return false;
    if (launch.prints) collectPrinted();
    return true;
  };
}

std::string takePrinted() { return std::exchange(unsentText, {}); }

}  // namespace pagecl::driver
