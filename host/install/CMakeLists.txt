# The program carries manifests/ and the doctor's kernel and fixtures inside it, so it works wherever it is copied.
set(manifests ${PROJECT_SOURCE_DIR}/manifests)
set(table browsers.json)
if(WIN32)
  set(table browsers-windows.json)
endif()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
  ${manifests}/${table} ${manifests}/extension-ids.json probe.cl ${PAGECL_FIXTURES})

file(READ ${manifests}/${table} BROWSERS)
file(READ ${manifests}/extension-ids.json ids)
file(READ probe.cl PROBE)
foreach(family chromium firefox)
  string(JSON EXTENSION_ID GET "${ids}" ${family})
  configure_file(${manifests}/${family}.json ${PROJECT_BINARY_DIR}/manifests/${family}.json @ONLY)
  file(READ ${PROJECT_BINARY_DIR}/manifests/${family}.json MANIFEST_${family})
endforeach()
foreach(fixture IN LISTS PAGECL_FIXTURES)
  cmake_path(GET fixture STEM name)
  file(READ ${fixture} text)
  string(APPEND FIXTURES "{\"${name}\", R\"embedded(${text})embedded\"},\n")
endforeach()
configure_file(embedded.hpp.in generated/install/embedded.hpp @ONLY)

pagecl_library(install
  browsers.cpp
  check_browsers.cpp
  check_computing.cpp
  check_fixtures.cpp
  check_machines.cpp
  commands.cpp
  ${PAGECL_SYSTEM}/installer.cpp
  ledger.cpp
  manifest.cpp
  next_steps.cpp)
target_include_directories(pagecl_install PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_link_libraries(pagecl_install PUBLIC CLI11::CLI11 PRIVATE Boost::headers pagecl_cli pagecl_supervisor pagecl_settings pagecl_os)
