#include "os/windows/launch.hpp"

#include <algorithm>
#include <map>

#include "os/paths.hpp"

namespace pagecl::os {
namespace {

class Attributes {
 public:
  Attributes() {
    constexpr DWORD most = 3;
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(nullptr, most, 0, &size);
    storage_.resize(size);
    check(InitializeProcThreadAttributeList(list(), most, 0, &size), "describe a process");
  }
  ~Attributes() { DeleteProcThreadAttributeList(list()); }
  Attributes(const Attributes&) = delete;
  Attributes& operator=(const Attributes&) = delete;

  LPPROC_THREAD_ATTRIBUTE_LIST list() { return reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(storage_.data()); }
  /// The value must outlive the list.
  void add(DWORD_PTR attribute, void* value, std::size_t size) {
    check(UpdateProcThreadAttribute(list(), 0, attribute, value, size, nullptr, nullptr), "describe a process");
  }

 private:
  std::vector<std::byte> storage_;
};

/// Windows wants the names sorted without regard to case. Those that PageCL passes on are ASCII.
std::wstring blockOf(const Environment& environment) {
  Environment sorted;
  for (const auto& [name, value] : environment) {
    std::string capitals = name;
    for (char& letter : capitals) letter = letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 32) : letter;
    sorted[capitals].assign(name).append("=").append(value);
  }
  std::wstring block;
  for (const auto& [capitals, assignment] : sorted) block.append(widen(assignment)).push_back(L'\0');
  return block + L'\0';
}

}  // namespace

Kernel start(Launch launch, HANDLE job) {
  for (HANDLE handle : launch.handles) {
    check(SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT), "pass a handle");
  }
  Attributes attributes;
  attributes.add(PROC_THREAD_ATTRIBUTE_HANDLE_LIST, launch.handles.data(), launch.handles.size() * sizeof(HANDLE));
  attributes.add(PROC_THREAD_ATTRIBUTE_JOB_LIST, &job, sizeof job);
  if (launch.container != nullptr) {
    attributes.add(PROC_THREAD_ATTRIBUTE_SECURITY_CAPABILITIES, launch.container, sizeof *launch.container);
  }
  STARTUPINFOEXW startup{};
  startup.StartupInfo.cb = sizeof startup;
  startup.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
  startup.StartupInfo.hStdInput = launch.handles.at(0);
  startup.StartupInfo.hStdOutput = launch.handles.at(1);
  startup.StartupInfo.hStdError = launch.handles.at(2);
  startup.lpAttributeList = attributes.list();

  std::wstring line = widen(commandLineOf(launch.words));
  std::wstring variables = launch.environment ? blockOf(*launch.environment) : L"";
  const DWORD flags = launch.flags | EXTENDED_STARTUPINFO_PRESENT | CREATE_UNICODE_ENVIRONMENT;
  PROCESS_INFORMATION made{};
  if (CreateProcessW(launch.program.c_str(), line.data(), nullptr, nullptr, TRUE, flags,
                     launch.environment ? variables.data() : nullptr,
                     launch.folder.empty() ? nullptr : launch.folder.c_str(), &startup.StartupInfo, &made) == 0) {
    fail(GetLastError(), "start", launch.program);
  }
  CloseHandle(made.hThread);
  return Kernel(made.hProcess);
}

std::string commandLineOf(const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words) {
    if (!line.empty()) line += ' ';
    if (!word.empty() && word.find_first_of(" \t\n\v\"") == std::string::npos) {
      line += word;
      continue;
    }
    // Backslashes are special only ahead of a quotation mark, where two stand for one.
    line += '"';
    std::size_t backslashes = 0;
    for (const char letter : word) {
      if (letter == '"') line.append(backslashes + 1, '\\');
      backslashes = letter == '\\' ? backslashes + 1 : 0;
      line += letter;
    }
    line.append(backslashes, '\\') += '"';
  }
  return line;
}

std::optional<std::filesystem::path> findProgram(const std::string& name) {
  const std::wstring folders = widen(environmentVariable("PATH").value_or(systemFolder().string()));
  const bool bare = name.find_first_of("/\\:") == std::string::npos;
  const std::wstring wanted = bare ? widen(name) : std::filesystem::absolute(name).wstring();
  std::wstring found(32768, L'\0');
  const DWORD room = static_cast<DWORD>(found.size());
  found.resize(SearchPathW(folders.c_str(), wanted.c_str(), L".exe", room, found.data(), nullptr));
  if (found.empty()) return std::nullopt;
  return found;
}

}  // namespace pagecl::os
