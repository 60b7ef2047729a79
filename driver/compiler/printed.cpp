// A record is a word with the size of the rest, the format with its final zero, and the arguments. Each of those is a
// word with its size, and then its bytes. The argument of a `%s` is the string itself.
#include "printed.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstring>

namespace pagecl::driver {
namespace {

std::string_view take(std::string_view& text, std::size_t count) {
  const std::string_view taken = text.substr(0, count);
  text.remove_prefix(taken.size());
  return taken;
}

std::string_view takeAnyOf(std::string_view& text, std::string_view characters, std::size_t most) {
  return take(text, std::min(text.find_first_not_of(characters), most));
}

template <class Number>
Number numberOf(std::string_view bytes) {
  Number number{};
  if (!bytes.empty()) std::memcpy(&number, bytes.data(), std::min(bytes.size(), sizeof number));
  return number;
}

std::string_view takeSized(std::string_view& bytes) {
  const auto size = numberOf<std::uint32_t>(take(bytes, sizeof(std::uint32_t)));
  return take(bytes, size);
}

std::string printed(const std::string& format, auto value) {
  std::string text(static_cast<std::size_t>(std::max(std::snprintf(nullptr, 0, format.c_str(), value), 0)), '\0');
  std::snprintf(text.data(), text.size() + 1, format.c_str(), value);
  return text;
}

struct Conversion {
  /// The percent sign, the flags, the width and the precision, which mean the same in C.
  std::string start = "%";
  std::size_t elements = 1;
  std::string_view length;
  std::string_view letter;
};

/// Reads what follows a percent sign.
Conversion takeConversion(std::string_view& format) {
  constexpr std::string_view digits = "0123456789";
  constexpr std::size_t mostDigits = 4;
  Conversion conversion;
  conversion.start += takeAnyOf(format, "-+ #0", format.size());
  conversion.start += takeAnyOf(format, digits, mostDigits);
  conversion.start += takeAnyOf(format, ".", 1);
  conversion.start += takeAnyOf(format, digits, mostDigits);
  if (!takeAnyOf(format, "v", 1).empty()) {
    conversion.elements = std::max(std::stoul("0" + std::string(takeAnyOf(format, digits, 2))), 1UL);
  }
  conversion.length = takeAnyOf(format, "hlzt", 2);
  conversion.letter = take(format, 1);
  return conversion;
}

std::string formatElement(const Conversion& conversion, std::string_view bytes) {
  const char letter = conversion.letter.front();
  if (letter == 's') return printed(conversion.start + 's', std::string(bytes).c_str());
  if (letter == 'c') return printed(conversion.start + 'c', numberOf<int>(bytes));
  if (letter == 'p') return printed(conversion.start + 's', printed("0x%x", numberOf<unsigned>(bytes)).c_str());
  if (std::string_view("diouxX").find(letter) == std::string_view::npos) {
    const double real = bytes.size() == sizeof(float) ? numberOf<float>(bytes) : numberOf<double>(bytes);
    return printed(conversion.start + letter, real);
  }
  // A scalar has been promoted to `int`, and the length says how much of it counts.
  bytes = bytes.substr(0, conversion.length == "hh" ? 1 : conversion.length == "h" ? 2 : sizeof(long long));
  const auto value = numberOf<unsigned long long>(bytes);
  const std::string format = conversion.start + "ll" + letter;
  if (bytes.empty() || (letter != 'd' && letter != 'i')) return printed(format, value);
  const std::size_t unused = 8 * (sizeof value - bytes.size());
  return printed(format, static_cast<long long>(value << unused) >> unused);
}

std::string formatRecord(std::string_view record) {
  std::string_view format = take(record, record.find('\0'));
  take(record, 1);
  std::string text;
  for (text += take(format, format.find('%')); !format.empty(); text += take(format, format.find('%'))) {
    const std::string_view whole = format;
    take(format, 1);
    const Conversion conversion = takeConversion(format);
    if (conversion.letter.find_first_of("diouxXfFeEgGaAcsp") != 0) {
      text += conversion.letter == "%" ? "%" : whole.substr(0, whole.size() - format.size());
      continue;
    }
    std::string_view argument = takeSized(record);
    const std::size_t size = argument.size() / (conversion.elements == 3 ? 4 : conversion.elements);
    for (std::size_t element = 0; element < conversion.elements; ++element) {
      text += element == 0 ? "" : ",";
      text += formatElement(conversion, take(argument, size));
    }
  }
  return text;
}

}  // namespace

std::string formatPrinted(std::string_view records) {
  std::string text;
  while (!records.empty()) text += formatRecord(takeSized(records));
  return text;
}

}  // namespace pagecl::driver
