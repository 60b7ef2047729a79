pagecl_library(supervisor
  browser_port.cpp
  client.cpp
  grant.cpp
  kernel_cache.cpp
  log.cpp
  machines/command.cpp
  machines/connection.cpp
  machines/diagnosis.cpp
  machines/link.cpp
  machines/listing.cpp
  machines/machine_relay.cpp
  machines/serve.cpp
  quota.cpp
  relay.cpp
  release.cpp
  shared_file.cpp
  spare_cache.cpp
  supervisor.cpp
  traces.cpp
  worker_process.cpp)
target_link_libraries(pagecl_supervisor PUBLIC pagecl_settings pagecl_wire pagecl_os fmt::fmt PRIVATE Boost::headers spdlog::spdlog Threads::Threads)
target_compile_definitions(pagecl_supervisor PUBLIC PAGECL_VERSION="${PROJECT_VERSION}"
  PAGECL_MAJOR=${PROJECT_VERSION_MAJOR} PAGECL_MINOR=${PROJECT_VERSION_MINOR})
