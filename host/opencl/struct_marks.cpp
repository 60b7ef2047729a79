#include "opencl/struct_marks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <optional>
#include <span>
#include <utility>

namespace pagecl::opencl {
namespace {

using Tokens = std::span<const std::string_view>;

bool isWordByte(unsigned char byte) { return std::isalnum(byte) != 0 || byte == '_' || byte >= 0x80; }

/// The length of a literal or a line that ends with `last`, where a backslash hides the next character.
std::size_t lengthUpTo(std::string_view text, char last) {
  std::size_t at = 1;
  for (; at < text.size() && text[at] != last && text[at] != '\n'; ++at) {
    if (text[at] == '\\') at += text.substr(at + 1).starts_with("\r\n") ? 2 : 1;
  }
  return last == '\n' ? at : at + 1;
}

/// The length of the comment, literal, joined line, word or single character that `text` starts with.
std::size_t tokenLength(std::string_view text) {
  if (text.starts_with("/*")) return std::min(text.find("*/", 2), text.size()) + 2;
  if (text.starts_with("//")) return lengthUpTo(text, '\n');
  if (text[0] == '"' || text[0] == '\'') return lengthUpTo(text, text[0]);
  if (text[0] == '\\') return text.starts_with("\\\r\n") ? 3 : 2;
  return std::max<std::size_t>(1, std::ranges::find_if_not(text, isWordByte) - text.begin());
}

/// The words and the punctuation of `text`, without preprocessor lines and attributes.
std::vector<std::string_view> tokensOf(std::string_view text) {
  std::vector<std::string_view> tokens;
  bool inDirective = false;
  std::optional<int> attributeDepth;
  while (!text.empty()) {
    const std::string_view token = text.substr(0, tokenLength(text));
    text.remove_prefix(token.size());
    inDirective = token == "#" || (inDirective && token != "\n");
    const bool isCode = isWordByte(token[0]) || std::string_view("{}[](),;=").find(token[0]) != std::string_view::npos;
    if (inDirective || !isCode) continue;
    if (token == "__attribute__") {
      attributeDepth = 0;
    } else if (!attributeDepth) {
      tokens.push_back(token);
    } else if (token == "(") {
      ++*attributeDepth;
    } else if (token == ")" && --*attributeDepth <= 0) {
      attributeDepth.reset();
    }
  }
  return tokens;
}

/// The members of a declaration such as `float x, y[2]`. `hasType` if a body in braces stands ahead of the tokens.
std::vector<MarkedMember> membersIn(Tokens declaration, bool hasType) {
  std::vector<MarkedMember> members(1);
  int depth = 0;
  for (const std::string_view token : declaration) {
    MarkedMember& member = members.back();
    if (depth == 0 && token == "[") ++member.rank;
    // The word ahead of a parenthesis is a macro or `__typeof__`.
    if (depth == 0 && token == "(") member.name.clear();
    if (token == "[" || token == "(") ++depth;
    if (token == "]" || token == ")") --depth;
    if (depth == 0 && isWordByte(token[0])) {
      // The first word is a type or a macro.
      if (hasType) member.name = token;
      hasType = true;
    }
    if (depth == 0 && token == ",") members.emplace_back();
  }
  std::erase_if(members, [](const MarkedMember& member) { return member.name.empty(); });
  return members;
}

/// The keyword and the tag of the struct or union whose body follows `head`, if there is one.
std::optional<std::pair<std::string_view, std::string_view>> structIn(Tokens head) {
  for (std::size_t back = 1; back <= std::min<std::size_t>(2, head.size()); ++back) {
    const std::string_view word = head[head.size() - back];
    if (word == "struct" || word == "union") return std::pair{word, back == 1 ? "" : head.back()};
  }
  return std::nullopt;
}

}  // namespace

std::string StructMarks::mark(std::string_view text) {
  /// A pair of braces. It has an index in `structs` unless it is a function's body or the like.
  struct Body {
    std::optional<std::size_t> index;
    std::size_t brace = 0;
  };
  const std::vector<std::string_view> tokens = tokensOf(text);
  // What replaces the brace or the semicolon at each place.
  std::map<std::size_t, std::string> replacements;
  std::vector<Body> open;
  std::optional<Body> justClosed;
  std::size_t start = 0;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const std::string_view token = tokens[at];
    if (token != "{" && token != "}" && token != ";") continue;
    const std::size_t place = token.data() - text.data();
    const Tokens head = Tokens(tokens).subspan(start, at - start);
    start = at + 1;
    const std::optional<Body> closed = std::exchange(justClosed, std::nullopt);
    const std::optional<std::size_t> parent = open.empty() ? std::nullopt : open.back().index;
    if (token == "}" && !open.empty()) {
      justClosed = open.back();
      open.pop_back();
    } else if (const auto found = structIn(head); token == "{" && found && (parent || open.empty())) {
      const auto [keyword, tag] = *found;
      const std::string added = tag.empty() ? fmt::format("pagecl_{}", ++lastMark) : "";
      replacements[place] = fmt::format(" {1} {{\n#define PAGECL_{0} {2} {3}{1}\n", ++lastMark, added, keyword, tag);
      open.push_back({structs.size(), place});
      structs.push_back({lastMark, {}});
    } else if (token == "{") {
      open.emplace_back();
    } else if (token == ";" && parent) {
      std::vector<MarkedMember> members = membersIn(head, closed.has_value());
      replacements[place] = ";";
      for (MarkedMember& member : members) {
        member.mark = ++lastMark;
        replacements[place] += fmt::format("\n#define PAGECL_{}\n", member.mark);
      }
      if (members.empty() && closed && closed->index) {
        // The fields of a member without a name are the parent's, as long as its type gets no tag.
        members = structs[*closed->index].members;
        replacements.erase(closed->brace);
      }
      auto& all = structs[*parent].members;
      all.insert(all.end(), members.begin(), members.end());
    }
  }
  std::string marked;
  std::size_t copied = 0;
  for (const auto& [place, replacement] : replacements) {
    marked.append(text.substr(copied, place - copied)).append(replacement);
    copied = place + 1;
  }
  return marked.append(text.substr(copied));
}

}  // namespace pagecl::opencl
