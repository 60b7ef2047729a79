#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <thread>

#include "os/files.hpp"
#include "property.hpp"
#include "scratch.hpp"
#include "settings/origin.hpp"
#include "settings/store.hpp"

namespace pagecl::settings {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

constexpr const char* site = "https://site.example";
constexpr const char* frame = "https://frame.example";

TEST(Origin, EverySpellingGivesTheOneThatWasMeant) {
  for (const char* typed : {"https://example.com", "HTTPS://Example.COM", "https://example.com/",
                            " https://example.com\r\n", "https://example.com:443", "https://example.com:0443/a/b?c=d#e",
                            "https://example.com?a:1", "https://example.com\\@other.example"}) {
    EXPECT_EQ(normaliseOrigin(typed), "https://example.com") << typed;
  }
  EXPECT_EQ(normaliseOrigin("http://localhost:80/"), "http://localhost");
  EXPECT_EQ(normaliseOrigin("http://localhost:443"), "http://localhost:443");
  EXPECT_EQ(normaliseOrigin("http://10.0.0.1.example:81/a b"), "http://10.0.0.1.example:81");
  EXPECT_EQ(normaliseOrigin("http://[::1]"), "http://[::1]");
  EXPECT_EQ(normaliseOrigin("http://[::1]:8080/"), "http://[::1]:8080");
}

TEST(Origin, ARefusalGivesTheCure) {
  for (const auto& example : std::vector<std::pair<const char*, const char*>>{
           {"Example.COM/path", "Write https://example.com,"},
           {"localhost:8080", "Write https://localhost:8080"},
           {"", "needs a scheme"},
           {"null", "needs a scheme"},
           {"file:///a.html", "not an http"},
           {"https://", "one host"},
           {"https://*.example.com", "wildcards"},
           {"https://bank.example@other.example", "user names"},
           {"https://..", "one host"},
           {"https://example.com:65536", "port"},
           {"https://bücher.example", "xn--"},
       }) {
    EXPECT_THAT([&] { normaliseOrigin(example.first); },
                ThrowsMessage<std::invalid_argument>(HasSubstr(example.second)))
        << example.first;
  }
}

TEST(Origin, NormalisingTwiceChangesNothing) {
  EXPECT_ALWAYS([] {
    const auto tail =
        *rc::gen::scale(0.1, rc::gen::container<std::string>(rc::gen::elementOf(std::string("aZ.-:/84"))));
    try {
      const std::string once = normaliseOrigin("http://a" + tail);
      RC_ASSERT(normaliseOrigin(once) == once);
    } catch (const std::invalid_argument&) {
      RC_ASSERT(tail.find(':') != std::string::npos);
    }
  });
}

TEST(Grants, AFrameNeedsItsOwnGrantUnderThatTop) {
  Settings settings;
  settings.setAccess(site, site, Access::allow);
  settings.setAccess(frame, frame, Access::allow);
  EXPECT_EQ(settings.decide(frame, site), Access::ask);
  settings.setAccess(frame, site, Access::allow);
  EXPECT_EQ(settings.decide(frame, site), Access::allow);
  EXPECT_EQ(settings.decide(site, frame), Access::ask);
  EXPECT_EQ(settings.decide(frame, "https://third.example"), Access::ask);
}

TEST(Grants, ARefusedSiteCannotAskThroughFrames) {
  Settings settings;
  settings.setAccess(site, site, Access::deny);
  EXPECT_EQ(settings.decide(frame, site), Access::deny);
  EXPECT_EQ(settings.decide(site, frame), Access::deny);
  settings.setAccess(frame, site, Access::allow);
  EXPECT_EQ(settings.decide(frame, site), Access::allow);
  settings.setAccess(site, site, Access::off);
  EXPECT_EQ(settings.decide(frame, site), Access::deny);
}

class SettingsFile : public testing::InScratchFolder {
 protected:
  void allow(const std::string& origin) const {
    store.update([&](Settings& settings) { settings.setAccess(origin, origin, Access::allow); });
  }

  const Store store{folder / "settings.json"};
};

TEST_F(SettingsFile, AMissingOneMeansTheDefaults) {
  EXPECT_EQ(store.load().error, "");
  EXPECT_EQ(toJson(store.load().settings), toJson(Settings()));
}

TEST_F(SettingsFile, WritersAtOnceLoseNothingAndAReaderNeverSeesAPart) {
  std::vector<std::jthread> writers(8);
  for (std::size_t writer = 0; writer < writers.size(); ++writer) {
    writers[writer] = std::jthread([this, writer] {
      for (int turn = 0; turn < 4; ++turn) {
        allow("http://host" + std::to_string(writer) + ':' + std::to_string(turn));
        EXPECT_EQ(store.load().error, "");
      }
    });
  }
  writers.clear();
  EXPECT_EQ(store.load().settings.sites.size(), 32U);
}

TEST_F(SettingsFile, OneThatIsNotUnderstoodGrantsNothingAndIsKept) {
  const std::string sites = R"("sites":[{"origin":"https://site.example","access":"allow"}])";
  for (const auto& [content, cause] : std::vector<std::pair<std::string, const char*>>{
           {"", "not JSON"},
           {R"({"version":1,)" + sites, "not JSON"},
           {"[]", "version"},
           {'{' + sites + '}', "version"},
           {R"({"version":2,)" + sites + '}', "upgrade"},
           {R"({"version":1,"limits":{"objects":-1},)" + sites + '}', "objects"},
           {R"({"version":1,"confinement":{"mode":"of"},)" + sites + '}', "best-effort"},
           {R"({"version":1,"confinement":{"read":["here"]},)" + sites + '}', "absolute"},
           {R"({"version":1,"sites":[7]})", R"(site number 1, "origin")"},
           {(R"({"version":1,)" + sites).append(",").append(sites).append("}"), R"("sites" is given twice)"},
           {R"({"version":1,"Sites":[],)" + sites + '}', R"("sites" is given twice)"},
           {R"({"version":1,"limits":{"waitSecond":5},)" + sites + '}', R"(Did you mean "waitSeconds")"},
           {R"({"version":1,"sites":[{"origin":"http://a","tpo":"http://b","access":"allow"}]})", R"("tpo")"},
           {R"({"version":1,"sites":[{"origin":"http://a","topOrigin":"http://b","access":"allow"}]})", "topOrigin"},
           {std::string(100'000, '['), "nests"},
       }) {
    os::replaceFile(store.path(), content);
    EXPECT_THAT(store.load().error, HasSubstr(cause));
    EXPECT_EQ(store.load().settings.decide(site, site), Access::ask);
    EXPECT_THROW(allow(site), std::runtime_error);
    EXPECT_EQ(os::readFile(store.path()), content);
  }
}

TEST_F(SettingsFile, AChangeKeepsUnknownFieldsAndFreezesNoDefault) {
  os::replaceFile(store.path(),
                  "\xef\xbb\xbf{\"version\":1,\r\n\"later\":true,\"limits\":{\"soon\":1,\"objects\":1e3}}");
  store.update([](Settings& settings) { settings.limits.waitSeconds = 5; });
  EXPECT_EQ(nlohmann::json::parse(os::readFile(store.path()).value_or("")),
            R"({"version":1,"later":true,"limits":{"soon":1,"objects":1000,"waitSeconds":5}})"_json);
}

TEST_F(SettingsFile, CapitalsAndSpacesInKeysAndChoicesChangeNothing) {
  os::replaceFile(store.path(), R"({"Version":1,"LIMITS":{"waitseconds":5,"cache_bytes":7},"Lane":"Port",
      "Sites":[{"Origin":"https://frame.example","Top":"https://site.example","access ":" Allow "}]})");
  allow("https://third.example");
  const Settings settings = store.load().settings;
  EXPECT_EQ(settings.decide(frame, site), Access::allow);
  EXPECT_EQ(settings.decide(frame, frame), Access::ask);
  EXPECT_EQ(settings.limits.waitSeconds, 5U);
  EXPECT_EQ(settings.limits.cacheBytes, 7U);
  EXPECT_EQ(settings.lane, Lane::port);
}

// MinGW cannot make a link.
#ifndef _WIN32
TEST_F(SettingsFile, ALinkStaysALink) {
  os::replaceFile(folder / "kept/pagecl.json", R"({"version":1})");
  std::filesystem::create_symlink(folder / "kept/pagecl.json", store.path());
  allow(site);
  EXPECT_TRUE(std::filesystem::is_symlink(store.path()));
  EXPECT_EQ(Store(folder / "kept/pagecl.json").load().settings.decide(site, site), Access::allow);
}
#endif

}  // namespace
}  // namespace pagecl::settings
