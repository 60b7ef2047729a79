#include "supervisor/machines/command.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace pagecl::supervisor {
namespace {

bool namesProgram(std::string_view word, std::string_view name) {
  if (word.ends_with(".exe")) word.remove_suffix(4);
  return word.substr(word.find_last_of("/\\") + 1) == name;
}

/// Single quotes mean the same in sh, csh and fish.
std::string quotedForShell(std::string_view word) {
  if (!word.empty() && word.find_first_of(" \t\n\"'\\$`&|;<>()*?[]{}#~!") == word.npos) return std::string(word);
  std::string text = "'";
  for (const char letter : word) text += letter == '\'' ? std::string(R"('\'')") : std::string(1, letter);
  return text + '\'';
}

/// The shell becomes srun, so `$$` is srun's id. Printing fails once nothing reads standard error.
Words watcher() {
  return {"sh", "-c",
          fmt::format(
              R"((trap "" PIPE; while kill -0 $$; do echo {} || kill $$; sleep 1; done) >&2 2>/dev/null & exec "$@")",
              watcherLine),
          "sh"};
}

/// ssh joins its arguments with spaces, so a far command that was typed as one word can be cut at its srun.
void separateSrun(Words& words) {
  const auto ssh = std::find_if(words.begin(), words.end(), [](const auto& word) { return namesProgram(word, "ssh"); });
  if (ssh == words.end() || words.back().starts_with('-')) return;
  const std::string text = words.back();
  for (std::size_t start = 0, end = 0; (end = text.find(' ', start)) != text.npos; start = end + 1) {
    if (!namesProgram(text.substr(start, end - start), "srun")) continue;
    words.pop_back();
    if (start > 0) words.push_back(text.substr(0, start - 1));
    words.insert(words.end(), {text.substr(start, end - start), text.substr(end + 1)});
    return;
  }
}

}  // namespace

Prepared prepareCommand(const settings::Machine& machine) {
  Words words = machine.command;
  if (namesProgram(words[0], "ssh")) {
    // Where PageCL can see the silence itself, its own limit comes first.
    const std::uint64_t seconds = machine.timeoutSeconds + 2;
    words.insert(words.begin() + 1, {"-oBatchMode=yes", fmt::format("-oConnectTimeout={}", seconds),
                                     "-oServerAliveInterval=1", fmt::format("-oServerAliveCountMax={}", seconds)});
  }
  Words separate = words;
  separateSrun(separate);
  auto srun = std::find_if(separate.begin(), separate.end(),
                           [](const auto& word) { return namesProgram(word, "srun") && word.find(' ') == word.npos; });
  if (srun == separate.end()) return {words};

  Words added = watcher();
  bool shellReads = false;
  for (auto word = separate.begin(); word != srun; ++word) {
    // Inside quotes of the user's, the watcher's own would mean something else.
    const bool opensQuote =
        std::count(word->begin(), word->end(), '\'') % 2 + std::count(word->begin(), word->end(), '"') % 2 > 0;
    if (shellReads && opensQuote) return {words};
    if (!namesProgram(*word, "ssh")) continue;
    // Each ssh gives the rest of the command to a shell.
    shellReads = true;
    std::transform(added.begin(), added.end(), added.begin(), quotedForShell);
  }
  srun = separate.insert(srun + 1, "--unbuffered") - 1;
  separate.insert(srun, added.begin(), added.end());
  return {separate, true};
}

bool mentionsSrun(const Words& words) {
  return std::any_of(words.begin(), words.end(), [](const auto& word) { return word.find("srun") != word.npos; });
}

bool isPlainCommand(const Words& words) {
  constexpr std::string_view optionsWithValue = "BbcDEeFIiJLlmOoPpQRSWw";
  std::size_t at = 0;
  if (namesProgram(words[0], "ssh")) {
    for (at = 1; at < words.size() && words[at].starts_with('-'); ++at) {
      if (words[at].find_first_of(optionsWithValue) == words[at].size() - 1) ++at;
    }
    ++at;  // The host.
  }
  return at + 3 == words.size() && namesProgram(words[at], "pagecl") && words[at + 1] == "serve" &&
         !mentionsSrun(words);
}

std::string showCommand(const Words& words) {
  Words shown(words.size());
  std::transform(words.begin(), words.end(), shown.begin(), quotedForShell);
  return fmt::format("{}", fmt::join(shown, " "));
}

}  // namespace pagecl::supervisor
