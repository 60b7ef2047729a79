// The worker's side of confinement. It has been put into its container as it started, and takes nothing on trust.
#include <algorithm>
#include <cstdio>

#include "os/confinement.hpp"
#include "os/paths.hpp"
#include "os/windows/container.hpp"
#include "os/windows/registry.hpp"

namespace pagecl::os {
namespace {

/// PageCL's own capabilities stand for paths. Any other capability, such as one for the network, fails the check.
bool hasOnlyOurCapabilities(HANDLE token, const Sandbox& sandbox) {
  DWORD size = 0;
  GetTokenInformation(token, TokenCapabilities, nullptr, 0, &size);
  std::vector<std::byte> storage(std::max<std::size_t>(size, sizeof(TOKEN_GROUPS)));
  if (GetTokenInformation(token, TokenCapabilities, storage.data(), size, &size) == 0) return false;
  auto* held = reinterpret_cast<TOKEN_GROUPS*>(storage.data());
  auto ours = admissionsOf(sandbox);
  return std::all_of(held->Groups, held->Groups + held->GroupCount, [&ours](const SID_AND_ATTRIBUTES& capability) {
    return std::ranges::any_of(ours, [&](Admission& one) { return EqualSid(capability.Sid, one.capability.get()); });
  });
}

/// Whether opening the file fails with "access denied". No other failure shows that the file is barred.
bool isDenied(const std::filesystem::path& file, DWORD access) {
  return !openFile(file, access) && GetLastError() == ERROR_ACCESS_DENIED;
}

std::vector<std::string> gapsInConfinement(const Sandbox& sandbox) {
  std::vector<std::string> gaps;
  HANDLE opened = nullptr;
  OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &opened);
  const Kernel token(opened);
  DWORD contained = 0;
  DWORD size = 0;
  if (GetTokenInformation(opened, TokenIsAppContainer, &contained, sizeof contained, &size) == 0 || contained == 0) {
    gaps.emplace_back("is not in an AppContainer");
  } else if (!hasOnlyOurCapabilities(opened, sandbox)) {
    gaps.emplace_back("has a capability that PageCL did not give it");
  }
  const std::filesystem::path canary = environmentVariable(canaryVariable).value_or("");
  if (!isDenied(canary, FILE_READ_DATA)) gaps.emplace_back("is not kept from reading the user's files");
  if (!isDenied(canary, FILE_WRITE_DATA)) gaps.emplace_back("is not kept from writing them");
  return gaps;
}

}  // namespace

Confined enterSandbox(const Sandbox& sandbox) {
  // Windows points these into a container's own folder, where the cache's limit would not count the files.
  for (const wchar_t* name : {L"TEMP", L"TMP"}) SetEnvironmentVariableW(name, (sandbox.cache.main / "tmp").c_str());
  const auto gaps = sandbox.mode == ConfinementMode::off ? std::vector<std::string>() : gapsInConfinement(sandbox);
  if (!gaps.empty()) {
    std::string cause = "the worker " + gaps.front();
    for (std::size_t index = 1; index < gaps.size(); ++index) cause += ", and " + gaps[index];
    if (const auto obstacle = environmentVariable(obstacleVariable)) cause += " (" + *obstacle + ")";
    if (sandbox.mode == ConfinementMode::required) throw Unconfined(cause);
    std::fprintf(stderr, "not fully confined: %s\n", cause.c_str());
    std::fflush(stderr);
  }
  return {sandbox.cache.main, {}};
}

std::optional<std::string> refuseSystemCall(const Handle& /*refusals*/) { return std::nullopt; }

std::string describeSystem() {
  const auto fact = [](const char* name) {
    return readRegistry(Hive::machine, R"(SOFTWARE\Microsoft\Windows NT\CurrentVersion)", name).value_or("unknown");
  };
  // Windows 11 calls itself Windows 10 here, so the build is what tells them apart.
  return fact("ProductName") + ", build " + fact("CurrentBuildNumber") + " on " +
         environmentVariable("PROCESSOR_ARCHITECTURE").value_or("an unknown processor");
}

}  // namespace pagecl::os
