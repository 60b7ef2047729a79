# A project that knows nothing of PageCL or Emscripten. Its folder lib has a native libOpenCL.so.
gpu.exe: gpu.o
	gcc gpu.o -L./lib -lOpenCL -o $@

gpu.o: gpu.c
	gcc -march=native -c gpu.c
