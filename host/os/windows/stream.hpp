// Pipes that do not block. The pipes that a browser gives to a host can only block, so a thread serves each direction.
#pragma once

#include "os/handle.hpp"
#include "os/windows/win32.hpp"

namespace pagecl::os {

struct Pipe {
  Pipe();

  Kernel reading;
  Kernel writing;
};

/// A stream over a pipe for reading and a pipe for writing, either of which may be empty.
Handle makeStream(Kernel reading, Kernel writing);

/// Gives the threads a moment to deliver what has been written, which would be lost with the process.
void awaitDelivery();

}  // namespace pagecl::os
