// A call of `printf` appends a record to the launch's buffer. `compiler/printed.cpp` describes and formats the records.
#include "library.h"

PRIMITIVE(printBuffer, "printBuffer");

typedef uint __attribute__((aligned(1))) Word;

// Writes `size` bytes at `end` of the record, if there is a record yet, and returns the new end.
static uint put(char* record, uint end, const char* bytes, uint size) {
  if (record) __builtin_memcpy(record + end, bytes, size);
  return end + size;
}

static uint lengthOf(const char* text) {
  uint length = 0;
  while (text[length]) length++;
  return length;
}

static bool endsConversion(char letter) {
  const bool isModifier = letter == 'v' || letter == 'h' || letter == 'l' || letter == 'z' || letter == 't';
  return letter == 0 || letter == '%' || (letter >= 'A' && !isModifier);
}

// Returns the size of the record. Each of the `arguments` is a word with its size, and then its bytes.
static uint write(char* record, const char* format, const char* arguments, const char* argumentsEnd) {
  uint end = put(record, sizeof(uint), format, lengthOf(format) + 1);
  while (arguments < argumentsEnd && *format) {
    if (*format++ != '%') continue;
    while (!endsConversion(*format)) format++;
    const char letter = *format;
    if (letter) format++;
    if (letter == '%') continue;
    uint size = *(const Word*)arguments;
    const char* bytes = arguments + sizeof(uint);
    arguments = bytes + size;
    if (letter == 's') {
      bytes = (const char*)*(const Word*)bytes;
      size = lengthOf(bytes);
    }
    end = put(record, end, (const char*)&size, sizeof size);
    end = put(record, end, bytes, size);
  }
  if (record) *(Word*)record = end - sizeof(uint);
  return end;
}

static int append(struct PageclPrintBuffer* buffer, const char* format, const char* arguments, uint argumentBytes) {
  const uint size = write(0, format, arguments, arguments + argumentBytes);
  uint used;
  do {
    used = *(volatile uint*)&buffer->used;
    if (size > buffer->capacity - used) {
      __sync_fetch_and_add(&buffer->dropped, 1);
      return -1;
    }
  } while (!__sync_bool_compare_and_swap(&buffer->used, used, used + size));
  write((char*)(buffer + 1) + used, format, arguments, arguments + argumentBytes);
  return 0;
}

int __pagecl_print(const char* format, const char* arguments, uint argumentBytes) {
  return append((struct PageclPrintBuffer*)printBuffer(), format, arguments, argumentBytes);
}
