// The records in device memory that the driver writes and kernels read. This file is C, C++ and OpenCL C.
// Every field is a 32-bit word, and an address is an offset into device memory.
#ifndef PAGECL_DRIVER_COMPILER_ABI_H
#define PAGECL_DRIVER_COMPILER_ABI_H

enum {
  /// The driver leaves this many bytes at address 0 unused and zero, so that a write through null harms nothing.
  PAGECL_NULL_BYTES = 65536,
  /// Buffers, static data, scratch regions and argument blocks start at multiples of this, the size of a `long16`.
  PAGECL_ALIGNMENT = 128,
};

/// One launch. A dimension that it does not use has an offset of 0 and sizes of 1.
struct PageclLaunch {
  unsigned dimensions;
  unsigned globalOffset[3];
  unsigned globalSize[3];
  /// Each divides its global size.
  unsigned localSize[3];
  /// The address of the argument block, in which each parameter has the place that the executable gives it.
  unsigned arguments;
  /// The address of a `PageclPrintBuffer`. Only a kernel that prints reads it.
  unsigned printBuffer;
};

/// `capacity` bytes follow this header. After a launch, `formatPrinted` turns the first `used` of them into text.
struct PageclPrintBuffer {
  unsigned capacity;
  /// The driver sets this to 0. It never exceeds `capacity`.
  unsigned used;
  /// The driver sets this to 0. It counts the calls of `printf` that did not fit.
  unsigned dropped;
};

/// An image argument is the address of this record. A size that the image's type does not have is 1.
struct PageclImage {
  /// The address of the first pixel.
  unsigned pixels;
  /// A `cl_channel_order` and a `cl_channel_type`.
  unsigned order, type;
  unsigned pixelBytes;
  unsigned width, height, depth, arraySize;
  /// The layers of an array, even one of 1D images, are `slicePitch` bytes apart.
  unsigned rowPitch, slicePitch;
};

/// A sampler argument is a word with one addressing mode, one filter, and perhaps the first bit.
enum {
  PAGECL_SAMPLER_NORMALIZED = 1,
  PAGECL_ADDRESS_NONE = 0,
  PAGECL_ADDRESS_CLAMP_TO_EDGE = 2,
  PAGECL_ADDRESS_CLAMP = 4,
  PAGECL_ADDRESS_REPEAT = 6,
  PAGECL_ADDRESS_MIRRORED_REPEAT = 8,
  PAGECL_FILTER_NEAREST = 0x10,
  PAGECL_FILTER_LINEAR = 0x20,
};

#endif
