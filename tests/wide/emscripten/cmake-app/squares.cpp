#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#include <CL/opencl.hpp>
#include <boost/range/algorithm_ext/iota.hpp>
#include <iostream>
#include <numeric>

int main(int argc, char**) {
  std::vector<cl_long> values(100000);
  boost::iota(values, 1);
  const cl::Buffer buffer(values.begin(), values.end(), false);
  const cl::Program program("kernel void square(global long* x) { x[get_global_id(0)] *= x[get_global_id(0)]; }", true);
  cl::KernelFunctor<cl::Buffer>(program, "square")(cl::EnqueueArgs(values.size()), buffer);
  cl::copy(buffer, values.begin(), values.end());
  std::cout << std::accumulate(values.begin(), values.end(), cl_long{0}) << '\n';

  try {
    const cl::Kernel absent(program, "cube");
  } catch (const cl::Error& error) {
    if (argc > 1) throw;
    std::cout << error.what() << ' ' << error.err() << '\n';
  }
}
