// How the dynamic loader finds libraries.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

namespace pagecl::os {

using Paths = std::vector<std::filesystem::path>;

/// The entries of a variable such as `LD_LIBRARY_PATH`, without the empty ones.
Paths listedIn(const char* variable);

/// Where the loader looks for a bare name.
Paths librarySearchPath();

std::optional<std::filesystem::path> findLibrary(const std::filesystem::path& name, const Paths& folders);

/// The files that the loader would load along with `library`. None of their code runs.
Paths dependenciesOf(const std::filesystem::path& library);

/// The folder of .icd files.
std::filesystem::path vendorsFolder();

}  // namespace pagecl::os
