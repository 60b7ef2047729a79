pagecl_library(session
  arguments.cpp
  backlog.cpp
  calls/context.cpp
  calls/copy.cpp
  calls/event.cpp
  calls/failure.cpp
  calls/image.cpp
  calls/kernel.cpp
  calls/launch.cpp
  calls/memory.cpp
  calls/platform.cpp
  calls/program.cpp
  calls/transfer.cpp
  commands.cpp
  compiler_turns.cpp
  failures.cpp
  footprint.cpp
  generated/tables.cpp
  held_calls.cpp
  info.cpp
  objects.cpp
  objects/context.cpp
  objects/device.cpp
  objects/event.cpp
  objects/memory.cpp
  objects/program.cpp
  page_locked.cpp
  parallel_copy.cpp
  replies.cpp
  request.cpp
  session.cpp
  state.cpp
  submission.cpp
  value.cpp)
target_link_libraries(pagecl_session PUBLIC pagecl_opencl pagecl_settings pagecl_wire nlohmann_json::nlohmann_json Threads::Threads)
# It compiles Boost.JSON into itself, which need not be done again with every change to the rest.
set_source_files_properties(value.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
