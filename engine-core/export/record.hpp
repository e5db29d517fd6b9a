#pragma once

#include <map>
#include <string>

#include "system/files.hpp"

// What a world's exports have written, kept in the user's state folder. It tells our own files from
// everyone else's, and without it every file counts as another's.
namespace oz {

struct Exported {
  std::string checksum;
  Path target;          // of the export that needed it last
  bool wasNew = false;  // it took no other file's place
};
using ExportRecord = std::map<Path, Exported>;

std::string checksumOfBytes(std::string_view bytes);

// Empty for a world that has no file, and where there is no state folder.
Path exportRecordFile(const Path& stateFolder, const Path& world);
ExportRecord readExportRecord(const Path& file);
std::string exportRecordText(const ExportRecord& record);

}  // namespace oz
