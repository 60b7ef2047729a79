#include "problems.hpp"

#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <tuple>

#include "text.hpp"

namespace pagecl::site {
namespace {

namespace fs = std::filesystem;

std::runtime_error faultIn(const fs::path& path, std::string_view fault) {
  return std::runtime_error(fmt::format("{}: {}", path.string(), fault));
}

/// Takes a file as any editor saves it: with or without a byte-order mark, with any line ending.
std::string readText(const fs::path& path) {
  auto text = readFile(path);
  if (utf8::starts_with_bom(text)) text.erase(0, sizeof utf8::bom);
  if (!utf8::is_valid(text) || text.find('\0') != std::string::npos) {
    throw faultIn(path, "This is not UTF-8. Save it as UTF-8.");
  }
  return boost::replace_all_copy(boost::replace_all_copy(text, "\r\n", "\n"), "\r", "\n");
}

std::vector<fs::path> subfolders(const fs::path& folder) {
  std::vector<fs::path> found;
  for (const auto& entry : fs::directory_iterator(folder)) {
    const auto name = entry.path().filename().string();
    if (!entry.is_directory() || name.starts_with('.') || name.starts_with('_')) continue;
    if (name.size() > 64 || name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") != std::string::npos) {
      throw faultIn(entry.path(), "A folder's name must be at most 64 lower-case letters, digits and hyphens.");
    }
    found.push_back(entry.path());
  }
  return found;
}

Json readCode(const fs::path& folder) {
  return {{"script", readText(folder / "answer.js")}, {"kernel", readText(folder / "kernel.cl")}};
}

/// The first line of about.txt is the title, and the rest is the comment.
Json readShippedAnswer(const fs::path& folder) {
  auto answer = readCode(folder);
  const auto about = boost::trim_copy(readText(folder / "about.txt")) + "\n";
  answer["title"] = about.substr(0, about.find('\n'));
  answer["comment"] = about.substr(about.find('\n'));
  try {
    return answerContent(Fields(answer));
  } catch (const Refusal& refusal) {
    throw faultIn(folder, refusal.what());
  }
}

Json readManifest(const fs::path& path) {
  try {
    const auto manifest = Json::parse(readText(path), nullptr, true, true);
    const Fields fields(manifest);
    if (fields.integer("format", 1, INT32_MAX) != 1) throw Refusal(400, "This server reads only format 1.");
    Json known{
        {"format", 1},
        {"title", fields.line("title", {1, 120})},
        {"summary", fields.line("summary", {0, 500})},
        {"order", fields.has("order") ? fields.integer("order", 0, 1'000'000) : 1'000},
        {"fp64", fields.has("fp64") && fields.flag("fp64")},
        {"timeLimitSeconds", fields.has("timeLimitSeconds") ? fields.integer("timeLimitSeconds", 1, 3'600) : 30}};
    for (const auto& member : manifest.items()) {
      if (!known.contains(member.key())) throw Refusal(400, fmt::format("There is no field \"{}\".", member.key()));
    }
    return known;
  } catch (const Json::exception& error) {
    throw faultIn(path, error.what());
  } catch (const Refusal& refusal) {
    throw faultIn(path, refusal.what());
  }
}

Problem readProblem(const fs::path& folder) {
  const auto manifest = readManifest(folder / "problem.json");
  Problem problem{folder.filename().string(), manifest["order"], manifest, {}};
  problem.content.update({{"id", problem.id},
                          {"statement", readText(folder / "statement.md")},
                          {"module", readText(folder / "problem.js")},
                          {"starter", readCode(folder / "starter")}});
  for (const auto& answer : subfolders(folder)) {
    if (answer.filename() != "starter") problem.answers[answer.filename().string()] = readShippedAnswer(answer);
  }
  return problem;
}

}  // namespace

Problems loadProblems(const fs::path& root) {
  if (!fs::is_directory(root)) throw faultIn(root, "There is no such folder. Name the right one with --problems.");
  Problems problems;
  for (const auto& folder : subfolders(root)) problems.push_back(readProblem(folder));
  std::ranges::sort(problems, {}, [](const Problem& problem) { return std::tie(problem.order, problem.id); });
  return problems;
}

Json answerContent(const Fields& fields) {
  constexpr Length code{1, 100'000};
  return {{"title", fields.line("title", {1, 120})},
          {"comment", fields.prose("comment", {0, 10'000})},
          {"script", fields.text("script", code)},
          {"kernel", fields.text("kernel", {0, code.most})}};
}

bool sameContent(const Json& stored, const Json& content) {
  for (const auto& field : content.items()) {
    if (stored[field.key()] != field.value()) return false;
  }
  return true;
}

}  // namespace pagecl::site
