// Creates buffers and images. Drivers hand out used memory, so each is filled with zeros before anything can read it.
#include <algorithm>
#include <bit>

#include "opencl/image.hpp"
#include "session/generated/calls.hpp"

namespace pagecl::session::calls {
namespace {

constexpr cl_mem_flags placementFlags = CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR;
constexpr std::array<cl_uint, 4> zeros{};

void requireFlags(cl_mem_flags flags, cl_mem_flags alsoAllowed) {
  if ((flags & ~(kernelAccessFlags | hostAccessFlags | CL_MEM_USE_HOST_PTR | alsoAllowed)) != 0 ||
      std::popcount(flags & kernelAccessFlags) > 1 || std::popcount(flags & hostAccessFlags) > 1) {
    fail(CL_INVALID_VALUE, "flags {:#x} are unknown here or contradict each other", flags);
  }
  if ((flags & CL_MEM_USE_HOST_PTR) != 0) {
    fail(refused, "CL_MEM_USE_HOST_PTR needs an address in the host's memory; use CL_MEM_COPY_HOST_PTR");
  }
}

/// A view has its parent's access, or less.
cl_mem_flags inheritFlags(cl_mem_flags flags, const Memory& parent) {
  requireFlags(flags, 0);
  for (const cl_mem_flags group : {kernelAccessFlags, hostAccessFlags}) {
    const cl_mem_flags own = flags & group;
    const cl_mem_flags inherited = parent.flags & group;
    if (own == 0) {
      flags |= inherited;
    } else if (inherited != 0 && inherited != CL_MEM_READ_WRITE && own != inherited && own != CL_MEM_HOST_NO_ACCESS) {
      fail(CL_INVALID_VALUE, "flags {:#x} allow what the buffer's flags {:#x} bar", flags, parent.flags);
    }
  }
  return flags;
}

cl_mem_flags driverFlags(cl_mem_flags flags) {
  return (flags & kernelAccessFlags) == 0 ? CL_MEM_READ_WRITE : flags & kernelAccessFlags;
}

Ref<Memory> newMemory(const Ref<Context>& context, cl_mem_flags flags, std::size_t size) {
  auto memory = std::make_shared<Memory>();
  memory->context = context;
  memory->flags = flags;
  memory->size = size;
  return memory;
}

void requireAllocatable(const Context& context, std::size_t size, cl_int code) {
  for (const auto& device : context.devices) {
    if (size == 0 || size > device->largestBuffer) {
      fail(code, "the size is {} bytes; {} takes from 1 to {}", size, device->name, device->largestBuffer);
    }
  }
}

void clear(State& state, const Memory& memory) {
  Context& context = *memory.context;
  Submission submission(state, context);
  const Piece piece{.needsEvent = true};
  const opencl::Triple origin{};
  const auto pattern =
      std::as_bytes(std::span(zeros)).first(std::min(sizeof zeros, std::size_t{1} << std::countr_zero(memory.size)));
  const auto done = memory.isImage()
                        ? submission.add(piece, bindDriverCall(clEnqueueFillImage, memory.handle.get(), zeros.data(),
                                                               origin.data(), memory.extent.data()))
                        : submission.fill(piece, memory.handle.get(), pattern, 0, memory.size);
  context.fence(*context.service, done);
}

void requireImageSupport(const Context& context, const CreateImage& call, const cl_image_format& format) {
  const std::string_view typeName = opencl::imageTypeName(call.type);
  for (const auto& device : context.devices) {
    if (device->info<cl_bool>(CL_DEVICE_IMAGE_SUPPORT) == CL_FALSE) {
      fail(CL_INVALID_OPERATION, "{} has no images", device->name);
    }
    const opencl::Triple largest = opencl::largestImage(device->handle.get(), call.type);
    for (std::size_t axis = 0; axis < 3; ++axis) {
      if (call.extent[axis] == 0 || call.extent[axis] > largest[axis]) {
        fail(CL_INVALID_IMAGE_SIZE, "dimension {} of the {} is {}; {} takes from 1 to {}", axis, typeName,
             call.extent[axis], device->name, largest[axis]);
      }
    }
  }
  const auto formats = opencl::supportedFormats(context.handle.get(), driverFlags(call.flags), call.type);
  if (std::ranges::none_of(formats, [&](const cl_image_format& other) {
        return other.image_channel_order == format.image_channel_order &&
               other.image_channel_data_type == format.image_channel_data_type;
      })) {
    fail(CL_IMAGE_FORMAT_NOT_SUPPORTED,
         "{} has no {} of channelOrder {:#x} and channelType {:#x}; see clGetSupportedImageFormats",
         context.devices.front()->name, typeName, call.order, call.channelType);
  }
}

}  // namespace

Outcome createBuffer(State& state, const CreateBuffer& call) {
  requireFlags(call.flags, placementFlags);
  requireAllocatable(*call.context, call.size, CL_INVALID_BUFFER_SIZE);
  auto buffer = newMemory(call.context, call.flags, call.size);
  buffer->charge = state.charge(call.size);
  buffer->handle = opencl::create("allocate the buffer", clCreateBuffer, call.context->handle.get(),
                                  driverFlags(call.flags) | (call.flags & CL_MEM_ALLOC_HOST_PTR), call.size, nullptr);
  clear(state, *buffer);
  state.objects.add(call.id, std::move(buffer));
  return {};
}

Outcome createSubBuffer(Objects& objects, const CreateSubBuffer& call) {
  const Memory& parent = *call.buffer;
  parent.requireBuffer("buffer", *parent.context);
  if (parent.parent) fail(CL_INVALID_MEM_OBJECT, "buffer is itself a sub-buffer");
  const cl_mem_flags flags = inheritFlags(call.flags, parent);
  if (call.size == 0) fail(CL_INVALID_BUFFER_SIZE, "the size is 0");
  opencl::requireRange("origin", call.origin, call.size, parent.size);
  for (const auto& device : parent.context->devices) {
    const cl_uint alignment = std::max(1U, device->info<cl_uint>(CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8);
    if (call.origin % alignment != 0) {
      fail(CL_MISALIGNED_SUB_BUFFER_OFFSET, "origin {} is not a multiple of {} bytes, the alignment of {}", call.origin,
           alignment, device->name);
    }
  }
  auto buffer = newMemory(parent.context, flags, call.size);
  buffer->parent = call.buffer;
  buffer->offset = call.origin;
  const cl_buffer_region region{call.origin, call.size};
  buffer->handle = opencl::create("create the sub-buffer", clCreateSubBuffer, parent.handle.get(), driverFlags(flags),
                                  CL_BUFFER_CREATE_TYPE_REGION, &region);
  objects.add(call.id, std::move(buffer));
  return {};
}

Outcome createImage(State& state, const CreateImage& call) {
  const cl_image_format format{call.order, call.channelType};
  if (!call.buffer) requireFlags(call.flags, placementFlags);
  const cl_mem_flags flags = call.buffer ? inheritFlags(call.flags, *call.buffer) : call.flags;
  const std::size_t pixel = opencl::pixelSize(format);
  requireImageSupport(*call.context, call, format);
  if (call.type == CL_MEM_OBJECT_IMAGE2D && call.buffer)
    fail(CL_INVALID_OPERATION, "a CL_MEM_OBJECT_IMAGE2D cannot be made from a buffer; copy the buffer into an image");
  if ((call.type == CL_MEM_OBJECT_IMAGE1D_BUFFER) != (call.buffer != nullptr)) {
    fail(CL_INVALID_IMAGE_DESCRIPTOR, "a CL_MEM_OBJECT_IMAGE1D_BUFFER needs a buffer, and no other image takes one");
  }
  auto image = newMemory(call.context, flags, opencl::volumeOf(call.extent) * pixel);
  image->type = call.type;
  image->format = format;
  image->extent = call.extent;
  image->parent = call.buffer;
  if (call.buffer) {
    call.buffer->requireBuffer("buffer", *call.context);
    image->offset = call.buffer->offset;
    if (image->size > call.buffer->size) {
      fail(CL_INVALID_IMAGE_SIZE, "the image needs {} bytes, and its buffer has {}", image->size, call.buffer->size);
    }
  } else {
    requireAllocatable(*call.context, image->size, CL_INVALID_IMAGE_SIZE);
    image->charge = state.charge(image->size);
  }
  const cl_image_desc description =
      opencl::describeImage(call.type, call.extent, call.buffer ? call.buffer->handle.get() : nullptr);
  image->handle = opencl::create("allocate the image", clCreateImage, call.context->handle.get(), driverFlags(flags),
                                 &format, &description, nullptr);
  if (!call.buffer) clear(state, *image);
  state.objects.add(call.id, std::move(image));
  return {};
}

Outcome getSupportedImageFormats(const GetSupportedImageFormats& call) {
  // This flag asks for the formats that one kernel can both read and write. Only this query takes it.
  const bool isInOneKernel = (call.flags & CL_MEM_KERNEL_READ_AND_WRITE) != 0;
  const cl_mem_flags extra = call.context->devices.front()->version >= 200 ? CL_MEM_KERNEL_READ_AND_WRITE : 0;
  requireFlags(call.flags & ~cl_mem_flags{CL_MEM_USE_HOST_PTR}, placementFlags | extra);
  const cl_mem_flags flags = isInOneKernel ? CL_MEM_KERNEL_READ_AND_WRITE : driverFlags(call.flags);
  opencl::imageTypeName(call.type);
  Json list = Json::array();
  for (const auto& [order, type] : opencl::supportedFormats(call.context->handle.get(), flags, call.type)) {
    list.push_back({{"channelOrder", order}, {"channelType", type}});
  }
  return Outcome::of(std::move(list));
}

}  // namespace pagecl::session::calls
