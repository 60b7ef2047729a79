#include "os/linux/pocl.hpp"

#include <cstdio>

#include "os/linux/listing.hpp"
#include "os/linux/paths.hpp"

namespace pagecl::os {
namespace {

/// The N of `libpocl.so.2.N.0`, which rises with each release of PoCL. It is 0 for any other driver.
int poclRelease(const Driver& driver) {
  std::error_code gone;
  const std::string file = canonical(driver.library.value_or(""), gone).filename();
  int release = 0;
  return std::sscanf(file.c_str(), "libpocl.so.2.%3d", &release) == 1 ? release : 0;
}

}  // namespace

Paths fetchedPoclRegistrations() {
  Paths files;
  for (const auto& root : {executablePath().parent_path().parent_path(), dataFolder()}) {
    const auto prefix = root / "conda/pocl7";
    // tools/conda.ts writes this file once the installation is whole.
    if (isPresent(prefix / "pagecl-packages.txt")) files.push_back(prefix / "etc/OpenCL/vendors/pocl.icd");
  }
  return files;
}

void keepNewestPocl(std::vector<Driver>& drivers) {
  if (drivers.empty()) return;
  const Driver newest = *std::ranges::max_element(drivers, {}, poclRelease);
  std::erase_if(drivers, [&](const Driver& driver) {
    return poclRelease(driver) > 0 && driver.registration != newest.registration;
  });
}

bool isPoclWithoutCbs(const Driver& driver) {
  constexpr int releaseOfPocl4 = 11;
  const int release = poclRelease(driver);
  return release > 0 && release < releaseOfPocl4;
}

}  // namespace pagecl::os
