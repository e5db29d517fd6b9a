#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "base/result.hpp"

namespace oz {

using Path = std::filesystem::path;

// Text is UTF-8 everywhere. These two are the only way between it and a path, because the
// standard conversions use the ANSI code page on Windows. Separators come out as `/`.
Path pathFromText(std::string_view utf8);
std::string pathText(const Path& path);

// Absolute and without `.` or `..`. Links are not followed.
Path absolutePath(const Path& path);

// Inside the folder, at any depth, by the names alone. Both are as absolutePath gives them.
bool isUnder(const Path& file, const Path& folder);

// "path: cause", safe to print.
Error fileError(const Path& path, std::string_view cause);

// Refuses what is not a regular file or is over limits::kFileBytes.
Result<std::string> readFile(const Path& path);

// Refuses a file that is read-only, and what is no file.
Result<void> checkWritable(const Path& path);

// Writes a temporary file, syncs it and renames it over the target, so that a failure or a crash
// leaves the old file whole. Follows links and keeps the old file's permissions.
Result<void> writeFileAtomically(const Path& path, std::string_view bytes);
// Those that a killed writer has left in the folder.
void removeLeftTemporaries(const Path& folder);

// The folder of the running program, and the one with its shaders, fonts and GameData.
Path programFolder();
Path resourceFolder();

}  // namespace oz
