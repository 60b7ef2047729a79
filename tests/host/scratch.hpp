#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <random>

namespace pagecl::testing {

/// A test with a folder of its own.
class InScratchFolder : public ::testing::Test {
 protected:
  InScratchFolder() { std::filesystem::create_directory(folder); }
  void TearDown() override { std::filesystem::remove_all(folder); }

  const std::filesystem::path folder =
      std::filesystem::temp_directory_path() / ("pagecl-test-" + std::to_string(std::random_device()()));
};

}  // namespace pagecl::testing
