#pragma once

namespace pagecl::supervisor {

/// Serves the browser on standard input and output until the port closes, and returns the exit status.
int run();

}  // namespace pagecl::supervisor
