// The passes work on LLVM's IR as text, because the packaged clang takes no plug-in. They read only what LLVM has
// printed, in which an instruction has one line and a fixed order of words.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace pagecl::passes {

using Text = std::string_view;

inline void append(std::string& text, Text part) { text += part; }
inline void append(std::string& text, std::int64_t number) { text += std::to_string(number); }

/// Joins texts and integers.
std::string cat(const auto&... parts) {
  std::string text;
  (append(text, parts), ...);
  return text;
}

inline bool contains(Text text, Text part) { return text.find(part) != Text::npos; }
inline bool among(Text word, std::initializer_list<Text> words) {
  return std::ranges::find(words, word) != words.end();
}

std::string join(const std::vector<std::string>& parts, Text separator);
std::string replaceAll(Text text, Text from, Text to);
std::vector<Text> linesOf(Text text);

/// The integer at the start of `text`, or 0.
std::int64_t numberIn(Text text);

/// The position of the bracket that closes the one at `open`.
std::size_t closing(Text text, std::size_t open);

/// What stands between the bracket at `open` and its partner.
Text inside(Text text, std::size_t open = 0);

/// Splits at each `separator` that is outside brackets and quotes. The parts are trimmed, and none is empty.
std::vector<Text> split(Text text, char separator);

/// Replaces each token, which is a word, or a name with its sigil. `addrspace(…)` and `target(…)` are one token each.
std::string rewrite(Text text, const std::function<std::string(Text)>& replacement);

/// The tokens that start with `prefix`.
std::vector<Text> tokensOf(Text text, Text prefix);

/// A name with its sigil and without quotes, by which it is looked up.
std::string keyOf(Text token);

/// The token for such a key.
std::string tokenOf(Text key);

/// A JSON string for text with LLVM's escapes.
std::string jsonString(Text escaped);

}  // namespace pagecl::passes
