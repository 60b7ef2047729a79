#include "driver/api/device.hpp"

#include "driver/compiler/printed.hpp"
#include "driver/driver.hpp"

namespace pagecl::driver {
namespace {

std::string unsentText;

}  // namespace

Executable::~Executable() { device.drop(number); }

unsigned Device::startPrinting() {
  const PageclPrintBuffer header{static_cast<unsigned>(facts.printBytes), 0, 0};
  heap.reserve(printBuffer_, sizeof header + facts.printBytes);
  put(printBuffer_->address, &header, sizeof header);
  return printBuffer_->address;
}

void Device::notePrinted(const PageclPrintBuffer& header, std::string_view calls) const {
  unsentText += formatPrinted(calls.substr(0, header.used));
  if (header.dropped > 0) {
    unsentText += fmt::format("({} more calls of printf did not fit in a launch's {} MiB.)\n", header.dropped,
                              facts.printBytes >> 20);
  }
}

std::string takePrinted() { return std::exchange(unsentText, {}); }

}  // namespace pagecl::driver
