#include "os/windows/registry.hpp"

#include "os/windows/win32.hpp"

namespace pagecl::os {
namespace {

struct Text {
  std::wstring text;
  DWORD type = REG_EXPAND_SZ;
  /// 0, or why it could not be read.
  LSTATUS status = ERROR_MORE_DATA;
};

Text readText(Hive hive, const std::wstring& key, const std::wstring& name) {
  const DWORD view = hive == Hive::machine32 ? RRF_SUBKEY_WOW6432KEY : RRF_SUBKEY_WOW6464KEY;
  Text value;
  for (DWORD size = 4096; value.status == ERROR_MORE_DATA;) {
    value.text.assign(size / sizeof(wchar_t) + 1, L'\0');
    value.status =
        RegGetValueW(hive == Hive::user ? HKEY_CURRENT_USER : HKEY_LOCAL_MACHINE, key.c_str(), name.c_str(),
                     RRF_RT_REG_SZ | RRF_RT_REG_EXPAND_SZ | RRF_NOEXPAND | view, &value.type, value.text.data(), &size);
  }
  value.text.resize(value.status == 0 ? value.text.find(L'\0') : 0);
  return value;
}

void writeText(const std::wstring& key, const wchar_t* name, const std::wstring& text, DWORD type) {
  const auto size = static_cast<DWORD>((text.size() + 1) * sizeof(wchar_t));
  const LSTATUS status = RegSetKeyValueW(HKEY_CURRENT_USER, key.c_str(), name, type, text.c_str(), size);
  if (status != 0) fail(status, "write the registry key", L"HKCU\\" + key);
}

bool isSameFolder(std::wstring_view entry, const std::wstring& folder) {
  if (entry.ends_with(L'\\')) entry.remove_suffix(1);
  return CompareStringOrdinal(entry.data(), static_cast<int>(entry.size()), folder.c_str(), -1, TRUE) == CSTR_EQUAL;
}

}  // namespace

std::optional<std::string> readRegistry(Hive hive, const std::string& key, const std::string& name) {
  const Text value = readText(hive, widen(key), widen(name));
  if (value.status != 0) return std::nullopt;
  return narrow(value.text);
}

void writeRegistry(const std::string& key, const std::string& text) {
  writeText(widen(key), nullptr, widen(text), REG_SZ);
}

bool removeRegistryKey(const std::string& key) {
  const LSTATUS status = RegDeleteKeyW(HKEY_CURRENT_USER, widen(key).c_str());
  if (status != 0 && status != ERROR_FILE_NOT_FOUND) fail(status, "remove the registry key", "HKCU\\" + key);
  return status == 0;
}

bool setOnUserPath(const std::filesystem::path& folder, bool wanted) {
  if (folder.native().find(L';') != std::wstring::npos) {
    if (wanted) fail(ERROR_INVALID_NAME, "put a name with a semicolon on the PATH:", folder);
    return false;
  }
  const Text before = readText(Hive::user, L"Environment", L"Path");
  if (before.status != 0 && before.status != ERROR_FILE_NOT_FOUND) fail(before.status, "read your PATH");

  // Each entry is followed by a semicolon here, the last one too.
  std::wstring list = before.text.empty() ? L"" : before.text + L';';
  bool found = false;
  for (std::size_t at = 0; at < list.size();) {
    const std::size_t length = list.find(L';', at) - at;
    const bool ours = isSameFolder(std::wstring_view(list).substr(at, length), folder.native());
    found = found || ours;
    if (ours) list.erase(at, length + 1);
    if (!ours) at += length + 1;
  }
  if (found == wanted) return false;
  if (wanted) list += folder.native() + L';';
  if (list.empty()) {
    RegDeleteKeyValueW(HKEY_CURRENT_USER, L"Environment", L"Path");
  } else {
    list.pop_back();
    writeText(L"Environment", L"Path", list, before.status == 0 ? before.type : REG_EXPAND_SZ);
  }
  return true;
}

}  // namespace pagecl::os
