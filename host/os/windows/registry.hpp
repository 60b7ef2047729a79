// Texts in the registry. A failure to write throws `std::system_error`.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace pagecl::os {

/// `machine32` is the machine's registry as 32-bit programs see it.
enum class Hive : std::uint8_t { user, machine32, machine };

/// An empty `name` means the key's default value.
std::optional<std::string> readRegistry(Hive hive, const std::string& key, const std::string& name = "");

/// Writing and removing apply to the user's own part of the registry. Removing returns whether the key existed.
void writeRegistry(const std::string& key, const std::string& text);
bool removeRegistryKey(const std::string& key);

/// Adds a folder to the user's PATH, or takes it out, and leaves the rest as it is. Returns whether it had to.
bool setOnUserPath(const std::filesystem::path& folder, bool wanted);

}  // namespace pagecl::os
