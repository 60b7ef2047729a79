# Debian's MinGW ignores -fuse-ld, so Clang drives lld, and links GCC's own libraries.
execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-libgcc-file-name OUTPUT_VARIABLE libgcc)
cmake_path(GET libgcc PARENT_PATH runtime)
string(REPLACE "<CMAKE_CXX_COMPILER> <FLAGS>" "clang++ --target=x86_64-w64-mingw32 -fuse-ld=lld -pthread -L${runtime}"
  CMAKE_CXX_LINK_EXECUTABLE "${CMAKE_CXX_LINK_EXECUTABLE}")
