// The AppContainer that a worker runs in. Each site has its own, so that no worker can open another site's.
//
// A container may use only the files whose rights name it or one of its capabilities. Each path of a `Sandbox` has a
// capability of its own. A right that has been given to one stays on the file, but is of no use to a later worker
// unless its sandbox has that path too.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "os/confinement.hpp"
#include "os/windows/win32.hpp"

namespace pagecl::os {

/// For the worker: the file that it must not be able to open, and why the supervisor could make no container.
inline constexpr const char* canaryVariable = "PAGECL_CANARY";
inline constexpr const char* obstacleVariable = "PAGECL_OBSTACLE";

struct Sid {
  PSID get() { return words.data(); }

  std::array<DWORD, SECURITY_MAX_SID_SIZE / sizeof(DWORD)> words{};
};

struct Admission {
  std::filesystem::path path;
  DWORD rights = 0;
  Sid capability;
};

std::vector<Admission> admissionsOf(const Sandbox& sandbox);

/// For the supervisor. It registers the container, and gives its capabilities their rights. Throws `std::system_error`.
class Container {
 public:
  explicit Container(const Sandbox& sandbox);
  Container(const Container&) = delete;
  Container& operator=(const Container&) = delete;

  SECURITY_CAPABILITIES* capabilities() { return &whole_; }

 private:
  Sid package_;
  std::vector<Admission> admissions_;
  std::vector<SID_AND_ATTRIBUTES> list_;
  SECURITY_CAPABILITIES whole_{};
};

/// The folder that Windows gives to the container of the site with this cache.
std::filesystem::path folderOfContainer(const std::filesystem::path& cache);

/// Makes an ordinary file in the user's profile, and returns its path.
std::filesystem::path layCanary();

/// Removes the containers that Windows has registered for PageCL. Returns how many there were.
int removeContainers();

}  // namespace pagecl::os
