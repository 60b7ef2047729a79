#pragma once

namespace pagecl::supervisor {

/// The far end of a link: serves one session of another computer's on standard input and output, in a confined worker
/// and under this machine's limits. Returns the exit status.
int serveLink();

}  // namespace pagecl::supervisor
