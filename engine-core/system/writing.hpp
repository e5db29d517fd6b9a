#pragma once

#include <map>
#include <memory>

#include "system/files.hpp"
#include "system/job.hpp"

// Writes that take more than one step.
namespace oz {

// Writes the files, with their folders, and removes those that have no bytes. After a failure every
// file is as it was. Those that have these bytes already are not touched.
Result<void> writeTogether(const std::map<Path, std::shared_ptr<const std::string>>& files);
// The same, with its progress. To be cancelled counts as a failure.
Result<void> writeTogether(const std::map<Path, std::shared_ptr<const std::string>>& files,
                           JobControl& control);

inline constexpr std::string_view kPngSignature = "\x89PNG";
// For a picture or a recording, which takes the place only of a file that begins with `signature`.
Result<void> writeOverItsKind(const Path& path, std::string_view bytes, std::string_view signature);

// The bytes outlive this process at once, and a power cut after syncToDisk.
Result<void> appendToFile(const Path& path, std::string_view bytes);
void syncToDisk(const Path& path);

// A second name for a file, which needs no special rights.
Result<void> linkFile(const Path& original, const Path& link);

}  // namespace oz
