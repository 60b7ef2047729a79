// The advice in error messages that differs between Linux and Windows. Each text is whole sentences.
#pragma once

namespace pagecl::os::advice {

extern const char* const installDriver;
extern const char* const installChecker;
/// For a cache that cannot be written.
extern const char* const mendCacheFolder;
/// For a machine that asks for a password.
extern const char* const avoidPassword;
/// For a platform without devices.
extern const char* const openDevice;
/// For a device that fails in the worker.
extern const char* const widenSandbox;

}  // namespace pagecl::os::advice
