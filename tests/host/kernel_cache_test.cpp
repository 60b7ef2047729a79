#include "supervisor/kernel_cache.hpp"

#include <fstream>
#include <set>

#include "scratch.hpp"

namespace pagecl::supervisor {
namespace {

using KernelCache = testing::InScratchFolder;

TEST_F(KernelCache, NoTwoSitesShareAFolderOrHoldEachOthers) {
  const std::string longest = "https://" + std::string(253, 'a');
  const std::vector<std::string> origins{"https://a.example",
                                         "http://a.example",
                                         "https://a.example:1",
                                         "https://a.example.",
                                         "https://[::1]:1",
                                         "https://[::1:1]",
                                         longest,
                                         longest + ":1",
                                         longest.substr(0, 202)};
  std::set<std::filesystem::path> made;
  for (const auto& origin : origins) {
    for (const auto& top : origins) {
      const auto cache = folder / cacheName(origin, top);
      EXPECT_TRUE(std::filesystem::create_directories(cache)) << cache;
      made.insert(cache);
    }
  }
  for (const auto& cache : made) EXPECT_TRUE(std::filesystem::is_empty(cache)) << cache;
}

TEST_F(KernelCache, EmptyFilesAndDeepFoldersCountToo) {
  for (int file = 0; file < 10; ++file) std::ofstream(folder / std::to_string(file)).close();
  EXPECT_FALSE(isLargerThan(folder, 10 * 4096));
  EXPECT_TRUE(isLargerThan(folder, 9 * 4096));
  std::filesystem::create_directories(folder / "a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a");
  EXPECT_TRUE(isLargerThan(folder, 1 << 30));
}

// MinGW cannot make a link. tests/wide/windows has the host meet one.
#ifndef _WIN32
TEST_F(KernelCache, EmptyingFollowsNoLink) {
  std::filesystem::create_directories(folder / "cache/inner");
  std::filesystem::create_directories(folder / "other/kept");
  std::filesystem::create_directory_symlink(folder / "other", folder / "cache/inner/link");
  emptyFolder(folder / "cache");
  EXPECT_TRUE(std::filesystem::is_empty(folder / "cache"));
  EXPECT_TRUE(std::filesystem::exists(folder / "other/kept"));
}
#endif

}  // namespace
}  // namespace pagecl::supervisor
