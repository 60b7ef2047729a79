pagecl_library(settings
  document.cpp
  machine.cpp
  origin.cpp
  settings.cpp
  store.cpp)
target_link_libraries(pagecl_settings PUBLIC pagecl_os nlohmann_json::nlohmann_json PRIVATE Boost::url)
