// A function as one `switch` in a loop, in which each large callee is called in only one place.
//
// A GPU's driver inlines every call. An operation on doubles is a call, so the sine of a double would become 37,000
// instructions, which take a minute to compile. Here a call sets its arguments and the case to come back to.
#pragma once

#include "control.hpp"

namespace pagecl::passes {

class Flat final : public Control {
 public:
  Flat(Writer& out, std::set<std::uint32_t> shared) : Control(out), shared_(std::move(shared)) {}

  void openBlocks(std::size_t count) override;
  void openLoop() override;
  bool end() override;
  std::string branch(std::size_t depth) override;
  bool call(std::uint32_t index, const Function& callee) override;
  [[nodiscard]] std::string body() const override;

 private:
  struct Label {
    std::int64_t number;
    bool isLoop;
  };

  /// Ends a case, which goes on at `next`, and starts the case `number`.
  void startCase(std::int64_t next, std::int64_t number);
  /// The variable of this role, place and width, which outlives the cases.
  std::string variable(Text role, std::size_t place, bool wide);
  std::int64_t caseOf(std::uint32_t index, const Function& callee);

  std::set<std::uint32_t> shared_;
  std::vector<Label> open_;
  std::int64_t lastCase_ = 0;
  std::set<std::string> declarations_;
  std::map<std::uint32_t, std::int64_t> calleeCases_;
  std::string calls_;
};

}  // namespace pagecl::passes
