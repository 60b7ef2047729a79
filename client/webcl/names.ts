/** The globals of WebCL. The page script defines an accessor for each, and loads WebCL when one is touched. */
export const WEBCL_GLOBALS: readonly string[] = [
  "webcl",
  "WebCL",
  "WebCLException",
  "WebCLPlatform",
  "WebCLDevice",
  "WebCLContext",
  "WebCLCommandQueue",
  "WebCLMemoryObject",
  "WebCLBuffer",
  "WebCLImage",
  "WebCLImageDescriptor",
  "WebCLSampler",
  "WebCLProgram",
  "WebCLKernel",
  "WebCLEvent",
  "WebCLUserEvent",
];
