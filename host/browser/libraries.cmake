# The session's libraries can all be compiled from their headers. Those are linked into a folder of their own, so that
# Emscripten sees no other header of the system's. Of host/wire the session needs only a header.
set(headers ${PROJECT_BINARY_DIR}/headers)
file(MAKE_DIRECTORY ${headers})
foreach(library boost CL fmt nlohmann)
  find_file(PAGECL_${library}_HEADERS ${library} PATHS /usr/include /usr/local/include NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(CREATE_LINK ${PAGECL_${library}_HEADERS} ${headers}/${library} SYMBOLIC)
endforeach()
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/host/wire ${headers}/wire SYMBOLIC)
foreach(target fmt::fmt nlohmann_json::nlohmann_json OpenCL::OpenCL pagecl_wire)
  add_library(${target} INTERFACE IMPORTED GLOBAL)
  target_include_directories(${target} INTERFACE ${headers})
endforeach()
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY=1)

# Pointers and sizes have 64 bits, as the session assumes, and the linker lowers them to what every browser runs.
add_compile_options(-sMEMORY64=2 -fwasm-exceptions -Wno-deprecated-literal-operator)
add_link_options(-sMEMORY64=2 -fwasm-exceptions)
