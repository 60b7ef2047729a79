#include "os/paths.hpp"

#include "os/windows/win32.hpp"

namespace pagecl::os {

std::optional<std::string> environmentVariable(const char* name) {
  const std::wstring wideName = widen(name);
  std::wstring value(GetEnvironmentVariableW(wideName.c_str(), nullptr, 0), L'\0');
  value.resize(GetEnvironmentVariableW(wideName.c_str(), value.data(), static_cast<DWORD>(value.size())));
  if (value.empty()) return std::nullopt;
  return narrow(value);
}

std::filesystem::path homeFolder() { return folderIn("USERPROFILE"); }
std::filesystem::path configHome() { return folderIn("APPDATA"); }
std::filesystem::path configFolder() { return configHome() / "PageCL"; }
std::filesystem::path cacheFolder() { return stateFolder() / "Cache"; }
std::filesystem::path stateFolder() { return folderIn("LOCALAPPDATA") / "PageCL"; }
std::filesystem::path runtimeFolder() { return stateFolder(); }

std::string withoutHome(std::string text) {
  const std::string home = (homeFolder() / "").string();
  for (std::size_t at = 0; (at = text.find(home, at)) != std::string::npos;) text.replace(at, home.size(), "~\\");
  return text;
}

std::filesystem::path executablePath() {
  std::wstring path(32768, L'\0');
  path.resize(GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size())));
  return path;
}

}  // namespace pagecl::os
