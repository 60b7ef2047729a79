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
  const auto newest = std::ranges::max_element(drivers, {}, poclRelease);
  std::vector<Driver> kept;
  for (auto driver = drivers.begin(); driver != drivers.end(); ++driver) {
    if (driver == newest || poclRelease(*driver) == 0) kept.push_back(*driver);
  }
  drivers = std::move(kept);
}

bool poclLacksCbs(const std::vector<Driver>& drivers) {
  constexpr int releaseOfPocl4 = 11;
  int newest = 0;
  for (const Driver& driver : drivers) newest = std::max(newest, poclRelease(driver));
  return newest > 0 && newest < releaseOfPocl4;
}

}  // namespace pagecl::os
