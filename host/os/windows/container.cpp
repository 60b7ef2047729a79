#include "os/windows/container.hpp"

#include <aclapi.h>
#include <userenv.h>

#include "os/files.hpp"
#include "os/paths.hpp"

namespace pagecl::os {
namespace {

constexpr std::wstring_view namePrefix = L"pagecl.worker.";
// NOLINTBEGIN(misc-redundant-expression): these sets of rights overlap.
constexpr DWORD readingRights = FILE_GENERIC_READ | FILE_GENERIC_EXECUTE;
constexpr DWORD writingRights = readingRights | FILE_GENERIC_WRITE | DELETE;
// NOLINTEND(misc-redundant-expression)

/// It has the form that Windows gives to a capability's name: S-1-15-3-1024 and a SHA-256.
Sid capabilityFor(const std::string& name, DWORD rights) {
  constexpr DWORD namedCapability = 1024;
  const auto digest = digestOf("pagecl " + hexOf(rights) + ' ' + name);
  Sid sid;
  SID_IDENTIFIER_AUTHORITY authority = {SECURITY_APP_PACKAGE_AUTHORITY};
  InitializeSid(sid.get(), &authority, static_cast<BYTE>(2 + digest.size()));
  *GetSidSubAuthority(sid.get(), 0) = SECURITY_CAPABILITY_BASE_RID;
  *GetSidSubAuthority(sid.get(), 1) = namedCapability;
  for (DWORD index = 0; index < digest.size(); ++index) *GetSidSubAuthority(sid.get(), 2 + index) = digest[index];
  return sid;
}

bool isNamedIn(ACL* rights, PSID sid) {
  for (DWORD index = 0; index < rights->AceCount; ++index) {
    void* entry = nullptr;
    if (GetAce(rights, index, &entry) == 0) continue;
    auto* allowed = static_cast<ACCESS_ALLOWED_ACE*>(entry);
    if (allowed->Header.AceType == ACCESS_ALLOWED_ACE_TYPE && EqualSid(&allowed->SidStart, sid) != 0) return true;
  }
  return false;
}

/// Returns an error's code, or 0.
DWORD admit(Admission& admission) {
  using Local = std::unique_ptr<void, decltype(&LocalFree)>;
  std::wstring path = admission.path.wstring();
  ACL* before = nullptr;
  PSECURITY_DESCRIPTOR descriptor = nullptr;
  DWORD error = GetNamedSecurityInfoW(path.c_str(), SE_FILE_OBJECT, DACL_SECURITY_INFORMATION, nullptr, nullptr,
                                      &before, nullptr, &descriptor);
  const Local descriptorOwner(descriptor, LocalFree);
  // A change is copied to every file below a folder, so it is made only once.
  if (error != 0 || before == nullptr || isNamedIn(before, admission.capability.get())) return error;

  EXPLICIT_ACCESS_W entry{admission.rights, GRANT_ACCESS, SUB_CONTAINERS_AND_OBJECTS_INHERIT, {}};
  BuildTrusteeWithSidW(&entry.Trustee, admission.capability.get());
  ACL* after = nullptr;
  error = SetEntriesInAclW(1, &entry, before, &after);
  const Local afterOwner(after, LocalFree);
  if (error != 0) return error;
  return SetNamedSecurityInfoW(path.data(), SE_FILE_OBJECT, DACL_SECURITY_INFORMATION, nullptr, nullptr, after,
                               nullptr);
}

/// A cache's own name is a digest of its site's.
std::wstring nameOfContainer(const std::filesystem::path& cache) {
  return std::wstring(namePrefix) + cache.filename().wstring();
}

std::filesystem::path packagesFolder() { return folderIn("LOCALAPPDATA") / "Packages"; }

Sid registerContainer(const std::wstring& name) {
  // Wine lacks this function, and would end the process at a call to it.
  const auto create = reinterpret_cast<decltype(&CreateAppContainerProfile)>(
      reinterpret_cast<void*>(GetProcAddress(GetModuleHandleW(L"userenv.dll"), "CreateAppContainerProfile")));
  check(create != nullptr, "create an AppContainer");
  PSID made = nullptr;
  HRESULT result = create(name.c_str(), L"PageCL", L"Runs one site's kernels", nullptr, 0, &made);
  if (result == HRESULT_FROM_WIN32(ERROR_ALREADY_EXISTS)) {
    result = DeriveAppContainerSidFromAppContainerName(name.c_str(), &made);
  }
  if (FAILED(result)) fail(result, "create an AppContainer (0x" + hexOf(result) + ")");
  Sid sid;
  CopySid(sizeof sid.words, sid.get(), made);
  FreeSid(made);
  return sid;
}

}  // namespace

std::vector<Admission> admissionsOf(const Sandbox& sandbox) {
  // The worker must arrive at the same list, and Windows may spell the program's path otherwise for it.
  std::vector<Admission> all{{executablePath(), readingRights, capabilityFor("program", readingRights)}};
  const auto add = [&all](const std::filesystem::path& path, DWORD rights) {
    Sid capability = capabilityFor(path.string(), rights);
    // Windows refuses a token that would have a capability twice.
    for (const Admission& other : all) {
      if (other.capability.words == capability.words) return;
    }
    all.push_back({path, rights, capability});
  };
  add(sandbox.cache.main, writingRights);
  add(sandbox.cache.spare, writingRights);
  for (const auto& path : sandbox.read) add(path, readingRights);
  for (const auto& path : sandbox.write) add(path, writingRights);
  return all;
}

Container::Container(const Sandbox& sandbox) : admissions_(admissionsOf(sandbox)) {
  // Neither registering a container nor changing a file's rights is safe against another process that does the same.
  const Locks turn(stateFolder() / "containers.lock");
  turn.take(0);
  for (Admission& admission : admissions_) {
    // Another path may be missing, or the system's. What is under Program Files is open to every container already.
    const bool essential = admission.path == sandbox.cache.main || admission.path == sandbox.cache.spare;
    const DWORD error = admit(admission);
    if (error != 0 && essential) fail(error, "let the worker into", admission.path);
    list_.push_back({admission.capability.get(), SE_GROUP_ENABLED});
  }
  package_ = registerContainer(nameOfContainer(sandbox.cache.main));
  whole_ = {package_.get(), list_.data(), static_cast<DWORD>(list_.size()), 0};
}

std::filesystem::path folderOfContainer(const std::filesystem::path& cache) {
  return packagesFolder() / nameOfContainer(cache) / "AC";
}

std::filesystem::path layCanary() {
  std::filesystem::path path = stateFolder() / "canary";
  check(openFile(path, GENERIC_READ | GENERIC_WRITE, OPEN_ALWAYS) != nullptr, "create", path);
  return path;
}

void removeSystemCache(const std::filesystem::path& cache) {
  if (exists(folderOfContainer(cache).parent_path())) DeleteAppContainerProfile(nameOfContainer(cache).c_str());
}

int removeContainers() {
  int count = 0;
  for (const auto& folder : entriesOf(packagesFolder())) {
    const std::wstring name = folder.filename().wstring();
    if (name.starts_with(namePrefix) && SUCCEEDED(DeleteAppContainerProfile(name.c_str()))) ++count;
  }
  return count;
}

}  // namespace pagecl::os
