// What `doctor` prints: one line for each finding, and a cure under each that is not well.
#pragma once

#include <fmt/core.h>

#include <cstdio>
#include <string_view>

namespace pagecl::install {

class Report {
 public:
  static void section(std::string_view title) { fmt::print("\n{}\n", title); }
  static void ok(std::string_view text) { line("ok", text); }

  /// Something that PageCL works in spite of.
  static void note(std::string_view problem, std::string_view cure) {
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
  static void line(std::string_view label, std::string_view text) {
    fmt::print("  {:<6} {}\n", label, text);
    // The next check may hang in a driver.
    std::fflush(stdout);
  }

  int faults_ = 0;
};

}  // namespace pagecl::install
