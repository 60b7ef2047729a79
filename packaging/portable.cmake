# The toolchain file for a host that needs only glibc 2.28. PAGECL_TOOLCHAIN is the folder that portable.ts installs.
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES PAGECL_TOOLCHAIN)
set(CMAKE_CXX_COMPILER ${PAGECL_TOOLCHAIN}/bin/x86_64-conda-linux-gnu-g++)
set(OpenCL_LIBRARY ${PAGECL_TOOLCHAIN}/lib/libOpenCL.so CACHE FILEPATH "")
set(PAGECL_HEADERS /usr/include CACHE PATH "The folder with the headers of the libraries that PageCL uses")

# These come from Debian, because the toolchain's headers of Linux are older than Landlock.
set(borrowed ${CMAKE_BINARY_DIR}/borrowed)
file(MAKE_DIRECTORY ${borrowed})
foreach(path include/linux include/asm-generic include/x86_64-linux-gnu/asm)
  cmake_path(GET path FILENAME name)
  file(CREATE_LINK /usr/${path} ${borrowed}/${name} SYMBOLIC)
endforeach()
set(CMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES ${borrowed} ${PAGECL_TOOLCHAIN}/include)

# A driver needs the system's own C++ library, so the host's copy is linked in and kept to itself.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static-libstdc++ -static-libgcc -Wl,--exclude-libs,ALL")
string(APPEND CMAKE_EXE_LINKER_FLAGS_INIT " -L${PAGECL_TOOLCHAIN}/lib")

# conda-forge's compiler would add its own folder to the program's library path. The compiler's built-in specs do not.
execute_process(COMMAND ${CMAKE_CXX_COMPILER} -dumpspecs OUTPUT_FILE ${borrowed}/specs)
string(APPEND CMAKE_EXE_LINKER_FLAGS_INIT " -specs=${borrowed}/specs")
