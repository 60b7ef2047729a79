// Generated from protocol/ by `npx tsx protocol/generate.ts`. Do not edit.
// clang-format off
#pragma once

#include "session/decoding/arguments.hpp"
#include "session/scheduling/plan.hpp"

namespace pagecl::session::calls {

struct Configure {
  bool meter;
  std::int32_t device;
};
Outcome configure(State& state, const Configure& call);

struct Describe {
};
Outcome describe(State& state, const Describe& call);

struct ReadMeter {
};
Outcome readMeter(State& state, const ReadMeter& call);

struct StartMeter {
  Ref<Queue> queue;
};
Outcome startMeter(State& state, const StartMeter& call);

struct StopMeter {
  Ref<Queue> queue;
};
Outcome stopMeter(State& state, const StopMeter& call);

struct Release {
  std::uint64_t id;
};
Outcome release(State& state, const Release& call);

struct Stage {
  wire::Bytes text;
};
Outcome stage(State& state, const Stage& call);

struct CreateSubDevices {
  NewId firstId;
  Ref<Device> device;
  std::vector<std::int64_t> properties;
};
Outcome createSubDevices(Objects& objects, const CreateSubDevices& call);

struct CreateContext {
  NewId id;
  std::vector<Ref<Device>> devices;
};
Outcome createContext(State& state, const CreateContext& call);

struct CreateQueue {
  NewId id;
  Ref<Context> context;
  Ref<Device> device;
  std::uint64_t properties;
};
Outcome createQueue(State& state, const CreateQueue& call);

struct CreateBuffer {
  NewId id;
  Ref<Context> context;
  std::uint64_t flags;
  std::uint64_t size;
};
Outcome createBuffer(State& state, const CreateBuffer& call);

struct CreateSubBuffer {
  NewId id;
  Ref<Memory> buffer;
  std::uint64_t flags;
  std::uint64_t origin;
  std::uint64_t size;
};
Outcome createSubBuffer(Objects& objects, const CreateSubBuffer& call);

struct CreateImage {
  NewId id;
  Ref<Context> context;
  std::uint64_t flags;
  std::uint32_t order;
  std::uint32_t channelType;
  std::uint32_t type;
  opencl::Triple extent;
  Ref<Memory> buffer;
};
Outcome createImage(State& state, const CreateImage& call);

struct CreateSampler {
  NewId id;
  Ref<Context> context;
  bool normalized;
  std::uint32_t addressing;
  std::uint32_t filter;
};
Outcome createSampler(Objects& objects, const CreateSampler& call);

struct CreateProgram {
  NewId id;
  Ref<Context> context;
};
Outcome createProgram(State& state, const CreateProgram& call);

struct Build {
  Ref<Program> program;
  std::vector<Ref<Device>> devices;
  std::string options;
};
Outcome build(State& state, const Build& call);

struct CreateProgramWithBinary {
  NewId id;
  Ref<Context> context;
  std::vector<Ref<Device>> devices;
};
Outcome createProgramWithBinary(State& state, const CreateProgramWithBinary& call);

struct GetBinaries {
  Ref<Program> program;
};
Outcome getBinaries(const GetBinaries& call);

struct BuildWithHeaders {
  Ref<Program> program;
  std::vector<Ref<Device>> devices;
  std::string options;
  std::vector<Ref<Program>> headers;
  std::vector<std::string> headerNames;
};
Outcome buildWithHeaders(State& state, const BuildWithHeaders& call);

struct Compile {
  Ref<Program> program;
  std::vector<Ref<Device>> devices;
  std::string options;
  std::vector<Ref<Program>> headers;
  std::vector<std::string> headerNames;
};
Outcome compile(State& state, const Compile& call);

struct Link {
  NewId id;
  Ref<Context> context;
  std::vector<Ref<Device>> devices;
  std::string options;
  std::vector<Ref<Program>> programs;
};
Outcome link(State& state, const Link& call);

struct WaitForBuild {
  Ref<Program> program;
};
Outcome waitForBuild(const WaitForBuild& call);

struct DescribeStruct {
  Ref<Program> program;
  std::string name;
};
Outcome describeStruct(State& state, const DescribeStruct& call);

struct CreateKernel {
  NewId id;
  Ref<Program> program;
  std::string name;
};
Outcome createKernel(Objects& objects, const CreateKernel& call);

struct CreateKernels {
  NewId firstId;
  Ref<Program> program;
};
Outcome createKernels(Objects& objects, const CreateKernels& call);

struct CloneKernel {
  NewId id;
  Ref<Kernel> kernel;
};
Outcome cloneKernel(Objects& objects, const CloneKernel& call);

struct SetValue {
  Ref<Kernel> kernel;
  std::uint32_t index;
  wire::Bytes value;
};
Outcome setValue(const SetValue& call);

struct SetMemory {
  Ref<Kernel> kernel;
  std::uint32_t index;
  Ref<Memory> value;
};
Outcome setMemory(const SetMemory& call);

struct SetSampler {
  Ref<Kernel> kernel;
  std::uint32_t index;
  Ref<Sampler> value;
};
Outcome setSampler(const SetSampler& call);

struct SetLocal {
  Ref<Kernel> kernel;
  std::uint32_t index;
  std::uint64_t size;
};
Outcome setLocal(const SetLocal& call);

struct CheckRead {
  Ref<Queue> queue;
  Ref<Memory> mem;
  std::uint64_t access;
  std::uint32_t command;
  opencl::Triple origin;
  opencl::Triple region;
  std::uint64_t rowPitch;
  std::uint64_t slicePitch;
  WaitList waitList;
};
Outcome checkRead(const CheckRead& call);

struct Read {
  Ref<Queue> queue;
  Ref<Memory> mem;
  std::uint32_t command;
  opencl::Triple origin;
  opencl::Triple region;
  std::uint64_t rowPitch;
  std::uint64_t slicePitch;
  std::uint64_t at;
  std::uint64_t size;
  WaitList waitList;
  NewId event;
};
Plan read(State& state, const Read& call);

struct Write {
  Ref<Queue> queue;
  Ref<Memory> mem;
  std::uint32_t command;
  opencl::Triple origin;
  opencl::Triple region;
  std::uint64_t rowPitch;
  std::uint64_t slicePitch;
  std::uint64_t at;
  wire::Bytes data;
  bool blocking;
  WaitList waitList;
  NewId event;
};
Plan write(State& state, const Write& call);

struct Draw {
  Ref<Queue> queue;
  Ref<Memory> mem;
  std::uint64_t offset;
  std::string picture;
  WaitList waitList;
  NewId event;
};
Plan draw(State& state, const Draw& call);

struct WriteFromBuffer {
  Ref<Queue> queue;
  Ref<Memory> mem;
  std::uint32_t command;
  opencl::Triple origin;
  opencl::Triple region;
  std::uint64_t rowPitch;
  std::uint64_t slicePitch;
  Ref<Memory> source;
  WaitList waitList;
  NewId event;
};
Plan writeFromBuffer(const WriteFromBuffer& call);

struct ResendSlot {
  std::uint64_t at;
  std::uint64_t size;
};
Outcome resendSlot(State& state, const ResendSlot& call);

struct DropStripes {
  std::uint64_t below;
};
Outcome dropStripes(State& state, const DropStripes& call);

struct Told {
  std::uint64_t cause;
};
Outcome told(State& state, const Told& call);

struct RefuseArgument {
  Ref<Kernel> kernel;
  std::uint32_t index;
  std::int32_t code;
  std::string message;
};
Outcome refuseArgument(const RefuseArgument& call);

struct RefuseCommand {
  Ref<Queue> queue;
  Ref<Kernel> kernel;
  Ref<Memory> target;
  std::int32_t code;
  std::string message;
  WaitList waitList;
  NewId event;
};
Plan refuseCommand(const RefuseCommand& call);

struct CreateUserEvent {
  NewId id;
  Ref<Context> context;
};
Outcome createUserEvent(State& state, const CreateUserEvent& call);

struct WaitForStatus {
  Ref<Event> event;
  std::int32_t status;
};
Outcome waitForStatus(State& state, const WaitForStatus& call);

struct GetEventTimes {
  Ref<Event> event;
};
Outcome getEventTimes(const GetEventTimes& call);

struct GetPlatformInfo {
  Ref<Platform> platform;
  std::uint32_t name;
};
Outcome getPlatformInfo(const GetPlatformInfo& call);

struct GetDeviceInfo {
  Ref<Device> device;
  std::uint32_t name;
};
Outcome getDeviceInfo(const GetDeviceInfo& call);

struct GetDeviceAndHostTimer {
  Ref<Device> device;
};
Outcome getDeviceAndHostTimer(const GetDeviceAndHostTimer& call);

struct GetHostTimer {
  Ref<Device> device;
};
Outcome getHostTimer(const GetHostTimer& call);

struct Flush {
  Ref<Queue> queue;
};
Outcome flush(const Flush& call);

struct Finish {
  Ref<Queue> queue;
};
Outcome finish(State& state, const Finish& call);

struct GetSupportedImageFormats {
  Ref<Context> context;
  std::uint64_t flags;
  std::uint32_t type;
};
Outcome getSupportedImageFormats(const GetSupportedImageFormats& call);

struct GetProgramInfo {
  Ref<Program> program;
  std::uint32_t name;
};
Outcome getProgramInfo(const GetProgramInfo& call);

struct GetProgramBuildInfo {
  Ref<Program> program;
  Ref<Device> device;
  std::uint32_t name;
};
Outcome getProgramBuildInfo(const GetProgramBuildInfo& call);

struct GetKernelInfo {
  Ref<Kernel> kernel;
  std::uint32_t name;
};
Outcome getKernelInfo(const GetKernelInfo& call);

struct GetKernelArgInfo {
  Ref<Kernel> kernel;
  std::uint32_t index;
  std::uint32_t name;
};
Outcome getKernelArgInfo(const GetKernelArgInfo& call);

struct GetKernelWorkGroupInfo {
  Ref<Kernel> kernel;
  Ref<Device> device;
  std::uint32_t name;
};
Outcome getKernelWorkGroupInfo(const GetKernelWorkGroupInfo& call);

struct GetKernelSubGroupInfo {
  Ref<Kernel> kernel;
  Ref<Device> device;
  std::uint32_t name;
  std::vector<std::size_t> input;
};
Outcome getKernelSubGroupInfo(const GetKernelSubGroupInfo& call);

struct EnqueueNDRangeKernel {
  Ref<Queue> queue;
  Ref<Kernel> kernel;
  std::uint32_t dimensions;
  std::vector<std::size_t> offset;
  std::vector<std::size_t> global;
  std::vector<std::size_t> local;
  WaitList waitList;
  NewId event;
};
Plan enqueueNDRangeKernel(const EnqueueNDRangeKernel& call);

struct EnqueueCopyBuffer {
  Ref<Queue> queue;
  Ref<Memory> source;
  Ref<Memory> target;
  std::uint64_t sourceOffset;
  std::uint64_t targetOffset;
  std::uint64_t size;
  WaitList waitList;
  NewId event;
};
Plan enqueueCopyBuffer(const EnqueueCopyBuffer& call);

struct EnqueueCopyBufferRect {
  Ref<Queue> queue;
  Ref<Memory> source;
  Ref<Memory> target;
  opencl::Triple sourceOrigin;
  opencl::Triple targetOrigin;
  opencl::Triple region;
  std::uint64_t sourceRowPitch;
  std::uint64_t sourceSlicePitch;
  std::uint64_t targetRowPitch;
  std::uint64_t targetSlicePitch;
  WaitList waitList;
  NewId event;
};
Plan enqueueCopyBufferRect(const EnqueueCopyBufferRect& call);

struct EnqueueCopyImage {
  Ref<Queue> queue;
  Ref<Memory> source;
  Ref<Memory> target;
  opencl::Triple sourceOrigin;
  opencl::Triple targetOrigin;
  opencl::Triple region;
  WaitList waitList;
  NewId event;
};
Plan enqueueCopyImage(const EnqueueCopyImage& call);

struct EnqueueCopyImageToBuffer {
  Ref<Queue> queue;
  Ref<Memory> source;
  Ref<Memory> target;
  opencl::Triple sourceOrigin;
  opencl::Triple region;
  std::uint64_t targetOffset;
  WaitList waitList;
  NewId event;
};
Plan enqueueCopyImageToBuffer(const EnqueueCopyImageToBuffer& call);

struct EnqueueCopyBufferToImage {
  Ref<Queue> queue;
  Ref<Memory> source;
  Ref<Memory> target;
  std::uint64_t sourceOffset;
  opencl::Triple targetOrigin;
  opencl::Triple region;
  WaitList waitList;
  NewId event;
};
Plan enqueueCopyBufferToImage(const EnqueueCopyBufferToImage& call);

struct EnqueueFillBuffer {
  Ref<Queue> queue;
  Ref<Memory> buffer;
  wire::Bytes pattern;
  std::uint64_t offset;
  std::uint64_t size;
  WaitList waitList;
  NewId event;
};
Plan enqueueFillBuffer(const EnqueueFillBuffer& call);

struct EnqueueFillImage {
  Ref<Queue> queue;
  Ref<Memory> image;
  std::array<double, 4> color;
  opencl::Triple origin;
  opencl::Triple region;
  WaitList waitList;
  NewId event;
};
Plan enqueueFillImage(const EnqueueFillImage& call);

struct EnqueueMigrateMemObjects {
  Ref<Queue> queue;
  std::vector<Ref<Memory>> mems;
  std::uint64_t flags;
  WaitList waitList;
  NewId event;
};
Plan enqueueMigrateMemObjects(const EnqueueMigrateMemObjects& call);

struct SetUserEventStatus {
  Ref<Event> event;
  std::int32_t status;
};
Outcome setUserEventStatus(State& state, const SetUserEventStatus& call);

struct WaitForEvents {
  std::vector<Ref<Event>> events;
};
Outcome waitForEvents(State& state, const WaitForEvents& call);

struct EnqueueMarkerWithWaitList {
  Ref<Queue> queue;
  WaitList waitList;
  NewId event;
};
Plan enqueueMarkerWithWaitList(const EnqueueMarkerWithWaitList& call);

struct EnqueueBarrierWithWaitList {
  Ref<Queue> queue;
  WaitList waitList;
  NewId event;
};
Plan enqueueBarrierWithWaitList(const EnqueueBarrierWithWaitList& call);

}  // namespace pagecl::session::calls
