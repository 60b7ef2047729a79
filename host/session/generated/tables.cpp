// Generated from protocol/ by `npx tsx protocol/generate.ts`. Do not edit.
// clang-format off
#include "session/generated/calls.hpp"
#include "session/tables.hpp"

namespace pagecl::session {

std::span<const CallRow> callRows() {
  static constexpr CallRow rows[] = {
    {"configure", 2, {-1, -1, -1, -1, -1, -1, -1, -1}, false,
     [](State& state, [[maybe_unused]] Arguments& in) {
       return calls::configure(state, {
           in.next<bool>("meter"),
           in.next<std::int32_t>("device")});
     }, nullptr},
    {"describe", 0, {-1, -1, -1, -1, -1, -1, -1, -1}, false,
     [](State& state, [[maybe_unused]] Arguments& in) {
       return calls::describe(state, {});
     }, nullptr},
    {"readMeter", 0, {-1, -1, -1, -1, -1, -1, -1, -1}, false,
     [](State& state, [[maybe_unused]] Arguments& in) {
       return calls::readMeter(state, {});
     }, nullptr},
    {"startMeter", 1, {-1, 0, -1, -1, -1, -1, -1, -1}, false,
     [](State& state, [[maybe_unused]] Arguments& in) {
       return calls::startMeter(state, {
           in.next<Ref<Queue>>("queue")});
     }, nullptr},
    {"stopMeter", 1, {-1, 0, -1, -1, -1, -1, -1, -1}, false,
     [](State& state, [[maybe_unused]] Arguments& in) {
       return calls::stopMeter(state, {
           in.next<Ref<Queue>>("queue")});
     }, nullptr},
    {"release", 1, {-1, -1, -1, -1, -1, -1, -1, -1}, false,
     [](State& state, [[maybe_unused]] Arguments& in) {
       return calls::release(state, {
           in.next<std::uint64_t>("id")});
     }, nullptr},
    {"stage", 1, {-1, -1, -1, -1, -1, -1, -1, -1}, false,
     [](State& state, [[maybe_unused]] Arguments& in) {
       return calls::stage(state, {
           in.next<wire::Bytes>("text")});
     }, nullptr},
    {"createSubDevices", 3, {-1, -1, -1, -1, -1, -1, -1, 0}, false,
     [](State& state, [[maybe_unused]] Arguments& in) {
       return calls::createSubDevices(state, {
           in.next<NewId>("firstId"),
           in.next<Ref<Device>>("device"),
           in.next<std::vector<std::int64_t>>("properties")});
     }, nullptr},
    {"createContext", 2, {-1, -1, -1, -1, -1, -1, -1, 0}, false,
     [](State& state, [[maybe_unused]] Arguments& in) {
       return calls::createContext(state, {
           in.next<NewId>("id"),
           in.next<std::vector<Ref<Device>>>("devices")});
     }, nullptr},
    {"createQueue", 4, {1, -1, -1, -1, -1, -1, -1, 0}, false,
     [](State& state, [[maybe_unused]] Arguments& in) {
       return calls::createQueue(state, {
           in.next<NewId>("id"),
           in.next<Ref<Context>>("context"),
           in.next<Ref<Device>>("device"),
           in.next<std::uint64_t>("properties")});
     }, nullptr},
    {"createBuffer", 4, {1, -1, -1, -1, -1, -1, -1, 0}, true,
     [](State& state, [[maybe_unused]] Arguments& in) {
       return calls::createBuffer(state, {
           in.next<NewId>("id"),
           in.next<Ref<Context>>("context"),
           in.next<std::uint64_t>("flags"),
           in.next<std::uint64_t>("size")});
     }, nullptr},
    {"createSubBuffer", 5, {-1, -1, -1, -1, 1, -1, -1, 0}, false,
     [](State& state, [[maybe_unused]] Arguments& in) {
       return calls::createSubBuffer(state, {
           in.next<NewId>("id"),
           in.next<Ref<Memory>>("buffer"),
           in.next<std::uint64_t>("flags"),
           in.next<std::uint64_t>("origin"),
           in.next<std::uint64_t>("size")});
     }, nullptr},
    {"createImage", 8, {1, -1, -1, -1, 7, -1, -1, 0}, true,
     [](State& state, [[maybe_unused]] Arguments& in) {
       return calls::createImage(state, {
           in.next<NewId>("id"),
           in.next<Ref<Context>>("context"),
           in.next<std::uint64_t>("flags"),
           in.next<std::uint32_t>("order"),
           in.next<std::uint32_t>("channelType"),
           in.next<std::uint32_t>("type"),
           in.next<opencl::Triple>("extent"),
           in.nullable<Ref<Memory>>("buffer")});
     }, nullptr},
    {"createSampler", 5, {1, -1, -1, -1, -1, -1, -1, 0}, false,
     [](State& state, [[maybe_unused]] Arguments& in) {
       return calls::createSampler(state, {
           in.next<NewId>("id"),
           in.next<Ref<Context>>("context"),
           in.next<bool>("normalized"),
           in.next<std::uint32_t>("addressing"),
           in.next<std::uint32_t>("filter")});
     }, nullptr},
    {"createProgram", 2, {1, -1, -1, -1, -1, -1, -1, 0}, false,
     [](State& state, [[maybe_unused]] Arguments& in) {
       return calls::createProgram(state, {
           in.next<NewId>("id"),
           in.next<Ref<Context>>("context")});
     }, nullptr},
    {"build", 3, {-1, -1, -1, -1, -1, -1, -1, -1}, false,
     [](State& state, [[maybe_unused]] Arguments& in) {
       return calls::build(state, {
           in.next<Ref<Program>>("program"),
           in.next<std::vector<Ref<Device>>>("devices"),
           in.next<std::string>("options")});
     }, nullptr},
    {"createProgramWithBinary", 3, {1, -1, -1, -1, -1, -1, -1, 0}, false,
     [](State& state, [[maybe_unused]] Arguments& in) {
       return calls::createProgramWithBinary(state, {
           in.next<NewId>("id"),
           in.next<Ref<Context>>("context"),
           in.next<std::vector<Ref<Device>>>("devices")});
     }, nullptr},
    {"getBinaries", 1, {-1, -1, -1, -1, -1, -1, -1, -1}, false,
     [](State& state, [[maybe_unused]] Arguments& in) {
       return calls::getBinaries(state, {
           in.next<Ref<Program>>("program")});
     }, nullptr},
    {"buildWithHeaders", 5, {-1, -1, -1, -1, -1, -1, -1, -1}, false,
     [](State& state, [[maybe_unused]] Arguments& in) {
       return calls::buildWithHeaders(state, {
           in.next<Ref<Program>>("program"),
           in.next<std::vector<Ref<Device>>>("devices"),
           in.next<std::string>("options"),
           in.next<std::vector<Ref<Program>>>("headers"),
           in.next<std::vector<std::string>>("headerNames")});
     }, nullptr},
    {"compile", 5, {-1, -1, -1, -1, -1, -1, -1, -1}, false,
     [](State& state, [[maybe_unused]] Arguments& in) {
       return calls::compile(state, {
           in.next<Ref<Program>>("program"),
           in.next<std::vector<Ref<Device>>>("devices"),
           in.next<std::string>("options"),
           in.next<std::vector<Ref<Program>>>("headers"),
           in.next<std::vector<std::string>>("headerNames")});
     }, nullptr},
    {"link", 5, {1, -1, -1, -1, -1, -1, -1, 0}, false,
     [](State& state, [[maybe_unused]] Arguments& in) {
       return calls::link(state, {
           in.next<NewId>("id"),
           in.next<Ref<Context>>("context"),
           in.next<std::vector<Ref<Device>>>("devices"),
           in.next<std::string>("options"),
           in.next<std::vector<Ref<Program>>>("programs")});
     }, nullptr},
    {"waitForBuild", 1, {-1, -1, -1, -1, -1, -1, -1, -1}, false,
     [](State& state, [[maybe_unused]] Arguments& in) {
       return calls::waitForBuild(state, {
           in.next<Ref<Program>>("program")});
     }, nullptr},
    {"createKernel", 3, {-1, -1, -1, -1, -1, -1, -1, 0}, false,
     [](State& state, [[maybe_unused]] Arguments& in) {
       return calls::createKernel(state, {
           in.next<NewId>("id"),
           in.next<Ref<Program>>("program"),
           in.next<std::string>("name")});
     }, nullptr},
    {"createKernels", 2, {-1, -1, -1, -1, -1, -1, -1, 0}, false,
     [](State& state, [[maybe_unused]] Arguments& in) {
       return calls::createKernels(state, {
           in.next<NewId>("firstId"),
           in.next<Ref<Program>>("program")});
     }, nullptr},
    {"cloneKernel", 2, {-1, -1, 1, -1, -1, -1, -1, 0}, false,
     [](State& state, [[maybe_unused]] Arguments& in) {
       return calls::cloneKernel(state, {
           in.next<NewId>("id"),
           in.next<Ref<Kernel>>("kernel")});
     }, nullptr},
    {"setValue", 3, {-1, -1, 0, 1, -1, -1, -1, -1}, false,
     [](State& state, [[maybe_unused]] Arguments& in) {
       return calls::setValue(state, {
           in.next<Ref<Kernel>>("kernel"),
           in.next<std::uint32_t>("index"),
           in.next<wire::Bytes>("value")});
     }, nullptr},
    {"setMemory", 3, {-1, -1, 0, 1, 2, -1, -1, -1}, false,
     [](State& state, [[maybe_unused]] Arguments& in) {
       return calls::setMemory(state, {
           in.next<Ref<Kernel>>("kernel"),
           in.next<std::uint32_t>("index"),
           in.nullable<Ref<Memory>>("value")});
     }, nullptr},
    {"setSampler", 3, {-1, -1, 0, 1, -1, -1, -1, -1}, false,
     [](State& state, [[maybe_unused]] Arguments& in) {
       return calls::setSampler(state, {
           in.next<Ref<Kernel>>("kernel"),
           in.next<std::uint32_t>("index"),
           in.next<Ref<Sampler>>("value")});
     }, nullptr},
    {"setLocal", 3, {-1, -1, 0, 1, -1, -1, -1, -1}, false,
     [](State& state, [[maybe_unused]] Arguments& in) {
       return calls::setLocal(state, {
           in.next<Ref<Kernel>>("kernel"),
           in.next<std::uint32_t>("index"),
           in.next<std::uint64_t>("size")});
     }, nullptr},
    {"checkRead", 9, {-1, 0, -1, -1, 1, -1, 8, -1}, false,
     [](State& state, [[maybe_unused]] Arguments& in) {
       return calls::checkRead(state, {
           in.next<Ref<Queue>>("queue"),
           in.next<Ref<Memory>>("mem"),
           in.next<std::uint64_t>("access"),
           in.next<std::uint32_t>("command"),
           in.next<opencl::Triple>("origin"),
           in.next<opencl::Triple>("region"),
           in.next<std::uint64_t>("rowPitch"),
           in.next<std::uint64_t>("slicePitch"),
           in.next<WaitList>("waitList")});
     }, nullptr},
    {"read", 11, {-1, 0, -1, -1, 1, -1, 9, 10}, false,
     nullptr, [](State& state, [[maybe_unused]] Arguments& in) {
       return planCommand(state, calls::read, {
           in.next<Ref<Queue>>("queue"),
           in.next<Ref<Memory>>("mem"),
           in.next<std::uint32_t>("command"),
           in.next<opencl::Triple>("origin"),
           in.next<opencl::Triple>("region"),
           in.next<std::uint64_t>("rowPitch"),
           in.next<std::uint64_t>("slicePitch"),
           in.next<std::uint64_t>("at"),
           in.next<std::uint64_t>("size"),
           in.nullable<WaitList>("waitList"),
           in.nullable<NewId>("event")});
     }},
    {"write", 12, {-1, 0, -1, -1, -1, 1, 10, 11}, false,
     nullptr, [](State& state, [[maybe_unused]] Arguments& in) {
       return planCommand(state, calls::write, {
           in.nullable<Ref<Queue>>("queue"),
           in.next<Ref<Memory>>("mem"),
           in.next<std::uint32_t>("command"),
           in.next<opencl::Triple>("origin"),
           in.next<opencl::Triple>("region"),
           in.next<std::uint64_t>("rowPitch"),
           in.next<std::uint64_t>("slicePitch"),
           in.next<std::uint64_t>("at"),
           in.next<wire::Bytes>("data"),
           in.next<bool>("blocking"),
           in.nullable<WaitList>("waitList"),
           in.nullable<NewId>("event")});
     }},
    {"writeFromBuffer", 10, {-1, 0, -1, -1, 7, 1, 8, 9}, false,
     nullptr, [](State& state, [[maybe_unused]] Arguments& in) {
       return planCommand(state, calls::writeFromBuffer, {
           in.next<Ref<Queue>>("queue"),
           in.next<Ref<Memory>>("mem"),
           in.next<std::uint32_t>("command"),
           in.next<opencl::Triple>("origin"),
           in.next<opencl::Triple>("region"),
           in.next<std::uint64_t>("rowPitch"),
           in.next<std::uint64_t>("slicePitch"),
           in.next<Ref<Memory>>("source"),
           in.nullable<WaitList>("waitList"),
           in.nullable<NewId>("event")});
     }},
    {"resendSlot", 2, {-1, -1, -1, -1, -1, -1, -1, -1}, false,
     [](State& state, [[maybe_unused]] Arguments& in) {
       return calls::resendSlot(state, {
           in.next<std::uint64_t>("at"),
           in.next<std::uint64_t>("size")});
     }, nullptr},
    {"dropStripes", 1, {-1, -1, -1, -1, -1, -1, -1, -1}, false,
     [](State& state, [[maybe_unused]] Arguments& in) {
       return calls::dropStripes(state, {
           in.next<std::uint64_t>("below")});
     }, nullptr},
    {"told", 1, {-1, -1, -1, -1, -1, -1, -1, -1}, false,
     [](State& state, [[maybe_unused]] Arguments& in) {
       return calls::told(state, {
           in.next<std::uint64_t>("cause")});
     }, nullptr},
    {"refuseArgument", 4, {-1, -1, 0, 1, -1, -1, -1, -1}, false,
     [](State& state, [[maybe_unused]] Arguments& in) {
       return calls::refuseArgument(state, {
           in.next<Ref<Kernel>>("kernel"),
           in.next<std::uint32_t>("index"),
           in.next<std::int32_t>("code"),
           in.next<std::string>("message")});
     }, nullptr},
    {"refuseCommand", 7, {-1, 0, 1, -1, -1, 2, 5, 6}, false,
     nullptr, [](State& state, [[maybe_unused]] Arguments& in) {
       return planCommand(state, calls::refuseCommand, {
           in.nullable<Ref<Queue>>("queue"),
           in.nullable<Ref<Kernel>>("kernel"),
           in.nullable<Ref<Memory>>("target"),
           in.next<std::int32_t>("code"),
           in.next<std::string>("message"),
           in.nullable<WaitList>("waitList"),
           in.nullable<NewId>("event")});
     }},
    {"createUserEvent", 2, {1, -1, -1, -1, -1, -1, -1, 0}, false,
     [](State& state, [[maybe_unused]] Arguments& in) {
       return calls::createUserEvent(state, {
           in.next<NewId>("id"),
           in.next<Ref<Context>>("context")});
     }, nullptr},
    {"waitForStatus", 2, {-1, -1, -1, -1, -1, -1, -1, -1}, false,
     [](State& state, [[maybe_unused]] Arguments& in) {
       return calls::waitForStatus(state, {
           in.next<Ref<Event>>("event"),
           in.next<std::int32_t>("status")});
     }, nullptr},
    {"getEventTimes", 1, {-1, -1, -1, -1, -1, -1, -1, -1}, false,
     [](State& state, [[maybe_unused]] Arguments& in) {
       return calls::getEventTimes(state, {
           in.next<Ref<Event>>("event")});
     }, nullptr},
    {"clGetPlatformInfo", 2, {-1, -1, -1, -1, -1, -1, -1, -1}, false,
     [](State& state, [[maybe_unused]] Arguments& in) {
       return calls::getPlatformInfo(state, {
           in.next<Ref<Platform>>("platform"),
           in.next<std::uint32_t>("name")});
     }, nullptr},
    {"clGetDeviceInfo", 2, {-1, -1, -1, -1, -1, -1, -1, -1}, false,
     [](State& state, [[maybe_unused]] Arguments& in) {
       return calls::getDeviceInfo(state, {
           in.next<Ref<Device>>("device"),
           in.next<std::uint32_t>("name")});
     }, nullptr},
    {"clGetDeviceAndHostTimer", 1, {-1, -1, -1, -1, -1, -1, -1, -1}, false,
     [](State& state, [[maybe_unused]] Arguments& in) {
       return calls::getDeviceAndHostTimer(state, {
           in.next<Ref<Device>>("device")});
     }, nullptr},
    {"clGetHostTimer", 1, {-1, -1, -1, -1, -1, -1, -1, -1}, false,
     [](State& state, [[maybe_unused]] Arguments& in) {
       return calls::getHostTimer(state, {
           in.next<Ref<Device>>("device")});
     }, nullptr},
    {"clFlush", 1, {-1, 0, -1, -1, -1, -1, -1, -1}, false,
     [](State& state, [[maybe_unused]] Arguments& in) {
       return calls::flush(state, {
           in.next<Ref<Queue>>("queue")});
     }, nullptr},
    {"clFinish", 1, {-1, 0, -1, -1, -1, -1, -1, -1}, false,
     [](State& state, [[maybe_unused]] Arguments& in) {
       return calls::finish(state, {
           in.next<Ref<Queue>>("queue")});
     }, nullptr},
    {"clGetSupportedImageFormats", 3, {0, -1, -1, -1, -1, -1, -1, -1}, false,
     [](State& state, [[maybe_unused]] Arguments& in) {
       return calls::getSupportedImageFormats(state, {
           in.next<Ref<Context>>("context"),
           in.next<std::uint64_t>("flags"),
           in.next<std::uint32_t>("type")});
     }, nullptr},
    {"clGetProgramInfo", 2, {-1, -1, -1, -1, -1, -1, -1, -1}, false,
     [](State& state, [[maybe_unused]] Arguments& in) {
       return calls::getProgramInfo(state, {
           in.next<Ref<Program>>("program"),
           in.next<std::uint32_t>("name")});
     }, nullptr},
    {"clGetProgramBuildInfo", 3, {-1, -1, -1, -1, -1, -1, -1, -1}, false,
     [](State& state, [[maybe_unused]] Arguments& in) {
       return calls::getProgramBuildInfo(state, {
           in.next<Ref<Program>>("program"),
           in.next<Ref<Device>>("device"),
           in.next<std::uint32_t>("name")});
     }, nullptr},
    {"clGetKernelInfo", 2, {-1, -1, 0, -1, -1, -1, -1, -1}, false,
     [](State& state, [[maybe_unused]] Arguments& in) {
       return calls::getKernelInfo(state, {
           in.next<Ref<Kernel>>("kernel"),
           in.next<std::uint32_t>("name")});
     }, nullptr},
    {"clGetKernelArgInfo", 3, {-1, -1, 0, -1, -1, -1, -1, -1}, false,
     [](State& state, [[maybe_unused]] Arguments& in) {
       return calls::getKernelArgInfo(state, {
           in.next<Ref<Kernel>>("kernel"),
           in.next<std::uint32_t>("index"),
           in.next<std::uint32_t>("name")});
     }, nullptr},
    {"clGetKernelWorkGroupInfo", 3, {-1, -1, 0, -1, -1, -1, -1, -1}, false,
     [](State& state, [[maybe_unused]] Arguments& in) {
       return calls::getKernelWorkGroupInfo(state, {
           in.next<Ref<Kernel>>("kernel"),
           in.nullable<Ref<Device>>("device"),
           in.next<std::uint32_t>("name")});
     }, nullptr},
    {"clGetKernelSubGroupInfo", 4, {-1, -1, 0, -1, -1, -1, -1, -1}, false,
     [](State& state, [[maybe_unused]] Arguments& in) {
       return calls::getKernelSubGroupInfo(state, {
           in.next<Ref<Kernel>>("kernel"),
           in.nullable<Ref<Device>>("device"),
           in.next<std::uint32_t>("name"),
           in.nullable<std::vector<std::uint64_t>>("input")});
     }, nullptr},
    {"clEnqueueNDRangeKernel", 8, {-1, 0, 1, -1, -1, -1, 6, 7}, false,
     nullptr, [](State& state, [[maybe_unused]] Arguments& in) {
       return planCommand(state, calls::enqueueNDRangeKernel, {
           in.next<Ref<Queue>>("queue"),
           in.next<Ref<Kernel>>("kernel"),
           in.next<std::uint32_t>("dimensions"),
           in.nullable<std::vector<std::uint64_t>>("offset"),
           in.next<std::vector<std::uint64_t>>("global"),
           in.nullable<std::vector<std::uint64_t>>("local"),
           in.nullable<WaitList>("waitList"),
           in.nullable<NewId>("event")});
     }},
    {"clEnqueueCopyBuffer", 8, {-1, 0, -1, -1, 1, 2, 6, 7}, false,
     nullptr, [](State& state, [[maybe_unused]] Arguments& in) {
       return planCommand(state, calls::enqueueCopyBuffer, {
           in.next<Ref<Queue>>("queue"),
           in.next<Ref<Memory>>("source"),
           in.next<Ref<Memory>>("target"),
           in.next<std::uint64_t>("sourceOffset"),
           in.next<std::uint64_t>("targetOffset"),
           in.next<std::uint64_t>("size"),
           in.nullable<WaitList>("waitList"),
           in.nullable<NewId>("event")});
     }},
    {"clEnqueueCopyBufferRect", 12, {-1, 0, -1, -1, 1, 2, 10, 11}, false,
     nullptr, [](State& state, [[maybe_unused]] Arguments& in) {
       return planCommand(state, calls::enqueueCopyBufferRect, {
           in.next<Ref<Queue>>("queue"),
           in.next<Ref<Memory>>("source"),
           in.next<Ref<Memory>>("target"),
           in.next<opencl::Triple>("sourceOrigin"),
           in.next<opencl::Triple>("targetOrigin"),
           in.next<opencl::Triple>("region"),
           in.next<std::uint64_t>("sourceRowPitch"),
           in.next<std::uint64_t>("sourceSlicePitch"),
           in.next<std::uint64_t>("targetRowPitch"),
           in.next<std::uint64_t>("targetSlicePitch"),
           in.nullable<WaitList>("waitList"),
           in.nullable<NewId>("event")});
     }},
    {"clEnqueueCopyImage", 8, {-1, 0, -1, -1, 1, 2, 6, 7}, false,
     nullptr, [](State& state, [[maybe_unused]] Arguments& in) {
       return planCommand(state, calls::enqueueCopyImage, {
           in.next<Ref<Queue>>("queue"),
           in.next<Ref<Memory>>("source"),
           in.next<Ref<Memory>>("target"),
           in.next<opencl::Triple>("sourceOrigin"),
           in.next<opencl::Triple>("targetOrigin"),
           in.next<opencl::Triple>("region"),
           in.nullable<WaitList>("waitList"),
           in.nullable<NewId>("event")});
     }},
    {"clEnqueueCopyImageToBuffer", 8, {-1, 0, -1, -1, 1, 2, 6, 7}, false,
     nullptr, [](State& state, [[maybe_unused]] Arguments& in) {
       return planCommand(state, calls::enqueueCopyImageToBuffer, {
           in.next<Ref<Queue>>("queue"),
           in.next<Ref<Memory>>("source"),
           in.next<Ref<Memory>>("target"),
           in.next<opencl::Triple>("sourceOrigin"),
           in.next<opencl::Triple>("region"),
           in.next<std::uint64_t>("targetOffset"),
           in.nullable<WaitList>("waitList"),
           in.nullable<NewId>("event")});
     }},
    {"clEnqueueCopyBufferToImage", 8, {-1, 0, -1, -1, 1, 2, 6, 7}, false,
     nullptr, [](State& state, [[maybe_unused]] Arguments& in) {
       return planCommand(state, calls::enqueueCopyBufferToImage, {
           in.next<Ref<Queue>>("queue"),
           in.next<Ref<Memory>>("source"),
           in.next<Ref<Memory>>("target"),
           in.next<std::uint64_t>("sourceOffset"),
           in.next<opencl::Triple>("targetOrigin"),
           in.next<opencl::Triple>("region"),
           in.nullable<WaitList>("waitList"),
           in.nullable<NewId>("event")});
     }},
    {"clEnqueueFillBuffer", 7, {-1, 0, -1, -1, -1, 1, 5, 6}, false,
     nullptr, [](State& state, [[maybe_unused]] Arguments& in) {
       return planCommand(state, calls::enqueueFillBuffer, {
           in.next<Ref<Queue>>("queue"),
           in.next<Ref<Memory>>("buffer"),
           in.next<wire::Bytes>("pattern"),
           in.next<std::uint64_t>("offset"),
           in.next<std::uint64_t>("size"),
           in.nullable<WaitList>("waitList"),
           in.nullable<NewId>("event")});
     }},
    {"clEnqueueFillImage", 7, {-1, 0, -1, -1, -1, 1, 5, 6}, false,
     nullptr, [](State& state, [[maybe_unused]] Arguments& in) {
       return planCommand(state, calls::enqueueFillImage, {
           in.next<Ref<Queue>>("queue"),
           in.next<Ref<Memory>>("image"),
           in.next<std::array<double, 4>>("color"),
           in.next<opencl::Triple>("origin"),
           in.next<opencl::Triple>("region"),
           in.nullable<WaitList>("waitList"),
           in.nullable<NewId>("event")});
     }},
    {"clEnqueueMigrateMemObjects", 5, {-1, 0, -1, -1, -1, -1, 3, 4}, false,
     nullptr, [](State& state, [[maybe_unused]] Arguments& in) {
       return planCommand(state, calls::enqueueMigrateMemObjects, {
           in.next<Ref<Queue>>("queue"),
           in.next<std::vector<Ref<Memory>>>("mems"),
           in.next<std::uint64_t>("flags"),
           in.nullable<WaitList>("waitList"),
           in.nullable<NewId>("event")});
     }},
    {"clSetUserEventStatus", 2, {-1, -1, -1, -1, -1, -1, -1, -1}, false,
     [](State& state, [[maybe_unused]] Arguments& in) {
       return calls::setUserEventStatus(state, {
           in.next<Ref<Event>>("event"),
           in.next<std::int32_t>("status")});
     }, nullptr},
    {"clWaitForEvents", 1, {-1, -1, -1, -1, -1, -1, -1, -1}, false,
     [](State& state, [[maybe_unused]] Arguments& in) {
       return calls::waitForEvents(state, {
           in.next<std::vector<Ref<Event>>>("events")});
     }, nullptr},
    {"clEnqueueMarkerWithWaitList", 3, {-1, 0, -1, -1, -1, -1, 1, 2}, false,
     nullptr, [](State& state, [[maybe_unused]] Arguments& in) {
       return planCommand(state, calls::enqueueMarkerWithWaitList, {
           in.next<Ref<Queue>>("queue"),
           in.nullable<WaitList>("waitList"),
           in.nullable<NewId>("event")});
     }},
    {"clEnqueueBarrierWithWaitList", 3, {-1, 0, -1, -1, -1, -1, 1, 2}, false,
     nullptr, [](State& state, [[maybe_unused]] Arguments& in) {
       return planCommand(state, calls::enqueueBarrierWithWaitList, {
           in.next<Ref<Queue>>("queue"),
           in.nullable<WaitList>("waitList"),
           in.nullable<NewId>("event")});
     }},
  };
  return rows;
}

std::span<const InfoRow> infoRows() {
  static constexpr InfoRow rows[] = {
    {"Platform", CL_PLATFORM_NUMERIC_VERSION, "CL_PLATFORM_NUMERIC_VERSION", InfoType::asUint},
    {"Platform", CL_PLATFORM_HOST_TIMER_RESOLUTION, "CL_PLATFORM_HOST_TIMER_RESOLUTION", InfoType::asUlong},
    {"Platform", CL_PLATFORM_PROFILE, "CL_PLATFORM_PROFILE", InfoType::asString},
    {"Platform", CL_PLATFORM_VERSION, "CL_PLATFORM_VERSION", InfoType::asString},
    {"Platform", CL_PLATFORM_NAME, "CL_PLATFORM_NAME", InfoType::asString},
    {"Platform", CL_PLATFORM_VENDOR, "CL_PLATFORM_VENDOR", InfoType::asString},
    {"Platform", CL_PLATFORM_EXTENSIONS, "CL_PLATFORM_EXTENSIONS", InfoType::asString},
    {"Platform", CL_PLATFORM_EXTENSIONS_WITH_VERSION, "CL_PLATFORM_EXTENSIONS_WITH_VERSION", InfoType::asVersions},
    {"Device", CL_DEVICE_VENDOR_ID, "CL_DEVICE_VENDOR_ID", InfoType::asUint},
    {"Device", CL_DEVICE_MAX_COMPUTE_UNITS, "CL_DEVICE_MAX_COMPUTE_UNITS", InfoType::asUint},
    {"Device", CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS, "CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS", InfoType::asUint},
    {"Device", CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR, "CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR", InfoType::asUint},
    {"Device", CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT, "CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT", InfoType::asUint},
    {"Device", CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT, "CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT", InfoType::asUint},
    {"Device", CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG, "CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG", InfoType::asUint},
    {"Device", CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT, "CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT", InfoType::asUint},
    {"Device", CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE, "CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE", InfoType::asUint},
    {"Device", CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF, "CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF", InfoType::asUint},
    {"Device", CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR, "CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR", InfoType::asUint},
    {"Device", CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT, "CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT", InfoType::asUint},
    {"Device", CL_DEVICE_NATIVE_VECTOR_WIDTH_INT, "CL_DEVICE_NATIVE_VECTOR_WIDTH_INT", InfoType::asUint},
    {"Device", CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG, "CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG", InfoType::asUint},
    {"Device", CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT, "CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT", InfoType::asUint},
    {"Device", CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE, "CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE", InfoType::asUint},
    {"Device", CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF, "CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF", InfoType::asUint},
    {"Device", CL_DEVICE_MAX_CLOCK_FREQUENCY, "CL_DEVICE_MAX_CLOCK_FREQUENCY", InfoType::asUint},
    {"Device", CL_DEVICE_ADDRESS_BITS, "CL_DEVICE_ADDRESS_BITS", InfoType::asUint},
    {"Device", CL_DEVICE_MAX_READ_IMAGE_ARGS, "CL_DEVICE_MAX_READ_IMAGE_ARGS", InfoType::asUint},
    {"Device", CL_DEVICE_MAX_WRITE_IMAGE_ARGS, "CL_DEVICE_MAX_WRITE_IMAGE_ARGS", InfoType::asUint},
    {"Device", CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS, "CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS", InfoType::asUint},
    {"Device", CL_DEVICE_MAX_SAMPLERS, "CL_DEVICE_MAX_SAMPLERS", InfoType::asUint},
    {"Device", CL_DEVICE_MEM_BASE_ADDR_ALIGN, "CL_DEVICE_MEM_BASE_ADDR_ALIGN", InfoType::asUint},
    {"Device", CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE, "CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE", InfoType::asUint},
    {"Device", CL_DEVICE_GLOBAL_MEM_CACHE_TYPE, "CL_DEVICE_GLOBAL_MEM_CACHE_TYPE", InfoType::asUint},
    {"Device", CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE, "CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE", InfoType::asUint},
    {"Device", CL_DEVICE_MAX_CONSTANT_ARGS, "CL_DEVICE_MAX_CONSTANT_ARGS", InfoType::asUint},
    {"Device", CL_DEVICE_LOCAL_MEM_TYPE, "CL_DEVICE_LOCAL_MEM_TYPE", InfoType::asUint},
    {"Device", CL_DEVICE_PARTITION_MAX_SUB_DEVICES, "CL_DEVICE_PARTITION_MAX_SUB_DEVICES", InfoType::asUint},
    {"Device", CL_DEVICE_REFERENCE_COUNT, "CL_DEVICE_REFERENCE_COUNT", InfoType::asUint},
    {"Device", CL_DEVICE_IMAGE_PITCH_ALIGNMENT, "CL_DEVICE_IMAGE_PITCH_ALIGNMENT", InfoType::asUint},
    {"Device", CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT, "CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT", InfoType::asUint},
    {"Device", CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE, "CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE", InfoType::asUint},
    {"Device", CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE, "CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE", InfoType::asUint},
    {"Device", CL_DEVICE_MAX_ON_DEVICE_QUEUES, "CL_DEVICE_MAX_ON_DEVICE_QUEUES", InfoType::asUint},
    {"Device", CL_DEVICE_MAX_ON_DEVICE_EVENTS, "CL_DEVICE_MAX_ON_DEVICE_EVENTS", InfoType::asUint},
    {"Device", CL_DEVICE_MAX_PIPE_ARGS, "CL_DEVICE_MAX_PIPE_ARGS", InfoType::asUint},
    {"Device", CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS, "CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS", InfoType::asUint},
    {"Device", CL_DEVICE_PIPE_MAX_PACKET_SIZE, "CL_DEVICE_PIPE_MAX_PACKET_SIZE", InfoType::asUint},
    {"Device", CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT, "CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT", InfoType::asUint},
    {"Device", CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT, "CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT", InfoType::asUint},
    {"Device", CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT, "CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT", InfoType::asUint},
    {"Device", CL_DEVICE_MAX_NUM_SUB_GROUPS, "CL_DEVICE_MAX_NUM_SUB_GROUPS", InfoType::asUint},
    {"Device", CL_DEVICE_NUMERIC_VERSION, "CL_DEVICE_NUMERIC_VERSION", InfoType::asUint},
    {"Device", CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV, "CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV", InfoType::asUint},
    {"Device", CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV, "CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV", InfoType::asUint},
    {"Device", CL_DEVICE_REGISTERS_PER_BLOCK_NV, "CL_DEVICE_REGISTERS_PER_BLOCK_NV", InfoType::asUint},
    {"Device", CL_DEVICE_WARP_SIZE_NV, "CL_DEVICE_WARP_SIZE_NV", InfoType::asUint},
    {"Device", CL_DEVICE_TYPE, "CL_DEVICE_TYPE", InfoType::asUlong},
    {"Device", CL_DEVICE_MAX_MEM_ALLOC_SIZE, "CL_DEVICE_MAX_MEM_ALLOC_SIZE", InfoType::asUlong},
    {"Device", CL_DEVICE_SINGLE_FP_CONFIG, "CL_DEVICE_SINGLE_FP_CONFIG", InfoType::asUlong},
    {"Device", CL_DEVICE_DOUBLE_FP_CONFIG, "CL_DEVICE_DOUBLE_FP_CONFIG", InfoType::asUlong},
    {"Device", CL_DEVICE_HALF_FP_CONFIG, "CL_DEVICE_HALF_FP_CONFIG", InfoType::asUlong},
    {"Device", CL_DEVICE_GLOBAL_MEM_CACHE_SIZE, "CL_DEVICE_GLOBAL_MEM_CACHE_SIZE", InfoType::asUlong},
    {"Device", CL_DEVICE_GLOBAL_MEM_SIZE, "CL_DEVICE_GLOBAL_MEM_SIZE", InfoType::asUlong},
    {"Device", CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, "CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE", InfoType::asUlong},
    {"Device", CL_DEVICE_LOCAL_MEM_SIZE, "CL_DEVICE_LOCAL_MEM_SIZE", InfoType::asUlong},
    {"Device", CL_DEVICE_EXECUTION_CAPABILITIES, "CL_DEVICE_EXECUTION_CAPABILITIES", InfoType::asUlong},
    {"Device", CL_DEVICE_QUEUE_PROPERTIES, "CL_DEVICE_QUEUE_PROPERTIES", InfoType::asUlong},
    {"Device", CL_DEVICE_PARTITION_AFFINITY_DOMAIN, "CL_DEVICE_PARTITION_AFFINITY_DOMAIN", InfoType::asUlong},
    {"Device", CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES, "CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES", InfoType::asUlong},
    {"Device", CL_DEVICE_SVM_CAPABILITIES, "CL_DEVICE_SVM_CAPABILITIES", InfoType::asUlong},
    {"Device", CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES, "CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES", InfoType::asUlong},
    {"Device", CL_DEVICE_ATOMIC_FENCE_CAPABILITIES, "CL_DEVICE_ATOMIC_FENCE_CAPABILITIES", InfoType::asUlong},
    {"Device", CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES, "CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES", InfoType::asUlong},
    {"Device", CL_DEVICE_MAX_WORK_GROUP_SIZE, "CL_DEVICE_MAX_WORK_GROUP_SIZE", InfoType::asSize},
    {"Device", CL_DEVICE_IMAGE2D_MAX_WIDTH, "CL_DEVICE_IMAGE2D_MAX_WIDTH", InfoType::asSize},
    {"Device", CL_DEVICE_IMAGE2D_MAX_HEIGHT, "CL_DEVICE_IMAGE2D_MAX_HEIGHT", InfoType::asSize},
    {"Device", CL_DEVICE_IMAGE3D_MAX_WIDTH, "CL_DEVICE_IMAGE3D_MAX_WIDTH", InfoType::asSize},
    {"Device", CL_DEVICE_IMAGE3D_MAX_HEIGHT, "CL_DEVICE_IMAGE3D_MAX_HEIGHT", InfoType::asSize},
    {"Device", CL_DEVICE_IMAGE3D_MAX_DEPTH, "CL_DEVICE_IMAGE3D_MAX_DEPTH", InfoType::asSize},
    {"Device", CL_DEVICE_MAX_PARAMETER_SIZE, "CL_DEVICE_MAX_PARAMETER_SIZE", InfoType::asSize},
    {"Device", CL_DEVICE_PROFILING_TIMER_RESOLUTION, "CL_DEVICE_PROFILING_TIMER_RESOLUTION", InfoType::asSize},
    {"Device", CL_DEVICE_IMAGE_MAX_BUFFER_SIZE, "CL_DEVICE_IMAGE_MAX_BUFFER_SIZE", InfoType::asSize},
    {"Device", CL_DEVICE_IMAGE_MAX_ARRAY_SIZE, "CL_DEVICE_IMAGE_MAX_ARRAY_SIZE", InfoType::asSize},
    {"Device", CL_DEVICE_PRINTF_BUFFER_SIZE, "CL_DEVICE_PRINTF_BUFFER_SIZE", InfoType::asSize},
    {"Device", CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE, "CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE", InfoType::asSize},
    {"Device", CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE, "CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE", InfoType::asSize},
    {"Device", CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, "CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE", InfoType::asSize},
    {"Device", CL_DEVICE_IMAGE_SUPPORT, "CL_DEVICE_IMAGE_SUPPORT", InfoType::asBool},
    {"Device", CL_DEVICE_ERROR_CORRECTION_SUPPORT, "CL_DEVICE_ERROR_CORRECTION_SUPPORT", InfoType::asBool},
    {"Device", CL_DEVICE_ENDIAN_LITTLE, "CL_DEVICE_ENDIAN_LITTLE", InfoType::asBool},
    {"Device", CL_DEVICE_AVAILABLE, "CL_DEVICE_AVAILABLE", InfoType::asBool},
    {"Device", CL_DEVICE_COMPILER_AVAILABLE, "CL_DEVICE_COMPILER_AVAILABLE", InfoType::asBool},
    {"Device", CL_DEVICE_HOST_UNIFIED_MEMORY, "CL_DEVICE_HOST_UNIFIED_MEMORY", InfoType::asBool},
    {"Device", CL_DEVICE_LINKER_AVAILABLE, "CL_DEVICE_LINKER_AVAILABLE", InfoType::asBool},
    {"Device", CL_DEVICE_PREFERRED_INTEROP_USER_SYNC, "CL_DEVICE_PREFERRED_INTEROP_USER_SYNC", InfoType::asBool},
    {"Device", CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS, "CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS", InfoType::asBool},
    {"Device", CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT, "CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT", InfoType::asBool},
    {"Device", CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT, "CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT", InfoType::asBool},
    {"Device", CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT, "CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT", InfoType::asBool},
    {"Device", CL_DEVICE_PIPE_SUPPORT, "CL_DEVICE_PIPE_SUPPORT", InfoType::asBool},
    {"Device", CL_DEVICE_GPU_OVERLAP_NV, "CL_DEVICE_GPU_OVERLAP_NV", InfoType::asBool},
    {"Device", CL_DEVICE_KERNEL_EXEC_TIMEOUT_NV, "CL_DEVICE_KERNEL_EXEC_TIMEOUT_NV", InfoType::asBool},
    {"Device", CL_DEVICE_INTEGRATED_MEMORY_NV, "CL_DEVICE_INTEGRATED_MEMORY_NV", InfoType::asBool},
    {"Device", CL_DEVICE_NAME, "CL_DEVICE_NAME", InfoType::asString},
    {"Device", CL_DEVICE_VENDOR, "CL_DEVICE_VENDOR", InfoType::asString},
    {"Device", CL_DRIVER_VERSION, "CL_DRIVER_VERSION", InfoType::asString},
    {"Device", CL_DEVICE_PROFILE, "CL_DEVICE_PROFILE", InfoType::asString},
    {"Device", CL_DEVICE_VERSION, "CL_DEVICE_VERSION", InfoType::asString},
    {"Device", CL_DEVICE_EXTENSIONS, "CL_DEVICE_EXTENSIONS", InfoType::asString},
    {"Device", CL_DEVICE_OPENCL_C_VERSION, "CL_DEVICE_OPENCL_C_VERSION", InfoType::asString},
    {"Device", CL_DEVICE_BUILT_IN_KERNELS, "CL_DEVICE_BUILT_IN_KERNELS", InfoType::asString},
    {"Device", CL_DEVICE_IL_VERSION, "CL_DEVICE_IL_VERSION", InfoType::asString},
    {"Device", CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED, "CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED", InfoType::asString},
    {"Device", CL_DEVICE_MAX_WORK_ITEM_SIZES, "CL_DEVICE_MAX_WORK_ITEM_SIZES", InfoType::asSizes},
    {"Device", CL_DEVICE_PARTITION_PROPERTIES, "CL_DEVICE_PARTITION_PROPERTIES", InfoType::asSizes},
    {"Device", CL_DEVICE_PARTITION_TYPE, "CL_DEVICE_PARTITION_TYPE", InfoType::asSizes},
    {"Device", CL_DEVICE_EXTENSIONS_WITH_VERSION, "CL_DEVICE_EXTENSIONS_WITH_VERSION", InfoType::asVersions},
    {"Device", CL_DEVICE_ILS_WITH_VERSION, "CL_DEVICE_ILS_WITH_VERSION", InfoType::asVersions},
    {"Device", CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION, "CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION", InfoType::asVersions},
    {"Device", CL_DEVICE_OPENCL_C_ALL_VERSIONS, "CL_DEVICE_OPENCL_C_ALL_VERSIONS", InfoType::asVersions},
    {"Device", CL_DEVICE_OPENCL_C_FEATURES, "CL_DEVICE_OPENCL_C_FEATURES", InfoType::asVersions},
    {"Program", CL_PROGRAM_REFERENCE_COUNT, "CL_PROGRAM_REFERENCE_COUNT", InfoType::asUint},
    {"Program", CL_PROGRAM_NUM_DEVICES, "CL_PROGRAM_NUM_DEVICES", InfoType::asUint},
    {"Program", CL_PROGRAM_NUM_KERNELS, "CL_PROGRAM_NUM_KERNELS", InfoType::asSize},
    {"Program", CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT, "CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT", InfoType::asBool},
    {"Program", CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT, "CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT", InfoType::asBool},
    {"Program", CL_PROGRAM_SOURCE, "CL_PROGRAM_SOURCE", InfoType::asString},
    {"Program", CL_PROGRAM_KERNEL_NAMES, "CL_PROGRAM_KERNEL_NAMES", InfoType::asString},
    {"Program", CL_PROGRAM_IL, "CL_PROGRAM_IL", InfoType::asString},
    {"Program", CL_PROGRAM_BINARY_SIZES, "CL_PROGRAM_BINARY_SIZES", InfoType::asSizes},
    {"Build", CL_PROGRAM_BINARY_TYPE, "CL_PROGRAM_BINARY_TYPE", InfoType::asUint},
    {"Build", CL_PROGRAM_BUILD_STATUS, "CL_PROGRAM_BUILD_STATUS", InfoType::asInt},
    {"Build", CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE, "CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE", InfoType::asSize},
    {"Build", CL_PROGRAM_BUILD_OPTIONS, "CL_PROGRAM_BUILD_OPTIONS", InfoType::asString},
    {"Build", CL_PROGRAM_BUILD_LOG, "CL_PROGRAM_BUILD_LOG", InfoType::asString},
    {"Kernel", CL_KERNEL_NUM_ARGS, "CL_KERNEL_NUM_ARGS", InfoType::asUint},
    {"Kernel", CL_KERNEL_REFERENCE_COUNT, "CL_KERNEL_REFERENCE_COUNT", InfoType::asUint},
    {"Kernel", CL_KERNEL_FUNCTION_NAME, "CL_KERNEL_FUNCTION_NAME", InfoType::asString},
    {"Kernel", CL_KERNEL_ATTRIBUTES, "CL_KERNEL_ATTRIBUTES", InfoType::asString},
    {"Argument", CL_KERNEL_ARG_ADDRESS_QUALIFIER, "CL_KERNEL_ARG_ADDRESS_QUALIFIER", InfoType::asUint},
    {"Argument", CL_KERNEL_ARG_ACCESS_QUALIFIER, "CL_KERNEL_ARG_ACCESS_QUALIFIER", InfoType::asUint},
    {"Argument", CL_KERNEL_ARG_TYPE_QUALIFIER, "CL_KERNEL_ARG_TYPE_QUALIFIER", InfoType::asUlong},
    {"Argument", CL_KERNEL_ARG_TYPE_NAME, "CL_KERNEL_ARG_TYPE_NAME", InfoType::asString},
    {"Argument", CL_KERNEL_ARG_NAME, "CL_KERNEL_ARG_NAME", InfoType::asString},
    {"WorkGroup", CL_KERNEL_LOCAL_MEM_SIZE, "CL_KERNEL_LOCAL_MEM_SIZE", InfoType::asUlong},
    {"WorkGroup", CL_KERNEL_PRIVATE_MEM_SIZE, "CL_KERNEL_PRIVATE_MEM_SIZE", InfoType::asUlong},
    {"WorkGroup", CL_KERNEL_WORK_GROUP_SIZE, "CL_KERNEL_WORK_GROUP_SIZE", InfoType::asSize},
    {"WorkGroup", CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, "CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE", InfoType::asSize},
    {"WorkGroup", CL_KERNEL_COMPILE_WORK_GROUP_SIZE, "CL_KERNEL_COMPILE_WORK_GROUP_SIZE", InfoType::asSizes},
    {"WorkGroup", CL_KERNEL_GLOBAL_WORK_SIZE, "CL_KERNEL_GLOBAL_WORK_SIZE", InfoType::asSizes},
    {"SubGroup", CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE, "CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE", InfoType::asSize},
    {"SubGroup", CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE, "CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE", InfoType::asSize},
    {"SubGroup", CL_KERNEL_MAX_NUM_SUB_GROUPS, "CL_KERNEL_MAX_NUM_SUB_GROUPS", InfoType::asSize},
    {"SubGroup", CL_KERNEL_COMPILE_NUM_SUB_GROUPS, "CL_KERNEL_COMPILE_NUM_SUB_GROUPS", InfoType::asSize},
    {"SubGroup", CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT, "CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT", InfoType::asSizes},
  };
  return rows;
}

}  // namespace pagecl::session
