/** The advice that the client's errors give when the extension and the host run the calls. */
import type { Advice } from "../../client/session/link.ts";

export const ADVICE: Advice = {
  noDriver:
    "this machine has no OpenCL driver. Install your GPU vendor's, or PoCL for the CPU (on Debian and Ubuntu: sudo apt install pocl-opencl-icd), then run pagecl doctor",
  noDevice: "run pagecl doctor",
  noGpu: `To run this page on the CPU, turn on "Give the CPU to pages that ask only for a GPU" in PageCL's options.`,
  blockLonger: `raise "Longest that a blocking call may freeze a tab" in PageCL's options`,
  cannotBlock: "a Worker blocks through the shared file or on a cross-origin isolated page",
};
