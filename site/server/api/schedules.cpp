#include "api/schedules.hpp"

#include <fmt/chrono.h>

namespace pagecl::site {
namespace {

constexpr std::int64_t endOfYear9999 = 253'402'300'799;

std::string utcDate(std::time_t time) { return fmt::format("{:%Y-%m-%d at %H:%M} UTC", fmt::gmtime(time)); }

}  // namespace

Json scheduleOf(Connection& db, const std::string& problem) {
  auto schedule =
      db.row("findSchedule", {{"problem", problem}}).value_or(Json{{"opens", 0}, {"closes", 0}, {"hideAnswers", 0}});
  const bool closed = schedule["closes"] != 0 && schedule["closes"] <= currentTime();
  const bool hiding = schedule["hideAnswers"] != 0;
  schedule["hideAnswers"] = hiding;
  schedule["hidden"] = hiding && !closed;
  schedule["state"] = schedule["opens"] > currentTime() ? "upcoming" : closed ? "closed" : "open";
  return schedule;
}

const Problem& subjectProblem(const Call& call) {
  const auto& problem = call.problem(call.subject);
  const auto schedule = scheduleOf(call.db, problem.id);
  if (schedule["state"] == "upcoming" && !call.isModerator()) {
    throw Refusal(403, fmt::format("This problem opens on {}.", utcDate(schedule["opens"])));
  }
  return problem;
}

void requireNotClosed(const Call& call, const Problem& problem) {
  const auto schedule = scheduleOf(call.db, problem.id);
  if (schedule["state"] == "closed" && !call.isModerator()) {
    throw Refusal(403,
                  fmt::format("This problem closed on {}, and takes no more answers.", utcDate(schedule["closes"])));
  }
}

Json changeSchedule(Call& call) {
  call.requireModerator();
  const auto& problem = call.problem(call.subject).id;
  const auto opens = call.body.integer("opens", 0, endOfYear9999);
  const auto closes = call.body.integer("closes", 0, endOfYear9999);
  const auto hide = static_cast<int>(call.body.flag("hideAnswers"));
  if (closes != 0 && closes <= opens) throw Refusal(400, "The problem must close after it opens.");
  Transaction transaction(call.db);
  call.db.execute("setSchedule", {{"problem", problem}, {"opens", opens}, {"closes", closes}, {"hideAnswers", hide}});
  transaction.commit();
  return scheduleOf(call.db, problem);
}

}  // namespace pagecl::site
