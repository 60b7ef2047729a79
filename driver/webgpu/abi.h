// What the GPU's shaders and its driver agree on, besides driver/compiler/abi.h. `prelude.wgsl` has the same numbers.
#ifndef PAGECL_DRIVER_WEBGPU_ABI_H
#define PAGECL_DRIVER_WEBGPU_ABI_H

#include "../compiler/abi.h"

/// The uniform of one dispatch. The argument block follows it, at `PAGECL_ALIGNMENT`.
struct PageclDispatch {
  struct PageclLaunch launch;
  /// A dispatch has at most 65,535 groups a side, so it may run only a part of the launch.
  unsigned firstGroup[3];
  /// The address of the program's constants.
  unsigned constants;
  /// The shader's compiler cannot know these to be 0, so it cannot see through an `xor` with one.
  unsigned zeros[2];
};

#endif
