#include "api/call.hpp"

#include <fmt/format.h>

#include "secrets.hpp"

namespace pagecl::site {
namespace {

constexpr std::size_t pageSize = 50;
constexpr int rateMinutes = 10;

std::string counterName(Rate rate, const std::string& who) { return digest(fmt::format("{}\n{}", rate.what, who)); }

std::string receiptName(const Call& call, const std::string& scope) {
  return digest(fmt::format("{}\n{}\n{}", call.userId(), call.body.line("key", {1, 100}), scope));
}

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

Json Call::rows(std::string_view sql, Json parameters) const {
  parameters.update(caller());
  return db.rows(sql, parameters);
}

Json Call::page(std::string_view sql, Json parameters) const {
  parameters["cursor"] = queryId("cursor");
  parameters["count"] = pageSize + 1;
  auto items = rows(sql, parameters);
  if (items.size() <= pageSize) return {{"items", items}, {"next", nullptr}};
  items.erase(pageSize);
  return {{"items", items}, {"next", items.back()["id"]}};
}

Json Call::requireAllowance(Rate rate, const std::string& who, int amount) const {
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
  return counter;
}

void Call::spend(Rate rate, const std::string& who, int amount) const {
  db.execute("dropOldCounters");
  db.execute("setCounter", requireAllowance(rate, who, amount));
}

void Call::forgive(Rate rate, const std::string& who) const {
  db.execute("dropCounter", {{"counter", counterName(rate, who)}});
}

std::optional<Id> Call::findReceipt(const std::string& scope) const {
  const auto found = body.has("key") ? db.row("findReceipt", {{"digest", receiptName(*this, scope)}}) : std::nullopt;
  return found ? std::optional(found->at("id").get<Id>()) : std::nullopt;
}

void Call::keepReceipt(const std::string& scope, Id made) const {
  if (body.has("key")) db.execute("setReceipt", {{"digest", receiptName(*this, scope)}, {"id", made}});
}

}  // namespace pagecl::site
