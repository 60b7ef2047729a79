// Generated from protocol/ by `npx tsx protocol/generate.ts`. Do not edit.
// clang-format off
#include "session/generated/calls.hpp"
#include "session/decoding/tables.hpp"

namespace pagecl::session {

std::span<const CallRow> callRows() {
  static constexpr CallRow rows[] = {
    {"configure", 2, {-1, -1, -1, -1, -1, -1, -1, -1}, false,
     []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return calls::configure(state, calls::Configure{
           in.next<bool>("meter"),
           in.next<std::int32_t>("device")});
     }, nullptr},
    {"describe", 0, {-1, -1, -1, -1, -1, -1, -1, -1}, false,
     []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return calls::describe(state, calls::Describe{});
     }, nullptr},
    {"readMeter", 0, {-1, -1, -1, -1, -1, -1, -1, -1}, false,
     []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return calls::readMeter(state, calls::ReadMeter{});
     }, nullptr},
    {"startMeter", 1, {-1, 0, -1, -1, -1, -1, -1, -1}, false,
     []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return calls::startMeter(state, calls::StartMeter{
           in.next<Ref<Queue>>("queue")});
     }, nullptr},
    {"stopMeter", 1, {-1, 0, -1, -1, -1, -1, -1, -1}, false,
     []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return calls::stopMeter(state, calls::StopMeter{
           in.next<Ref<Queue>>("queue")});
     }, nullptr},
    {"release", 1, {-1, -1, -1, -1, -1, -1, -1, -1}, false,
     []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return calls::release(state, calls::Release{
           in.next<std::uint64_t>("id")});
     }, nullptr},
    {"stage", 1, {-1, -1, -1, -1, -1, -1, -1, -1}, false,
     []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return calls::stage(state, calls::Stage{
           in.next<wire::Bytes>("text")});
     }, nullptr},
    {"createSubDevices", 3, {-1, -1, -1, -1, -1, -1, -1, 0}, false,
     []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return calls::createSubDevices(state.objects, calls::CreateSubDevices{
           in.next<NewId>("firstId"),
           in.next<Ref<Device>>("device"),
           in.next<std::vector<std::int64_t>>("properties")});
     }, nullptr},
    {"createContext", 2, {-1, -1, -1, -1, -1, -1, -1, 0}, false,
     []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return calls::createContext(state, calls::CreateContext{
           in.next<NewId>("id"),
           in.next<std::vector<Ref<Device>>>("devices")});
     }, nullptr},
    {"createQueue", 4, {1, -1, -1, -1, -1, -1, -1, 0}, false,
     []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return calls::createQueue(state, calls::CreateQueue{
           in.next<NewId>("id"),
           in.next<Ref<Context>>("context"),
           in.next<Ref<Device>>("device"),
           in.next<std::uint64_t>("properties")});
     }, nullptr},
    {"createBuffer", 4, {1, -1, -1, -1, -1, -1, -1, 0}, true,
     []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return calls::createBuffer(state, calls::CreateBuffer{
           in.next<NewId>("id"),
           in.next<Ref<Context>>("context"),
           in.next<std::uint64_t>("flags"),
           in.next<std::uint64_t>("size")});
     }, nullptr},
    {"createSubBuffer", 5, {-1, -1, -1, -1, 1, -1, -1, 0}, false,
     []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return calls::createSubBuffer(state.objects, calls::CreateSubBuffer{
           in.next<NewId>("id"),
           in.next<Ref<Memory>>("buffer"),
           in.next<std::uint64_t>("flags"),
           in.next<std::uint64_t>("origin"),
           in.next<std::uint64_t>("size")});
     }, nullptr},
    {"createImage", 8, {1, -1, -1, -1, 7, -1, -1, 0}, true,
     []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return calls::createImage(state, calls::CreateImage{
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
     []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return calls::createSampler(state.objects, calls::CreateSampler{
           in.next<NewId>("id"),
           in.next<Ref<Context>>("context"),
           in.next<bool>("normalized"),
           in.next<std::uint32_t>("addressing"),
           in.next<std::uint32_t>("filter")});
     }, nullptr},
    {"createProgram", 2, {1, -1, -1, -1, -1, -1, -1, 0}, false,
     []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return calls::createProgram(state, calls::CreateProgram{
           in.next<NewId>("id"),
           in.next<Ref<Context>>("context")});
     }, nullptr},
    {"build", 3, {-1, -1, -1, -1, -1, -1, -1, -1}, false,
     []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return calls::build(state, calls::Build{
           in.next<Ref<Program>>("program"),
           in.next<std::vector<Ref<Device>>>("devices"),
           in.next<std::string>("options")});
     }, nullptr},
    {"createProgramWithBinary", 3, {1, -1, -1, -1, -1, -1, -1, 0}, false,
     []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return calls::createProgramWithBinary(state, calls::CreateProgramWithBinary{
           in.next<NewId>("id"),
           in.next<Ref<Context>>("context"),
           in.next<std::vector<Ref<Device>>>("devices")});
     }, nullptr},
    {"getBinaries", 1, {-1, -1, -1, -1, -1, -1, -1, -1}, false,
     []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return calls::getBinaries(calls::GetBinaries{
           in.next<Ref<Program>>("program")});
     }, nullptr},
    {"buildWithHeaders", 5, {-1, -1, -1, -1, -1, -1, -1, -1}, false,
     []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return calls::buildWithHeaders(state, calls::BuildWithHeaders{
           in.next<Ref<Program>>("program"),
           in.next<std::vector<Ref<Device>>>("devices"),
           in.next<std::string>("options"),
           in.next<std::vector<Ref<Program>>>("headers"),
           in.next<std::vector<std::string>>("headerNames")});
     }, nullptr},
    {"compile", 5, {-1, -1, -1, -1, -1, -1, -1, -1}, false,
     []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return calls::compile(state, calls::Compile{
           in.next<Ref<Program>>("program"),
           in.next<std::vector<Ref<Device>>>("devices"),
           in.next<std::string>("options"),
           in.next<std::vector<Ref<Program>>>("headers"),
           in.next<std::vector<std::string>>("headerNames")});
     }, nullptr},
    {"link", 5, {1, -1, -1, -1, -1, -1, -1, 0}, false,
     []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return calls::link(state, calls::Link{
           in.next<NewId>("id"),
           in.next<Ref<Context>>("context"),
           in.next<std::vector<Ref<Device>>>("devices"),
           in.next<std::string>("options"),
           in.next<std::vector<Ref<Program>>>("programs")});
     }, nullptr},
    {"waitForBuild", 1, {-1, -1, -1, -1, -1, -1, -1, -1}, false,
     []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return calls::waitForBuild(calls::WaitForBuild{
           in.next<Ref<Program>>("program")});
     }, nullptr},
    {"describeStruct", 2, {-1, -1, -1, -1, -1, -1, -1, -1}, false,
     []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return calls::describeStruct(state, calls::DescribeStruct{
           in.next<Ref<Program>>("program"),
           in.next<std::string>("name")});
     }, nullptr},
    {"createKernel", 3, {-1, -1, -1, -1, -1, -1, -1, 0}, false,
     []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return calls::createKernel(state.objects, calls::CreateKernel{
           in.next<NewId>("id"),
           in.next<Ref<Program>>("program"),
           in.next<std::string>("name")});
     }, nullptr},
    {"createKernels", 2, {-1, -1, -1, -1, -1, -1, -1, 0}, false,
     []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return calls::createKernels(state.objects, calls::CreateKernels{
           in.next<NewId>("firstId"),
           in.next<Ref<Program>>("program")});
     }, nullptr},
    {"cloneKernel", 2, {-1, -1, 1, -1, -1, -1, -1, 0}, false,
     []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return calls::cloneKernel(state.objects, calls::CloneKernel{
           in.next<NewId>("id"),
           in.next<Ref<Kernel>>("kernel")});
     }, nullptr},
    {"setValue", 3, {-1, -1, 0, 1, -1, -1, -1, -1}, false,
     []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return calls::setValue(calls::SetValue{
           in.next<Ref<Kernel>>("kernel"),
           in.next<std::uint32_t>("index"),
           in.next<wire::Bytes>("value")});
     }, nullptr},
    {"setMemory", 3, {-1, -1, 0, 1, 2, -1, -1, -1}, false,
     []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return calls::setMemory(calls::SetMemory{
           in.next<Ref<Kernel>>("kernel"),
           in.next<std::uint32_t>("index"),
           in.nullable<Ref<Memory>>("value")});
     }, nullptr},
    {"setSampler", 3, {-1, -1, 0, 1, -1, -1, -1, -1}, false,
     []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return calls::setSampler(calls::SetSampler{
           in.next<Ref<Kernel>>("kernel"),
           in.next<std::uint32_t>("index"),
           in.next<Ref<Sampler>>("value")});
     }, nullptr},
    {"setLocal", 3, {-1, -1, 0, 1, -1, -1, -1, -1}, false,
     []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return calls::setLocal(calls::SetLocal{
           in.next<Ref<Kernel>>("kernel"),
           in.next<std::uint32_t>("index"),
           in.next<std::uint64_t>("size")});
     }, nullptr},
    {"checkRead", 9, {-1, 0, -1, -1, 1, -1, 8, -1}, false,
     []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return calls::checkRead(calls::CheckRead{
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
     nullptr, []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return planCommand(state, [&](const calls::Read& call) { return calls::read(state, call); }, calls::Read{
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
     nullptr, []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return planCommand(state, [&](const calls::Write& call) { return calls::write(state, call); }, calls::Write{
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
    {"draw", 6, {-1, 0, -1, -1, 1, -1, 4, 5}, false,
     nullptr, []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return planCommand(state, [&](const calls::Draw& call) { return calls::draw(state, call); }, calls::Draw{
           in.next<Ref<Queue>>("queue"),
           in.next<Ref<Memory>>("mem"),
           in.next<std::uint64_t>("offset"),
           in.next<std::string>("picture"),
           in.nullable<WaitList>("waitList"),
           in.nullable<NewId>("event")});
     }},
    {"writeFromBuffer", 10, {-1, 0, -1, -1, 7, 1, 8, 9}, false,
     nullptr, []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return planCommand(state, [&](const calls::WriteFromBuffer& call) { return calls::writeFromBuffer(call); }, calls::WriteFromBuffer{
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
     []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return calls::resendSlot(state, calls::ResendSlot{
           in.next<std::uint64_t>("at"),
           in.next<std::uint64_t>("size")});
     }, nullptr},
    {"dropStripes", 1, {-1, -1, -1, -1, -1, -1, -1, -1}, false,
     []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return calls::dropStripes(state, calls::DropStripes{
           in.next<std::uint64_t>("below")});
     }, nullptr},
    {"told", 1, {-1, -1, -1, -1, -1, -1, -1, -1}, false,
     []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return calls::told(state, calls::Told{
           in.next<std::uint64_t>("cause")});
     }, nullptr},
    {"refuseArgument", 4, {-1, -1, 0, 1, -1, -1, -1, -1}, false,
     []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return calls::refuseArgument(calls::RefuseArgument{
           in.next<Ref<Kernel>>("kernel"),
           in.next<std::uint32_t>("index"),
           in.next<std::int32_t>("code"),
           in.next<std::string>("message")});
     }, nullptr},
    {"refuseCommand", 7, {-1, 0, 1, -1, -1, 2, 5, 6}, false,
     nullptr, []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return planCommand(state, [&](const calls::RefuseCommand& call) { return calls::refuseCommand(call); }, calls::RefuseCommand{
           in.nullable<Ref<Queue>>("queue"),
           in.nullable<Ref<Kernel>>("kernel"),
           in.nullable<Ref<Memory>>("target"),
           in.next<std::int32_t>("code"),
           in.next<std::string>("message"),
           in.nullable<WaitList>("waitList"),
           in.nullable<NewId>("event")});
     }},
    {"createUserEvent", 2, {1, -1, -1, -1, -1, -1, -1, 0}, false,
     []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return calls::createUserEvent(state, calls::CreateUserEvent{
           in.next<NewId>("id"),
           in.next<Ref<Context>>("context")});
     }, nullptr},
    {"waitForStatus", 2, {-1, -1, -1, -1, -1, -1, -1, -1}, false,
     []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return calls::waitForStatus(state, calls::WaitForStatus{
           in.next<Ref<Event>>("event"),
           in.next<std::int32_t>("status")});
     }, nullptr},
    {"getEventTimes", 1, {-1, -1, -1, -1, -1, -1, -1, -1}, false,
     []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return calls::getEventTimes(calls::GetEventTimes{
           in.next<Ref<Event>>("event")});
     }, nullptr},
    {"clGetPlatformInfo", 2, {-1, -1, -1, -1, -1, -1, -1, -1}, false,
     []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return calls::getPlatformInfo(calls::GetPlatformInfo{
           in.next<Ref<Platform>>("platform"),
           in.next<std::uint32_t>("name")});
     }, nullptr},
    {"clGetDeviceInfo", 2, {-1, -1, -1, -1, -1, -1, -1, -1}, false,
     []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return calls::getDeviceInfo(calls::GetDeviceInfo{
           in.next<Ref<Device>>("device"),
           in.next<std::uint32_t>("name")});
     }, nullptr},
    {"clGetDeviceAndHostTimer", 1, {-1, -1, -1, -1, -1, -1, -1, -1}, false,
     []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return calls::getDeviceAndHostTimer(calls::GetDeviceAndHostTimer{
           in.next<Ref<Device>>("device")});
     }, nullptr},
    {"clGetHostTimer", 1, {-1, -1, -1, -1, -1, -1, -1, -1}, false,
     []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return calls::getHostTimer(calls::GetHostTimer{
           in.next<Ref<Device>>("device")});
     }, nullptr},
    {"clFlush", 1, {-1, 0, -1, -1, -1, -1, -1, -1}, false,
     []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return calls::flush(calls::Flush{
           in.next<Ref<Queue>>("queue")});
     }, nullptr},
    {"clFinish", 1, {-1, 0, -1, -1, -1, -1, -1, -1}, false,
     []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return calls::finish(state, calls::Finish{
           in.next<Ref<Queue>>("queue")});
     }, nullptr},
    {"clGetSupportedImageFormats", 3, {0, -1, -1, -1, -1, -1, -1, -1}, false,
     []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return calls::getSupportedImageFormats(calls::GetSupportedImageFormats{
           in.next<Ref<Context>>("context"),
           in.next<std::uint64_t>("flags"),
           in.next<std::uint32_t>("type")});
     }, nullptr},
    {"clGetProgramInfo", 2, {-1, -1, -1, -1, -1, -1, -1, -1}, false,
     []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return calls::getProgramInfo(calls::GetProgramInfo{
           in.next<Ref<Program>>("program"),
           in.next<std::uint32_t>("name")});
     }, nullptr},
    {"clGetProgramBuildInfo", 3, {-1, -1, -1, -1, -1, -1, -1, -1}, false,
     []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return calls::getProgramBuildInfo(calls::GetProgramBuildInfo{
           in.next<Ref<Program>>("program"),
           in.next<Ref<Device>>("device"),
           in.next<std::uint32_t>("name")});
     }, nullptr},
    {"clGetKernelInfo", 2, {-1, -1, 0, -1, -1, -1, -1, -1}, false,
     []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return calls::getKernelInfo(calls::GetKernelInfo{
           in.next<Ref<Kernel>>("kernel"),
           in.next<std::uint32_t>("name")});
     }, nullptr},
    {"clGetKernelArgInfo", 3, {-1, -1, 0, -1, -1, -1, -1, -1}, false,
     []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return calls::getKernelArgInfo(calls::GetKernelArgInfo{
           in.next<Ref<Kernel>>("kernel"),
           in.next<std::uint32_t>("index"),
           in.next<std::uint32_t>("name")});
     }, nullptr},
    {"clGetKernelWorkGroupInfo", 3, {-1, -1, 0, -1, -1, -1, -1, -1}, false,
     []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return calls::getKernelWorkGroupInfo(calls::GetKernelWorkGroupInfo{
           in.next<Ref<Kernel>>("kernel"),
           in.nullable<Ref<Device>>("device"),
           in.next<std::uint32_t>("name")});
     }, nullptr},
    {"clGetKernelSubGroupInfo", 4, {-1, -1, 0, -1, -1, -1, -1, -1}, false,
     []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return calls::getKernelSubGroupInfo(calls::GetKernelSubGroupInfo{
           in.next<Ref<Kernel>>("kernel"),
           in.nullable<Ref<Device>>("device"),
           in.next<std::uint32_t>("name"),
           in.nullable<std::vector<std::size_t>>("input")});
     }, nullptr},
    {"clEnqueueNDRangeKernel", 8, {-1, 0, 1, -1, -1, -1, 6, 7}, false,
     nullptr, []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return planCommand(state, [&](const calls::EnqueueNDRangeKernel& call) { return calls::enqueueNDRangeKernel(call); }, calls::EnqueueNDRangeKernel{
           in.next<Ref<Queue>>("queue"),
           in.next<Ref<Kernel>>("kernel"),
           in.next<std::uint32_t>("dimensions"),
           in.nullable<std::vector<std::size_t>>("offset"),
           in.next<std::vector<std::size_t>>("global"),
           in.nullable<std::vector<std::size_t>>("local"),
           in.nullable<WaitList>("waitList"),
           in.nullable<NewId>("event")});
     }},
    {"clEnqueueCopyBuffer", 8, {-1, 0, -1, -1, 1, 2, 6, 7}, false,
     nullptr, []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return planCommand(state, [&](const calls::EnqueueCopyBuffer& call) { return calls::enqueueCopyBuffer(call); }, calls::EnqueueCopyBuffer{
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
     nullptr, []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return planCommand(state, [&](const calls::EnqueueCopyBufferRect& call) { return calls::enqueueCopyBufferRect(call); }, calls::EnqueueCopyBufferRect{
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
     nullptr, []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return planCommand(state, [&](const calls::EnqueueCopyImage& call) { return calls::enqueueCopyImage(call); }, calls::EnqueueCopyImage{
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
     nullptr, []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return planCommand(state, [&](const calls::EnqueueCopyImageToBuffer& call) { return calls::enqueueCopyImageToBuffer(call); }, calls::EnqueueCopyImageToBuffer{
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
     nullptr, []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return planCommand(state, [&](const calls::EnqueueCopyBufferToImage& call) { return calls::enqueueCopyBufferToImage(call); }, calls::EnqueueCopyBufferToImage{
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
     nullptr, []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return planCommand(state, [&](const calls::EnqueueFillBuffer& call) { return calls::enqueueFillBuffer(call); }, calls::EnqueueFillBuffer{
           in.next<Ref<Queue>>("queue"),
           in.next<Ref<Memory>>("buffer"),
           in.next<wire::Bytes>("pattern"),
           in.next<std::uint64_t>("offset"),
           in.next<std::uint64_t>("size"),
           in.nullable<WaitList>("waitList"),
           in.nullable<NewId>("event")});
     }},
    {"clEnqueueFillImage", 7, {-1, 0, -1, -1, -1, 1, 5, 6}, false,
     nullptr, []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return planCommand(state, [&](const calls::EnqueueFillImage& call) { return calls::enqueueFillImage(call); }, calls::EnqueueFillImage{
           in.next<Ref<Queue>>("queue"),
           in.next<Ref<Memory>>("image"),
           in.next<std::array<double, 4>>("color"),
           in.next<opencl::Triple>("origin"),
           in.next<opencl::Triple>("region"),
           in.nullable<WaitList>("waitList"),
           in.nullable<NewId>("event")});
     }},
    {"clEnqueueMigrateMemObjects", 5, {-1, 0, -1, -1, -1, -1, 3, 4}, false,
     nullptr, []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return planCommand(state, [&](const calls::EnqueueMigrateMemObjects& call) { return calls::enqueueMigrateMemObjects(call); }, calls::EnqueueMigrateMemObjects{
           in.next<Ref<Queue>>("queue"),
           in.next<std::vector<Ref<Memory>>>("mems"),
           in.next<std::uint64_t>("flags"),
           in.nullable<WaitList>("waitList"),
           in.nullable<NewId>("event")});
     }},
    {"clSetUserEventStatus", 2, {-1, -1, -1, -1, -1, -1, -1, -1}, false,
     []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return calls::setUserEventStatus(state, calls::SetUserEventStatus{
           in.next<Ref<Event>>("event"),
           in.next<std::int32_t>("status")});
     }, nullptr},
    {"clWaitForEvents", 1, {-1, -1, -1, -1, -1, -1, -1, -1}, false,
     []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return calls::waitForEvents(state, calls::WaitForEvents{
           in.next<std::vector<Ref<Event>>>("events")});
     }, nullptr},
    {"clEnqueueMarkerWithWaitList", 3, {-1, 0, -1, -1, -1, -1, 1, 2}, false,
     nullptr, []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return planCommand(state, [&](const calls::EnqueueMarkerWithWaitList& call) { return calls::enqueueMarkerWithWaitList(call); }, calls::EnqueueMarkerWithWaitList{
           in.next<Ref<Queue>>("queue"),
           in.nullable<WaitList>("waitList"),
           in.nullable<NewId>("event")});
     }},
    {"clEnqueueBarrierWithWaitList", 3, {-1, 0, -1, -1, -1, -1, 1, 2}, false,
     nullptr, []([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return planCommand(state, [&](const calls::EnqueueBarrierWithWaitList& call) { return calls::enqueueBarrierWithWaitList(call); }, calls::EnqueueBarrierWithWaitList{
           in.next<Ref<Queue>>("queue"),
           in.nullable<WaitList>("waitList"),
           in.nullable<NewId>("event")});
     }},
  };
  return rows;
}

std::span<const InfoRow> infoRows() {
  static constexpr InfoRow rows[] = {
    {"Platform", 2310, "CL_PLATFORM_NUMERIC_VERSION", InfoType::asUint},
    {"Platform", 2309, "CL_PLATFORM_HOST_TIMER_RESOLUTION", InfoType::asUlong},
    {"Platform", 2304, "CL_PLATFORM_PROFILE", InfoType::asString},
    {"Platform", 2305, "CL_PLATFORM_VERSION", InfoType::asString},
    {"Platform", 2306, "CL_PLATFORM_NAME", InfoType::asString},
    {"Platform", 2307, "CL_PLATFORM_VENDOR", InfoType::asString},
    {"Platform", 2308, "CL_PLATFORM_EXTENSIONS", InfoType::asString},
    {"Platform", 2311, "CL_PLATFORM_EXTENSIONS_WITH_VERSION", InfoType::asVersions},
    {"Device", 4097, "CL_DEVICE_VENDOR_ID", InfoType::asUint},
    {"Device", 4098, "CL_DEVICE_MAX_COMPUTE_UNITS", InfoType::asUint},
    {"Device", 4099, "CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS", InfoType::asUint},
    {"Device", 4102, "CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR", InfoType::asUint},
    {"Device", 4103, "CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT", InfoType::asUint},
    {"Device", 4104, "CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT", InfoType::asUint},
    {"Device", 4105, "CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG", InfoType::asUint},
    {"Device", 4106, "CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT", InfoType::asUint},
    {"Device", 4107, "CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE", InfoType::asUint},
    {"Device", 4148, "CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF", InfoType::asUint},
    {"Device", 4150, "CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR", InfoType::asUint},
    {"Device", 4151, "CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT", InfoType::asUint},
    {"Device", 4152, "CL_DEVICE_NATIVE_VECTOR_WIDTH_INT", InfoType::asUint},
    {"Device", 4153, "CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG", InfoType::asUint},
    {"Device", 4154, "CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT", InfoType::asUint},
    {"Device", 4155, "CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE", InfoType::asUint},
    {"Device", 4156, "CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF", InfoType::asUint},
    {"Device", 4108, "CL_DEVICE_MAX_CLOCK_FREQUENCY", InfoType::asUint},
    {"Device", 4109, "CL_DEVICE_ADDRESS_BITS", InfoType::asUint},
    {"Device", 4110, "CL_DEVICE_MAX_READ_IMAGE_ARGS", InfoType::asUint},
    {"Device", 4111, "CL_DEVICE_MAX_WRITE_IMAGE_ARGS", InfoType::asUint},
    {"Device", 4172, "CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS", InfoType::asUint},
    {"Device", 4120, "CL_DEVICE_MAX_SAMPLERS", InfoType::asUint},
    {"Device", 4121, "CL_DEVICE_MEM_BASE_ADDR_ALIGN", InfoType::asUint},
    {"Device", 4122, "CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE", InfoType::asUint},
    {"Device", 4124, "CL_DEVICE_GLOBAL_MEM_CACHE_TYPE", InfoType::asUint},
    {"Device", 4125, "CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE", InfoType::asUint},
    {"Device", 4129, "CL_DEVICE_MAX_CONSTANT_ARGS", InfoType::asUint},
    {"Device", 4130, "CL_DEVICE_LOCAL_MEM_TYPE", InfoType::asUint},
    {"Device", 4163, "CL_DEVICE_PARTITION_MAX_SUB_DEVICES", InfoType::asUint},
    {"Device", 4167, "CL_DEVICE_REFERENCE_COUNT", InfoType::asUint},
    {"Device", 4170, "CL_DEVICE_IMAGE_PITCH_ALIGNMENT", InfoType::asUint},
    {"Device", 4171, "CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT", InfoType::asUint},
    {"Device", 4175, "CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE", InfoType::asUint},
    {"Device", 4176, "CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE", InfoType::asUint},
    {"Device", 4177, "CL_DEVICE_MAX_ON_DEVICE_QUEUES", InfoType::asUint},
    {"Device", 4178, "CL_DEVICE_MAX_ON_DEVICE_EVENTS", InfoType::asUint},
    {"Device", 4181, "CL_DEVICE_MAX_PIPE_ARGS", InfoType::asUint},
    {"Device", 4182, "CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS", InfoType::asUint},
    {"Device", 4183, "CL_DEVICE_PIPE_MAX_PACKET_SIZE", InfoType::asUint},
    {"Device", 4184, "CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT", InfoType::asUint},
    {"Device", 4185, "CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT", InfoType::asUint},
    {"Device", 4186, "CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT", InfoType::asUint},
    {"Device", 4188, "CL_DEVICE_MAX_NUM_SUB_GROUPS", InfoType::asUint},
    {"Device", 4190, "CL_DEVICE_NUMERIC_VERSION", InfoType::asUint},
    {"Device", 16384, "CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV", InfoType::asUint},
    {"Device", 16385, "CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV", InfoType::asUint},
    {"Device", 16386, "CL_DEVICE_REGISTERS_PER_BLOCK_NV", InfoType::asUint},
    {"Device", 16387, "CL_DEVICE_WARP_SIZE_NV", InfoType::asUint},
    {"Device", 4096, "CL_DEVICE_TYPE", InfoType::asUlong},
    {"Device", 4112, "CL_DEVICE_MAX_MEM_ALLOC_SIZE", InfoType::asUlong},
    {"Device", 4123, "CL_DEVICE_SINGLE_FP_CONFIG", InfoType::asUlong},
    {"Device", 4146, "CL_DEVICE_DOUBLE_FP_CONFIG", InfoType::asUlong},
    {"Device", 4147, "CL_DEVICE_HALF_FP_CONFIG", InfoType::asUlong},
    {"Device", 4126, "CL_DEVICE_GLOBAL_MEM_CACHE_SIZE", InfoType::asUlong},
    {"Device", 4127, "CL_DEVICE_GLOBAL_MEM_SIZE", InfoType::asUlong},
    {"Device", 4128, "CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE", InfoType::asUlong},
    {"Device", 4131, "CL_DEVICE_LOCAL_MEM_SIZE", InfoType::asUlong},
    {"Device", 4137, "CL_DEVICE_EXECUTION_CAPABILITIES", InfoType::asUlong},
    {"Device", 4138, "CL_DEVICE_QUEUE_PROPERTIES", InfoType::asUlong},
    {"Device", 4165, "CL_DEVICE_PARTITION_AFFINITY_DOMAIN", InfoType::asUlong},
    {"Device", 4174, "CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES", InfoType::asUlong},
    {"Device", 4179, "CL_DEVICE_SVM_CAPABILITIES", InfoType::asUlong},
    {"Device", 4195, "CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES", InfoType::asUlong},
    {"Device", 4196, "CL_DEVICE_ATOMIC_FENCE_CAPABILITIES", InfoType::asUlong},
    {"Device", 4208, "CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES", InfoType::asUlong},
    {"Device", 16945, "CL_DEVICE_SINGLE_FP_ATOMIC_CAPABILITIES_EXT", InfoType::asUlong},
    {"Device", 16946, "CL_DEVICE_DOUBLE_FP_ATOMIC_CAPABILITIES_EXT", InfoType::asUlong},
    {"Device", 16947, "CL_DEVICE_HALF_FP_ATOMIC_CAPABILITIES_EXT", InfoType::asUlong},
    {"Device", 4100, "CL_DEVICE_MAX_WORK_GROUP_SIZE", InfoType::asSize},
    {"Device", 4113, "CL_DEVICE_IMAGE2D_MAX_WIDTH", InfoType::asSize},
    {"Device", 4114, "CL_DEVICE_IMAGE2D_MAX_HEIGHT", InfoType::asSize},
    {"Device", 4115, "CL_DEVICE_IMAGE3D_MAX_WIDTH", InfoType::asSize},
    {"Device", 4116, "CL_DEVICE_IMAGE3D_MAX_HEIGHT", InfoType::asSize},
    {"Device", 4117, "CL_DEVICE_IMAGE3D_MAX_DEPTH", InfoType::asSize},
    {"Device", 4119, "CL_DEVICE_MAX_PARAMETER_SIZE", InfoType::asSize},
    {"Device", 4133, "CL_DEVICE_PROFILING_TIMER_RESOLUTION", InfoType::asSize},
    {"Device", 4160, "CL_DEVICE_IMAGE_MAX_BUFFER_SIZE", InfoType::asSize},
    {"Device", 4161, "CL_DEVICE_IMAGE_MAX_ARRAY_SIZE", InfoType::asSize},
    {"Device", 4169, "CL_DEVICE_PRINTF_BUFFER_SIZE", InfoType::asSize},
    {"Device", 4173, "CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE", InfoType::asSize},
    {"Device", 4180, "CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE", InfoType::asSize},
    {"Device", 4199, "CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE", InfoType::asSize},
    {"Device", 4118, "CL_DEVICE_IMAGE_SUPPORT", InfoType::asBool},
    {"Device", 4132, "CL_DEVICE_ERROR_CORRECTION_SUPPORT", InfoType::asBool},
    {"Device", 4134, "CL_DEVICE_ENDIAN_LITTLE", InfoType::asBool},
    {"Device", 4135, "CL_DEVICE_AVAILABLE", InfoType::asBool},
    {"Device", 4136, "CL_DEVICE_COMPILER_AVAILABLE", InfoType::asBool},
    {"Device", 4149, "CL_DEVICE_HOST_UNIFIED_MEMORY", InfoType::asBool},
    {"Device", 4158, "CL_DEVICE_LINKER_AVAILABLE", InfoType::asBool},
    {"Device", 4168, "CL_DEVICE_PREFERRED_INTEROP_USER_SYNC", InfoType::asBool},
    {"Device", 4189, "CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS", InfoType::asBool},
    {"Device", 4197, "CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT", InfoType::asBool},
    {"Device", 4200, "CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT", InfoType::asBool},
    {"Device", 4201, "CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT", InfoType::asBool},
    {"Device", 4209, "CL_DEVICE_PIPE_SUPPORT", InfoType::asBool},
    {"Device", 16388, "CL_DEVICE_GPU_OVERLAP_NV", InfoType::asBool},
    {"Device", 16389, "CL_DEVICE_KERNEL_EXEC_TIMEOUT_NV", InfoType::asBool},
    {"Device", 16390, "CL_DEVICE_INTEGRATED_MEMORY_NV", InfoType::asBool},
    {"Device", 4139, "CL_DEVICE_NAME", InfoType::asString},
    {"Device", 4140, "CL_DEVICE_VENDOR", InfoType::asString},
    {"Device", 4141, "CL_DRIVER_VERSION", InfoType::asString},
    {"Device", 4142, "CL_DEVICE_PROFILE", InfoType::asString},
    {"Device", 4143, "CL_DEVICE_VERSION", InfoType::asString},
    {"Device", 4144, "CL_DEVICE_EXTENSIONS", InfoType::asString},
    {"Device", 4157, "CL_DEVICE_OPENCL_C_VERSION", InfoType::asString},
    {"Device", 4159, "CL_DEVICE_BUILT_IN_KERNELS", InfoType::asString},
    {"Device", 4187, "CL_DEVICE_IL_VERSION", InfoType::asString},
    {"Device", 4210, "CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED", InfoType::asString},
    {"Device", 4101, "CL_DEVICE_MAX_WORK_ITEM_SIZES", InfoType::asSizes},
    {"Device", 4164, "CL_DEVICE_PARTITION_PROPERTIES", InfoType::asSizes},
    {"Device", 4166, "CL_DEVICE_PARTITION_TYPE", InfoType::asSizes},
    {"Device", 16648, "CL_DEVICE_SUB_GROUP_SIZES_INTEL", InfoType::asSizes},
    {"Device", 4192, "CL_DEVICE_EXTENSIONS_WITH_VERSION", InfoType::asVersions},
    {"Device", 4193, "CL_DEVICE_ILS_WITH_VERSION", InfoType::asVersions},
    {"Device", 4194, "CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION", InfoType::asVersions},
    {"Device", 4198, "CL_DEVICE_OPENCL_C_ALL_VERSIONS", InfoType::asVersions},
    {"Device", 4207, "CL_DEVICE_OPENCL_C_FEATURES", InfoType::asVersions},
    {"Program", 4448, "CL_PROGRAM_REFERENCE_COUNT", InfoType::asUint},
    {"Program", 4450, "CL_PROGRAM_NUM_DEVICES", InfoType::asUint},
    {"Program", 4455, "CL_PROGRAM_NUM_KERNELS", InfoType::asSize},
    {"Program", 4458, "CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT", InfoType::asBool},
    {"Program", 4459, "CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT", InfoType::asBool},
    {"Program", 4452, "CL_PROGRAM_SOURCE", InfoType::asString},
    {"Program", 4456, "CL_PROGRAM_KERNEL_NAMES", InfoType::asString},
    {"Program", 4457, "CL_PROGRAM_IL", InfoType::asString},
    {"Program", 4453, "CL_PROGRAM_BINARY_SIZES", InfoType::asSizes},
    {"Build", 4484, "CL_PROGRAM_BINARY_TYPE", InfoType::asUint},
    {"Build", 4481, "CL_PROGRAM_BUILD_STATUS", InfoType::asInt},
    {"Build", 4485, "CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE", InfoType::asSize},
    {"Build", 4482, "CL_PROGRAM_BUILD_OPTIONS", InfoType::asString},
    {"Build", 4483, "CL_PROGRAM_BUILD_LOG", InfoType::asString},
    {"Kernel", 4497, "CL_KERNEL_NUM_ARGS", InfoType::asUint},
    {"Kernel", 4498, "CL_KERNEL_REFERENCE_COUNT", InfoType::asUint},
    {"Kernel", 4496, "CL_KERNEL_FUNCTION_NAME", InfoType::asString},
    {"Kernel", 4501, "CL_KERNEL_ATTRIBUTES", InfoType::asString},
    {"Argument", 4502, "CL_KERNEL_ARG_ADDRESS_QUALIFIER", InfoType::asUint},
    {"Argument", 4503, "CL_KERNEL_ARG_ACCESS_QUALIFIER", InfoType::asUint},
    {"Argument", 4505, "CL_KERNEL_ARG_TYPE_QUALIFIER", InfoType::asUlong},
    {"Argument", 4504, "CL_KERNEL_ARG_TYPE_NAME", InfoType::asString},
    {"Argument", 4506, "CL_KERNEL_ARG_NAME", InfoType::asString},
    {"WorkGroup", 4530, "CL_KERNEL_LOCAL_MEM_SIZE", InfoType::asUlong},
    {"WorkGroup", 4532, "CL_KERNEL_PRIVATE_MEM_SIZE", InfoType::asUlong},
    {"WorkGroup", 16649, "CL_KERNEL_SPILL_MEM_SIZE_INTEL", InfoType::asUlong},
    {"WorkGroup", 4528, "CL_KERNEL_WORK_GROUP_SIZE", InfoType::asSize},
    {"WorkGroup", 4531, "CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE", InfoType::asSize},
    {"WorkGroup", 4529, "CL_KERNEL_COMPILE_WORK_GROUP_SIZE", InfoType::asSizes},
    {"WorkGroup", 4533, "CL_KERNEL_GLOBAL_WORK_SIZE", InfoType::asSizes},
    {"SubGroup", 8243, "CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE", InfoType::asSize},
    {"SubGroup", 8244, "CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE", InfoType::asSize},
    {"SubGroup", 4537, "CL_KERNEL_MAX_NUM_SUB_GROUPS", InfoType::asSize},
    {"SubGroup", 4538, "CL_KERNEL_COMPILE_NUM_SUB_GROUPS", InfoType::asSize},
    {"SubGroup", 16650, "CL_KERNEL_COMPILE_SUB_GROUP_SIZE_INTEL", InfoType::asSize},
    {"SubGroup", 4536, "CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT", InfoType::asSizes},
  };
  return rows;
}

}  // namespace pagecl::session
