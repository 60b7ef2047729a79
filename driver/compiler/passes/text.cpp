#include "text.hpp"

#include <charconv>

namespace pagecl::passes {
namespace {

bool isNameCharacter(char character) {
  return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') ||
         (character >= '0' && character <= '9') || character == '.' || character == '_' || character == '-' ||
         character == '$';
}

bool isSigil(char character) { return character == '%' || character == '@' || character == '!' || character == '#'; }
bool opens(char character) { return character == '(' || character == '[' || character == '{' || character == '<'; }
bool closes(char character) { return character == ')' || character == ']' || character == '}' || character == '>'; }

/// LLVM escapes the quotes within a string, so the next quote ends it.
std::size_t closingQuote(Text text, std::size_t open) { return std::min(text.find('"', open + 1), text.size() - 1); }

/// The end of the token that starts at `start`, or `start` if none does.
std::size_t tokenEnd(Text text, std::size_t start) {
  std::size_t end = start + (isSigil(text[start]) ? 1 : 0);
  if (end < text.size() && text[end] == '"') return closingQuote(text, end) + 1;
  while (end < text.size() && isNameCharacter(text[end])) ++end;
  const bool hasBrackets = end < text.size() && text[end] == '(';
  if (hasBrackets && among(text.substr(start, end - start), {"addrspace", "target"})) return closing(text, end) + 1;
  return end;
}

}  // namespace

std::string join(const std::vector<std::string>& parts, Text separator) {
  std::string text;
  for (const std::string& part : parts) text += cat(text.empty() ? "" : separator, part);
  return text;
}

std::string replaceAll(Text text, Text from, Text to) {
  std::string result;
  for (std::size_t at = text.find(from); at != Text::npos; at = text.find(from)) {
    result += text.substr(0, at);
    result += to;
    text.remove_prefix(at + from.size());
  }
  return result += text;
}

std::vector<Text> linesOf(Text text) {
  std::vector<Text> lines;
  while (!text.empty()) {
    const Text line = text.substr(0, text.find('\n'));
    if (!line.empty()) lines.push_back(line);
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
  return lines;
}

std::int64_t numberIn(Text text) {
  std::int64_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

std::size_t closing(Text text, std::size_t open) {
  int depth = 0;
  for (std::size_t at = open; at < text.size(); ++at) {
    if (text[at] == '"') at = closingQuote(text, at);
    if (opens(text[at])) ++depth;
    if (closes(text[at]) && --depth == 0) return at;
  }
  return text.size() - 1;
}

Text inside(Text text, std::size_t open) { return text.substr(open + 1, closing(text, open) - open - 1); }

std::vector<Text> split(Text text, char separator) {
  std::vector<Text> parts;
  std::size_t start = 0;
  for (std::size_t at = 0; at <= text.size(); ++at) {
    if (at == text.size() || text[at] == separator) {
      const Text part = text.substr(start, at - start);
      const std::size_t first = part.find_first_not_of(' ');
      if (first != Text::npos) parts.push_back(part.substr(first, part.find_last_not_of(' ') + 1 - first));
      start = at + 1;
    } else if (text[at] == '"') {
      at = closingQuote(text, at);
    } else if (opens(text[at])) {
      at = closing(text, at);
    }
  }
  return parts;
}

std::string rewrite(Text text, const std::function<std::string(Text)>& replacement) {
  std::string result;
  result.reserve(text.size());
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t end = tokenEnd(text, at);
    if (end == at) {
      result += text[at++];
    } else {
      result += replacement(text.substr(at, end - at));
      at = end;
    }
  }
  return result;
}

std::vector<Text> tokensOf(Text text, Text prefix) {
  std::vector<Text> tokens;
  for (std::size_t at = 0; at < text.size();) {
    const Text token = text.substr(at, tokenEnd(text, at) - at);
    if (!token.empty() && token.starts_with(prefix)) tokens.push_back(token);
    at += std::max<std::size_t>(token.size(), 1);
  }
  return tokens;
}

std::string keyOf(Text token) {
  std::string key(token);
  std::erase(key, '"');
  return key;
}

std::string tokenOf(Text key) {
  if (std::ranges::all_of(key.substr(1), isNameCharacter)) return std::string(key);
  return cat(key.substr(0, 1), "\"", key.substr(1), "\"");
}

std::string jsonString(Text escaped) {
  std::string json = "\"";
  for (std::size_t at = 0; at < escaped.size(); ++at) {
    unsigned code = static_cast<unsigned char>(escaped[at]);
    if (code == '\\' && escaped[++at] != '\\') {
      std::from_chars(&escaped[at], &escaped[at] + 2, code, 16);
      ++at;
    }
    if (code == '"' || code == '\\') json += '\\';
    json += code < ' ' ? ' ' : static_cast<char>(code);
  }
  return json + '"';
}

}  // namespace pagecl::passes
