// What a worker prints goes to a file in its spare folder, and not to a pipe. A thread that emptied the pipe might not
// yet have the text when the reply that must follow it is sent.
#pragma once

#include "os/process.hpp"
#include "os/windows/win32.hpp"

namespace pagecl::os {

/// The end to write to. Each driver has a C library of its own, which takes the process's standard handles as it loads,
/// so the worker has these from its start.
Kernel createCaptureFile(const CacheFolders& cache, StandardStream stream);

}  // namespace pagecl::os
