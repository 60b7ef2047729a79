#include "cli/fixture.hpp"
#include "install/doctor.hpp"
#include "install/embedded.hpp"

namespace pagecl::install {
namespace {

using Clock = std::chrono::steady_clock;

/// Fixtures name the first device by its id, -2, and use that number for nothing else.
void aimAt(nlohmann::json& value, const nlohmann::json& device) {
  if (value == -2) value = device;
  if (!value.is_array()) return;
  for (auto& element : value) aimAt(element, device);
}

void checkFixture(Report& report, const settings::Settings& settings, const embedded::Fixture& fixture,
                  const nlohmann::json& device, Clock::time_point deadline) {
  const char* moreTime = "Give it longer, as with --seconds 600.";
  if (Clock::now() > deadline) return report.note(fmt::format("{} was not run: time is up.", fixture.name), moreTime);
  try {
    // Each fixture gets its own worker, so that one crash does not hide the other results.
    supervisor::Client client(settings);
    client.setDeadline(deadline);
    auto steps = cli::parseFixture(std::string(fixture.text));
    for (auto& step : steps) aimAt(step["calls"], device);
    cli::runFixture(steps, client);
    report.ok(fixture.name);
  } catch (const std::runtime_error& error) {
    report.fault(fmt::format("{}, {}", fixture.name, error.what()),
                 Clock::now() > deadline ? moreTime
                                         : "See whether docs/support.md lists this for the driver. If not, report it.");
  }
}

}  // namespace

void checkFixtures(Report& report, const settings::Settings& settings, const nlohmann::json& platforms,
                   std::chrono::seconds time) {
  std::vector<nlohmann::json> devices;
  for (const auto& platform : platforms) {
    devices.insert(devices.end(), platform.at("devices").begin(), platform.at("devices").end());
  }
  const auto end = Clock::now() + time;
  for (std::size_t place = 0; place < devices.size(); ++place) {
    const auto field = [&](const char* name) { return devices[place].value(name, ""); };
    report.section(fmt::format("Fixtures on {} ({}; {}; driver {})", field("name"), field("type"), field("version"),
                               field("driver")));
    // A device that hangs uses up only its own share of the time.
    const auto deadline = Clock::now() + (end - Clock::now()) / static_cast<int>(devices.size() - place);
    for (const auto& fixture : embedded::fixtures)
      checkFixture(report, settings, fixture, devices[place].at("id"), deadline);
  }
}

}  // namespace pagecl::install
