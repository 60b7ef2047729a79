// Which PoCL a worker gets. Two cannot share a process, because each would bind to the other's `libpocl.so.2`.
#pragma once

#include "os/drivers.hpp"
#include "os/linux/libraries.hpp"

namespace pagecl::os {

/// The .icd files of the PoCL that `./run` fetches, beside this program's folder or in the user's data folder.
Paths fetchedPoclRegistrations();

/// Removes every PoCL but the newest.
void keepNewestPocl(std::vector<Driver>& drivers);

/// Whether there is a PoCL, but only from before version 4, which brought the work-group method `cbs`.
bool poclLacksCbs(const std::vector<Driver>& drivers);

}  // namespace pagecl::os
