# A project that knows nothing of PageCL or Emscripten.
cmake_minimum_required(VERSION 3.20)
project(squares CXX)
find_package(OpenCL 1.2 REQUIRED)
find_package(Boost REQUIRED)

add_executable(squares squares.cpp)
target_link_libraries(squares PRIVATE OpenCL::OpenCL Boost::headers)
