// A link's `handles`. The supervisor copies a handle into the worker, and tells it the number through a pipe. Nothing
// goes the other way.
#pragma once

#include "os/handle.hpp"
#include "os/windows/win32.hpp"

namespace pagecl::os {

/// `sent` is an event that both ends have.
Handle makeHandleSender(Kernel pipe, Kernel sent, Kernel worker);
Handle makeHandleReceiver(Kernel pipe, Kernel sent);

}  // namespace pagecl::os
