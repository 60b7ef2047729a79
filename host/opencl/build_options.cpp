#include "opencl/build_options.hpp"

#include <algorithm>
#include <array>
#include <cctype>

namespace pagecl::opencl {
namespace {

using namespace std::string_view_literals;

constexpr std::array sharedFlags{"-cl-denorms-are-zero"sv, "-cl-no-signed-zeros"sv, "-cl-unsafe-math-optimizations"sv,
                                 "-cl-finite-math-only"sv, "-cl-fast-relaxed-math"sv};
constexpr std::array compilerFlags{"-w"sv,
                                   "-Werror"sv,
                                   "-g"sv,
                                   "-cl-opt-disable"sv,
                                   "-cl-mad-enable"sv,
                                   "-cl-single-precision-constant"sv,
                                   "-cl-fp32-correctly-rounded-divide-sqrt"sv,
                                   "-cl-no-subgroup-ifp"sv,
                                   "-cl-std=CL1.1"sv,
                                   "-cl-std=CL1.2"sv,
                                   "-cl-std=CL2.0"sv,
                                   "-cl-std=CL3.0"sv,
                                   "-cl-std=CL3.1"sv,
                                   "-cl-nv-verbose"sv};
constexpr std::array numberedFlags{"-cl-nv-maxrregcount="sv, "-cl-nv-opt-level="sv};
constexpr std::string_view uniformGroups = "-cl-uniform-work-group-size";
/// Hints that change no result, and that some drivers reject. Argument information is always collected, and the session
/// itself keeps work-groups uniform.
constexpr std::array droppedFlags{"-cl-kernel-arg-info"sv, "-cl-strict-aliasing"sv, "-enable-link-options"sv,
                                  uniformGroups};

bool isListed(const auto& list, std::string_view word) { return std::ranges::find(list, word) != list.end(); }

bool isWordCharacter(char character) {
  return std::isalnum(static_cast<unsigned char>(character)) != 0 || character == '_';
}

bool isNumberedFlag(std::string_view word) {
  return std::ranges::any_of(numberedFlags, [&](std::string_view flag) {
    return word.starts_with(flag) && word.size() > flag.size() && word.size() <= flag.size() + 3 &&
           word.find_first_not_of("0123456789", flag.size()) == std::string_view::npos;
  });
}

/// The length of a string such as `"abc"` at the start of `text`, if it has no white space and ends a word; else 0.
std::size_t lengthOfStringWord(std::string_view text) {
  const std::size_t close = text.find_first_of("\"\\ \t\r\n", 1);
  if (close == std::string_view::npos || text[close] != '"') return 0;
  return close + 1 == text.size() || std::isspace(static_cast<unsigned char>(text[close + 1])) != 0 ? close + 1 : 0;
}

/// Splits at white space outside double quotes. A backslash makes a quote or a backslash plain text. Quotes around a
/// macro's value that join no words, as in `-DS="abc"`, can only be meant for the compiler, so they stay.
std::vector<std::string> splitWords(std::string_view text, cl_int invalid) {
  std::vector<std::string> words(1);
  bool quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char character = text[at];
    if (character == '\\' && at + 1 < text.size() && (text[at + 1] == '"' || text[at + 1] == '\\')) {
      words.back() += text[++at];
    } else if (character == '"' && !quoted && words.back().ends_with('=') && lengthOfStringWord(text.substr(at)) > 0) {
      const std::string_view literal = text.substr(at, lengthOfStringWord(text.substr(at)));
      words.back() += literal;
      at += literal.size() - 1;
    } else if (character == '"') {
      quoted = !quoted;
    } else if (quoted || std::isspace(static_cast<unsigned char>(character)) == 0) {
      words.back() += character;
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  if (quoted) fail(invalid, "the options have an unclosed quote");
  if (words.back().empty()) words.pop_back();
  return words;
}

std::string macroLine(char option, std::string_view definition, cl_int invalid) {
  const std::size_t equals = definition.find('=');
  const std::string_view head = definition.substr(0, equals);
  const std::string_view name = head.substr(0, head.find('('));
  if (name.empty() || !std::ranges::all_of(name, isWordCharacter) || (name[0] >= '0' && name[0] <= '9')) {
    fail(invalid, "-{} needs the name of a macro, not \"{}\"", option, excerpt(head));
  }
  if (definition.find_first_of("\r\n\0"sv) != std::string_view::npos || definition.ends_with('\\')) {
    fail(invalid, "the macro {} must fit on one line", excerpt(name));
  }
  if (option == 'U') return fmt::format("#undef {}\n", name);
  return fmt::format("#define {} {}\n", head, equals == std::string_view::npos ? "1" : definition.substr(equals + 1));
}

}  // namespace

BuildOptions parseBuildOptions(std::string_view text, Stage stage) {
  const cl_int invalid = stage == Stage::build     ? CL_INVALID_BUILD_OPTIONS
                         : stage == Stage::compile ? CL_INVALID_COMPILER_OPTIONS
                                                   : CL_INVALID_LINKER_OPTIONS;
  const bool compiles = stage != Stage::link;
  const std::vector<std::string> words = splitWords(text, invalid);
  BuildOptions options;
  options.text = text;
  for (std::size_t at = 0; at < words.size(); ++at) {
    const std::string_view word = words[at];
    if (compiles && (word.starts_with("-D") || word.starts_with("-U"))) {
      const bool separate = word.size() == 2 && at + 1 < words.size();
      options.macros += macroLine(word[1], separate ? words[++at] : word.substr(2), invalid);
    } else if (isListed(sharedFlags, word) || (compiles && (isListed(compilerFlags, word) || isNumberedFlag(word)))) {
      if (options.flags.find(fmt::format("{} ", word)) == std::string::npos) options.flags += fmt::format("{} ", word);
    } else if (!compiles && word == "-create-library") {
      options.library = true;
    } else if (word.starts_with("-I")) {
      fail(invalid,
           "-I is not allowed, since a page has no folders on this machine; pass headers to the build instead");
    } else if (!isListed(droppedFlags, word)) {
      fail(invalid, "the option \"{}\" is not allowed; those of the OpenCL specification are", excerpt(word));
    }
  }
  const auto has = [&](std::string_view flag) { return options.flags.find(flag) != std::string::npos; };
  options.nonUniformGroups = (has("-cl-std=CL2") || has("-cl-std=CL3")) && !isListed(words, uniformGroups);
  return options;
}

void requireHeaderName(std::string_view name) {
  constexpr std::size_t longest = 200;
  const auto allowed = [](char character) {
    return isWordCharacter(character) || "./-+ "sv.find(character) != std::string_view::npos ||
           static_cast<unsigned char>(character) >= 0x80;
  };
  std::string_view inside = name;
  while (inside.starts_with("../")) inside.remove_prefix("../"sv.size());
  if (inside.empty() || name.size() > longest || name.ends_with('/') || inside.find("..") != std::string_view::npos ||
      !std::ranges::all_of(name, allowed)) {
    fail(CL_INVALID_VALUE, R"(the header name "{}" must be a path of at most {} bytes, with ".." only at its start)",
         excerpt(name), longest);
  }
}

}  // namespace pagecl::opencl
