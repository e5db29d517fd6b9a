#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "export/record.hpp"
#include "system/job.hpp"
#include "world/world.hpp"

// Writing a world out for the game. An export is planned first, so that it can be shown, and then
// written whole or not at all.
namespace oz {

enum class ExportKind : std::uint8_t { Plain, Bundle, Package };

struct ExportPlan {
  Path folder;
  LaidFiles files;                    // to write, or to remove
  std::vector<std::string> contents;  // for a package, its entries; else the files
  std::set<std::string> missing;
  std::vector<Path> removed;  // an earlier export wrote them, and no world there needs them
  std::vector<Path> strays;   // others' files there that the world will take up

  // These two stop an export that is not forced.
  std::vector<Path> foreign;  // they exist with other bytes, which no export of this world wrote
  std::string objection;

  Path recordFile;
  ExportRecord record;  // as it is afterwards
};

// `target` is a file, or for a bundle a folder. It reads, and writes nothing.
Result<ExportPlan> planExport(const World& world, ExportKind kind, const Path& target,
                              const Path& stateFolder);
// After a failure, every file is as it was.
Result<void> writeExport(const ExportPlan& plan, bool forced, JobControl& control);
Result<void> writeExport(const ExportPlan& plan, bool forced);

// What the user should know of it besides its contents, a line each.
std::vector<std::string> remarksOn(const ExportPlan& plan);
std::string strayRemark(const Path& file);
// Lists the files, and says how to go ahead all the same.
Error refusalToReplace(std::span<const Path> files);

}  // namespace oz
