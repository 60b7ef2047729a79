pagecl_library(opencl
  build_log.cpp
  build_options.cpp
  compiler.cpp
  image.cpp
  includes.cpp
  recipe.cpp
  region.cpp
  struct_marks.cpp
  type_probe.cpp
  value_type.cpp
  workarounds.cpp)
target_link_libraries(pagecl_opencl PUBLIC OpenCL::OpenCL fmt::fmt)
