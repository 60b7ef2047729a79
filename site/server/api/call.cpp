#include "api/call.hpp"

#include <fmt/format.h>

#include "secrets.hpp"

namespace pagecl::site {
namespace {

constexpr std::size_t pageSize = 50;
constexpr int rateMinutes = 10;

std::string counterName(Rate rate, const std::string& who) { return digest(fmt::format("{}\n{}", rate.what, who)); }

}  // namespace

const User& Call::requireMember() const {
  if (!user) throw Refusal(401, "Sign in first.");
  return *user;
}

const User& Call::requireModerator() const {
  const auto& member = requireMember();
  if (!isModerator()) throw Refusal(403, "Only a moderator can do this.");
  return member;
}

const Problem& Call::problem(const std::string& id) const {
  for (const auto& candidate : problems) {
    if (candidate.id == id) return candidate;
  }
  throw Refusal(404, fmt::format("There is no problem \"{}\".", id));
}

Id Call::queryId(const std::string& name) const {
  const auto digits = query.line(name, {0, 15});
  if (digits.find_first_not_of("0123456789") != std::string::npos) {
    throw Refusal(400, fmt::format("The parameter \"{}\" must be a whole number.", name));
  }
  return digits.empty() ? 0 : std::stoll(digits);
}

Json Call::page(std::string_view sql, Json parameters) const {
  parameters["cursor"] = queryId("cursor");
  parameters["count"] = pageSize + 1;
  auto items = db.rows(sql, parameters);
  if (items.size() <= pageSize) return {{"items", items}, {"next", nullptr}};
  items.erase(pageSize);
  return {{"items", items}, {"next", items.back()["id"]}};
}

void Call::spend(Rate rate, const std::string& who, int amount) const {
  db.execute("dropOldCounters");
  const Json key{{"counter", counterName(rate, who)}};
  auto counter = db.row("findCounter", key).value_or(Json{{"used", 0}, {"expires", currentTime() + rateMinutes * 60}});
  const int used = counter["used"].get<int>() + amount;
  if (used > rate.most) {
    const auto wait = std::max<std::int64_t>(1, counter["expires"].get<std::int64_t>() - currentTime());
    throw Refusal(429,
                  fmt::format("The limit is {} {} in {} minutes. Try again in {} min.", rate.most, rate.what,
                              rateMinutes, (wait + 59) / 60),
                  wait);
  }
  counter.update(key);
  counter["used"] = used;
  db.execute("setCounter", counter);
}

void Call::forgive(Rate rate, const std::string& who) const {
  db.execute("dropCounter", {{"counter", counterName(rate, who)}});
}

}  // namespace pagecl::site
