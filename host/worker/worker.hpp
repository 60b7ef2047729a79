#pragma once

namespace pagecl::worker {

/// The whole life of a worker process: it takes its orders, enters its sandbox and serves one session.
[[noreturn]] void run();

}  // namespace pagecl::worker
