#include "os/advice.hpp"

namespace pagecl::os::advice {

const char* const installDriver =
    "Install the graphics driver from your GPU's maker (NVIDIA, AMD or Intel), which brings OpenCL with it. Without a "
    "GPU, install Intel's CPU Runtime for OpenCL Applications.";
const char* const installChecker =
    "Unpack its Windows release into Program Files\\Oclgrind, or open the session without check.";
const char* const mendCacheFolder = "Free some disk space, or make that folder writable.";
const char* const avoidPassword =
    "Add your public key to ~/.ssh/authorized_keys there, start the service ssh-agent, and unlock the key with "
    "ssh-add. "
    "Windows's ssh has no ControlMaster, so it cannot share a login that needs a password or a second factor.";
const char* const openDevice = "None is needed, unless that driver is for hardware that you have. Then update it.";
const char* const widenSandbox =
    "Update its driver. If it works in other programs, confinement.read and confinement.write in the settings admit "
    "more paths.";

}  // namespace pagecl::os::advice
