// Writes each argument to standard error in brackets, copies its input to its output, and exits with status 7.
#include <fcntl.h>
#include <io.h>

#include <array>
#include <cstdio>

int main(int argc, char** argv) {
  for (const int stream : {0, 1, 2}) _setmode(stream, _O_BINARY);
  for (int index = 1; index < argc; ++index) std::fprintf(stderr, "[%s]", argv[index]);
  std::fflush(stderr);
  std::array<char, 4096> block;
  for (int count = 0; (count = _read(0, block.data(), sizeof block)) > 0;) _write(1, block.data(), count);
  return 7;
}
