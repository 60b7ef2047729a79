// `driver-faults CHECK` tries one thing on the first device, with no PageCL involved. It prints "ok", or what went
// wrong. Run it in this folder, which has its kernels.
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#include <CL/opencl.hpp>
#include <fstream>
#include <iostream>
#include <map>
#include <thread>

namespace {

struct Rig {
  cl::Context context{CL_DEVICE_TYPE_ALL};
  cl::CommandQueue queue{context, CL_QUEUE_PROFILING_ENABLE};
  std::vector<int> values = std::vector<int>(256, 1);
  cl::Buffer buffer{context, values.begin(), values.end(), false};

  [[nodiscard]] cl::Program program(const char* file) const {
    std::ifstream source(file);
    return {context, std::string(std::istreambuf_iterator<char>(source), {})};
  }

  int firstValue() {
    queue.enqueueReadBuffer(buffer, CL_TRUE, 0, sizeof(int), values.data());
    return values[0];
  }
};

std::string sumOnes(Rig& rig, const char* options) {
  const cl::Program program = rig.program("reduction.cl");
  program.build(options);
  cl::KernelFunctor<cl::Buffer, int>(program, "sum")({rig.queue, cl::NDRange(256), cl::NDRange(256)}, rig.buffer, 256);
  const int sum = rig.firstValue();
  return sum == 256 ? "ok" : "256 ones sum to " + std::to_string(sum);
}

std::string cancel(Rig& rig) {
  cl::UserEvent gate(rig.context);
  const std::vector<cl::Event> waitList{gate};
  cl::Event fill;
  rig.queue.enqueueFillBuffer(rig.buffer, 7, 0, sizeof(int), &waitList, &fill);
  gate.setStatus(-1);
  clWaitForEvents(1, &fill());
  return fill.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>() < 0 ? "ok" : "a cancelled command reports success";
}

/// A command must wait for both of two barriers, of which only the second can end.
std::string twoBarriers(Rig& rig) {
  const cl::Device device = rig.queue.getInfo<CL_QUEUE_DEVICE>();
  const auto order = device.getInfo<CL_DEVICE_QUEUE_PROPERTIES>() & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
  const cl::CommandQueue queue(rig.context, order);
  std::array gates{cl::UserEvent(rig.context), cl::UserEvent(rig.context)};
  for (const cl::UserEvent& gate : gates) {
    const std::vector<cl::Event> waitList{gate};
    queue.enqueueBarrierWithWaitList(&waitList);
  }
  cl::Event fill;
  queue.enqueueFillBuffer(rig.buffer, 7, 0, sizeof(int), nullptr, &fill);
  queue.flush();
  gates[1].setStatus(CL_COMPLETE);
  bool early = false;
  for (int look = 0; look < 200 && !early; ++look) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
    early = fill.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>() == CL_COMPLETE;
  }
  gates[0].setStatus(CL_COMPLETE);
  queue.finish();
  return early ? "a command overtakes a barrier" : "ok";
}

std::string profile(Rig& rig) {
  std::array<cl::Event, 2> fills;
  for (cl::Event& fill : fills) {
    rig.queue.enqueueFillBuffer(rig.buffer, 7, 0, sizeof(int), nullptr, &fill);
    fill.wait();
  }
  const auto end = [](const cl::Event& event) { return event.getProfilingInfo<CL_PROFILING_COMMAND_END>(); };
  return end(fills[0]) < end(fills[1]) ? "ok" : "profiling times are constants";
}

std::string linkTwo(Rig& rig) {
  const std::vector<cl::Program> parts{rig.program("caller.cl"), rig.program("callee.cl")};
  for (const cl::Program& part : parts) part.compile();
  cl::KernelFunctor<cl::Buffer>(cl::linkProgram(parts), "callTwice")({rig.queue, cl::NDRange(1)}, rig.buffer);
  return rig.firstValue() == 42 ? "ok" : "the linked kernel's result is wrong";
}

/// Reads an image that is stored in the buffer of ones.
std::string readImage(Rig& rig) {
  const cl::Image1DBuffer image(rig.context, CL_MEM_READ_WRITE, {CL_RGBA, CL_UNSIGNED_INT8}, 4, rig.buffer);
  std::array<int, 2> pixels{};
  rig.queue.enqueueReadImage(image, CL_TRUE, {2, 0, 0}, {2, 1, 1}, 0, 0, pixels.data());
  return pixels == std::array{1, 1} ? "ok" : "the pixels are wrong";
}

std::string longLoop(Rig& rig) {
  const cl::Program program(rig.context, "kernel void count(global volatile int* x) { while (*x < 100000) ++*x; }");
  program.build();
  cl::KernelFunctor<cl::Buffer>(program, "count")({rig.queue, cl::NDRange(1)}, rig.buffer);
  const int reached = rig.firstValue();
  return reached == 100000 ? "ok" : "a loop stops after " + std::to_string(reached - 1) + " turns";
}

/// Optional features that the suites use.
std::string features(Rig& rig) {
  const cl::Device device = rig.queue.getInfo<CL_QUEUE_DEVICE>();
  const cl::Program program = rig.program("reduction.cl");
  program.build();
  const auto group = cl::Kernel(program, "sum").getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device);
  std::string lacking;
  if (device.getInfo<CL_DEVICE_DOUBLE_FP_CONFIG>() == 0) lacking += ", no doubles";
  if ((device.getInfo<CL_DEVICE_QUEUE_PROPERTIES>() & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0)
    lacking += ", no out-of-order queues";
  if (group < 64) lacking += ", work-groups of at most " + std::to_string(group);
  return lacking.empty() ? "ok" : lacking.substr(2);
}

}  // namespace

int main(int argc, char** argv) try {
  const std::map<std::string, std::string (*)(Rig&)> checks{
      {"reduction", [](Rig& rig) { return sumOnes(rig, ""); }},
      {"unoptimised-reduction", [](Rig& rig) { return sumOnes(rig, "-cl-opt-disable"); }},
      {"cancel", cancel},
      {"barriers", twoBarriers},
      {"profile", profile},
      {"link", linkTwo},
      {"image", readImage},
      {"loop", longLoop},
      {"features", features},
  };
  Rig rig;
  std::cout << checks.at(argc > 1 ? argv[1] : "")(rig) << std::endl;
} catch (const cl::Error& error) {
  std::cout << error.what() << " fails with " << error.err() << std::endl;
} catch (const std::exception&) {
  std::cerr << "usage: driver-faults CHECK\n";
  return 2;
}
