#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.hpp"

// The game's archives. Messages give the cause alone: the caller knows the file's name.
namespace oz {

// The entries' bytes by name. A name is a relative path with `/` that stays inside its folder.
using PackageFiles = std::map<std::string, std::string>;

enum class PackageKind : std::uint8_t {
  World,    // OZWN
  Generic,  // OPZK
};

// What all entries of one package may unpack to. Each is also held to limits::kFileBytes.
inline constexpr std::size_t kMostPackageBytes = std::size_t{256} << 20U;

bool isPackage(std::string_view bytes);

// Refuses a name that is too long for the index, or could lead out of the folder it is unpacked in.
Result<void> checkEntryName(std::string_view name);

// All or nothing: damage, a bad name or a size over the limits refuses the whole package.
Result<PackageFiles> readPackage(std::string_view bytes);

// The entries' names, and one entry's bytes. These unpack nothing else.
Result<std::vector<std::string>> listPackage(std::string_view bytes);
Result<std::string> readPackageEntry(std::string_view bytes, std::string_view name);

// The same files give the same bytes. Refuses what readFile and readPackage would not take back.
Result<std::string> writePackage(const PackageFiles& files, PackageKind kind = PackageKind::World);

// The name of the entry that the game loads as the world.
std::optional<std::string> worldEntry(const PackageFiles& files);

}  // namespace oz
