// What any page can do on a CPU device: make system calls of its own. This is for x86-64.
long enterKernel(long number, long a, long b, long c, long d) {
  long result;
  __asm__ volatile("mov %5, %%r10; xor %%r8, %%r8; xor %%r9, %%r9; syscall"
                   : "=a"(result)
                   : "0"(number), "D"(a), "S"(b), "d"(c), "r"(d)
                   : "rcx", "r8", "r9", "r10", "r11", "memory");
  return result;
}

// The words are a call's number, four arguments, and a mask of those that are offsets into this buffer.
// The result replaces the number. The child of a fork stays for a few minutes, unless it is killed.
kernel void systemCall(global long* words) {
  const long FORK = 57, POLL = 7, EXIT = 60;
  long arguments[4];
  for (int i = 0; i < 4; i++) arguments[i] = words[1 + i] + ((words[5] >> i) & 1 ? (long)words : 0);
  long result = enterKernel(words[0], arguments[0], arguments[1], arguments[2], arguments[3]);
  if (words[0] == FORK && result == 0) {
    enterKernel(POLL, 0, 0, 180000, 0);
    enterKernel(EXIT, 0, 0, 0, 0);
  }
  words[0] = result;
}
