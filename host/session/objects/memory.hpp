// Buffers and images. Each holds its bytes against the session's limit for as long as anything needs it.
#pragma once

#include "opencl/region.hpp"
#include "session/objects/context.hpp"

namespace pagecl::session {

inline constexpr cl_mem_flags kernelAccessFlags = CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY | CL_MEM_READ_ONLY;
/// The session enforces these flags itself and keeps them from the driver, so that any memory can be given its first
/// contents.
inline constexpr cl_mem_flags hostAccessFlags = CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS;

struct Memory final : Object, std::enable_shared_from_this<Memory> {
  static constexpr cl_int invalid = CL_INVALID_MEM_OBJECT;
  static constexpr std::string_view noun = "a buffer or an image";

  void onRelease(State& state) override;

  [[nodiscard]] bool isImage() const { return type != CL_MEM_OBJECT_BUFFER; }
  /// `name` is the argument that holds this object.
  void requireBuffer(std::string_view name, const Context& user) const;
  /// `name` is the argument that holds `start`. The length can be 0 if `device` takes that.
  void requireRange(std::string_view name, std::size_t start, std::size_t length, const Device& device) const;
  void requireImage(std::string_view name, const Context& user) const;
  /// `access` is made of the `CL_MAP_...` flags.
  void requireHostAccess(cl_map_flags access) const;
  /// The object that owns the bytes.
  [[nodiscard]] const Memory& root() const { return parent ? parent->root() : *this; }
  Memory& root() { return parent ? parent->root() : *this; }

  /// Notes that `call` should have written these bytes. Failures that the page has been told of are forgotten, unless
  /// `anyHeld`: a held call may have been made before that.
  void spoil(CallNumber call, const Ref<Failure>& cause, bool anyHeld);
  /// The oldest failure that has left any of these bytes wrong for `call`, or null.
  [[nodiscard]] Ref<Failure> failureFor(CallNumber call) const;

  Ref<Context> context;
  /// The buffer under a sub-buffer or a buffer image.
  Ref<Memory> parent;
  Handle<cl_mem> handle;
  cl_mem_flags flags = 0;
  cl_mem_object_type type = CL_MEM_OBJECT_BUFFER;
  std::size_t size = 0;
  /// Where its bytes start in those of `root`.
  std::size_t offset = 0;
  cl_image_format format{};
  opencl::Triple extent{};
  std::shared_ptr<void> charge;
  /// The last blocking write to this memory that was held; set only on a root. The page takes that write to be done, so
  /// every later use of the memory is held behind it.
  CallNumber heldBlockingWrite = 0;

 private:
  struct SpoiledRange {
    std::size_t begin;
    std::size_t end;
    CallNumber call;
    Ref<Failure> cause;
  };

  std::vector<SpoiledRange> spoiled_;
};

}  // namespace pagecl::session
