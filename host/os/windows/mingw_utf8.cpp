// GCC 12 turns a path into UTF-8, but reads a narrow text as Latin-1 when it makes a path of it (GCC's bug 95048). It
// does that through `mbrtowc`, so the linker sends each call of that function here. Every conversion is then UTF-8, as
// with MSVC.
#include <cerrno>
#include <cwchar>
#include <utility>

#include "os/windows/win32.hpp"

extern "C" std::size_t __wrap_mbrtowc(wchar_t* letter, const char* bytes, std::size_t size, std::mbstate_t* state) {
  constexpr auto invalid = static_cast<std::size_t>(-1);
  constexpr auto incomplete = static_cast<std::size_t>(-2);
  if (bytes == nullptr) return 0;
  if (size == 0) return incomplete;
  std::array<wchar_t, 2> units{};
  std::size_t taken = 1;
  // Four bytes make two units. The first call takes three of the bytes, and leaves the second unit in the state.
  if (state != nullptr && *state != 0) {
    units[0] = static_cast<wchar_t>(std::exchange(*state, 0));
  } else {
    const auto first = static_cast<unsigned char>(*bytes);
    const std::size_t length = first < 0x80 ? 1 : first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4;
    if (size < length) return incomplete;
    const int count =
        MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, bytes, static_cast<int>(length), units.data(), 2);
    if (count == 0 || (count == 2 && state == nullptr)) {
      errno = EILSEQ;
      return invalid;
    }
    if (count == 2) *state = units[1];
    taken = count == 2 ? 3 : length;
  }
  if (letter != nullptr) *letter = units[0];
  return units[0] == L'\0' ? 0 : taken;
}
