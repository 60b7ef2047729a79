// What `doctor` prints: one line for each finding, and a cure under each that is not well.
#pragma once

#include <fmt/core.h>

#include <cstdio>
#include <string_view>

#include "os/paths.hpp"

namespace pagecl::install {

class Report {
 public:
  /// A report that is meant for strangers writes the home folder as `~`.
  explicit Report(bool forStrangers) : forStrangers_(forStrangers) {}

  void print(const std::string& text) const {
    fmt::print("{}\n", forStrangers_ ? os::withoutHome(text) : text);
    // The next check may hang in a driver.
    std::fflush(stdout);
  }

  void section(std::string_view title) const { print(fmt::format("\n{}", title)); }
  void ok(std::string_view text) const { line("ok", text); }

  /// Something that PageCL works in spite of.
  void note(std::string_view problem, std::string_view cure) const {
    line("note", problem);
    line("", fmt::format("Cure: {}", cure));
  }

  void fault(std::string_view problem, std::string_view cure) {
    ++faults_;
    line("FAULT", problem);
    line("", fmt::format("Cure: {}", cure));
  }

  [[nodiscard]] int faults() const { return faults_; }

 private:
  void line(std::string_view label, std::string_view text) const { print(fmt::format("  {:<6} {}", label, text)); }

  bool forStrangers_;
  int faults_ = 0;
};

}  // namespace pagecl::install
