# Debian's builds of PageCL's libraries serve neither Windows nor an older Linux, but each can also be compiled from its
# headers alone. Those are linked into a folder of their own, so that the compiler sees none of Debian's others.
set(headers ${PROJECT_BINARY_DIR}/headers)
file(MAKE_DIRECTORY ${headers})
foreach(library boost CL CLI fmt nlohmann spdlog)
  file(CREATE_LINK ${PAGECL_HEADERS}/${library} ${headers}/${library} SYMBOLIC)
endforeach()
set(OpenCL_INCLUDE_DIR ${headers} CACHE PATH "")

foreach(target Boost::headers CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json spdlog::spdlog)
  add_library(${target} INTERFACE IMPORTED GLOBAL)
  target_include_directories(${target} INTERFACE ${headers})
endforeach()
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY=1)
target_compile_definitions(spdlog::spdlog INTERFACE SPDLOG_FMT_EXTERNAL)
target_link_libraries(spdlog::spdlog INTERFACE fmt::fmt)

file(CONFIGURE OUTPUT boost_url.cpp CONTENT "#include <boost/url/src.hpp>\n")
add_library(boost_url STATIC ${CMAKE_CURRENT_BINARY_DIR}/boost_url.cpp)
target_link_libraries(boost_url PUBLIC Boost::headers)
add_library(Boost::url ALIAS boost_url)
