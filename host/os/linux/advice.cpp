#include "os/advice.hpp"

namespace pagecl::os::advice {

const char* const installDriver =
    "Install your GPU maker's OpenCL driver, or PoCL for the CPU (on Debian and Ubuntu: sudo apt install "
    "pocl-opencl-icd, or nvidia-opencl-icd, intel-opencl-icd, or mesa-opencl-icd for AMD).";
const char* const installChecker =
    "Install it (on Debian and Ubuntu: sudo apt install oclgrind), or open the session without check.";
const char* const mendCacheFolder =
    "Free some disk space, or make that folder writable. XDG_CACHE_HOME and XDG_STATE_HOME choose other folders.";
const char* const avoidPassword =
    "Put your key there with ssh-copy-id and unlock it with ssh-add, or keep a login open with ssh's ControlMaster.";
const char* const openDevice =
    "None is needed, unless that driver is for hardware that you have. Then check that you may open the device; on "
    "most systems that takes the groups render and video.";
const char* const widenSandbox =
    "Update its driver. If it works in other programs, the log names any system call that was refused, and "
    "confinement.read and confinement.write in the settings admit more paths.";

}  // namespace pagecl::os::advice
