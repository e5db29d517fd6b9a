#include "export/export.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "export/world_files.hpp"
#include "format/layout.hpp"
#include "format/package/package.hpp"
#include "system/interrupt.hpp"
#include "system/writing.hpp"

namespace oz {
namespace {

namespace fs = std::filesystem;

Path realPath(const Path& path) {
  std::error_code ignored;
  return fs::weakly_canonical(path, ignored);
}

// By their path in a game root.
Result<PackageFiles> bundleOf(const World& world, const WorldFiles& needed) {
  if (!needed.outside.empty()) {
    return Error{
        fmt::format("{} leads outside the game's folder, so it cannot be exported. "
                    "Put the file in GameData, and name it from there",
                    printable(*needed.outside.begin()))};
  }
  PackageFiles files;
  for (const auto& [name, file] : needed.files) {
    if (file.isSource) continue;
    Result<std::string> bytes = world.assets().read(file.file);
    if (!bytes) return bytes.error();
    files[name] = *std::move(bytes);
  }
  files[worldFolderInRoot(world.assets().place()).append(kWorldFileName)] = world.document().text();
  return files;
}

// The game names an entry from the world's folder, and seeks other assets without `GameData/`.
Result<PackageFiles> entriesOf(const PackageFiles& bundle, std::string_view worldFolder) {
  constexpr std::string_view kData = "GameData/";
  PackageFiles entries;
  for (const auto& [path, bytes] : bundle) {
    const std::size_t skipped = path.starts_with(worldFolder) ? worldFolder.size()
                                : path.starts_with(kData)     ? kData.size()
                                                              : 0;
    const std::string name = path.substr(skipped);
    if (const auto twin = entries.find(name); twin != entries.end() && twin->second != bytes)
      return Error{fmt::format("two different files would be the entry {}", printable(name))};
    entries[name] = bytes;
  }
  return entries;
}

// The game root whose System/Data holds the file.
std::optional<Path> rootOfPackage(const Path& file) {
  for (Path folder = file.parent_path(); folder.has_relative_path();
       folder = folder.parent_path()) {
    const Path root = folder.parent_path().parent_path();
    if (folder == packagesFolderOf(root)) return root;
  }
  return std::nullopt;
}

// The game loads a world by its name only from loose text, and packed scripts hide one another by
// their file's name. So in a game root these lie beside the package, with what it cannot hold.
Result<void> planPackage(ExportPlan& plan, const World& world, const WorldFiles& needed,
                         const PackageFiles& bundle, const Path& file) {
  const Result<PackageFiles> entries = entriesOf(bundle, worldFolderInRoot(world.assets().place()));
  if (!entries) return entries.error();
  Result<std::string> package = writePackage(*entries);
  if (!package) return fileError(file, package.error().message);
  plan.files[file] = sharedBytes(*std::move(package));
  for (const auto& entry : *entries) plan.contents.push_back(entry.first);

  const std::optional<Path> root = rootOfPackage(file);
  plan.folder = root.value_or(file.parent_path());
  for (const auto& [name, bytes] : bundle) {
    const auto asset = needed.files.find(name);
    const bool mustBeLoose = asset != needed.files.end() && asset->second.mustBeLoose;
    if (root && (mustBeLoose || asset == needed.files.end() || name.ends_with(".ozls")))
      plan.files[*root / pathFromText(name)] = sharedBytes(bytes);
    if (root || !mustBeLoose || !plan.objection.empty()) continue;
    plan.objection = fmt::format(
        "The game cannot play this world from a package alone: it reads {} only from disk. Export "
        "to System/Data/Zones/{}{}.ozone in a game's folder, which puts such files in place too",
        printable(name), kPackedWorldPrefix, printable(world.assets().place().name()));
  }
  return {};
}

// The files that the root's other worlds need.
std::set<Path> neededByOthers(const Path& root, const Path& ownFile) {
  std::set<Path> files;
  const Assets listing{diskFiles(), {}};
  for (const Path& file : filesUnder(listing, worldsFolderOf(root), {".ozone"})) {
    const Result<World> other = file == ownFile ? Result<World>{World{}} : loadWorld(file, root);
    if (!other) continue;
    for (const auto& [name, needed] : filesOf(*other).files) files.insert(realPath(needed.file));
  }
  return files;
}

// Sorts the files that are there into ours and others', and notes those that we write.
Result<void> compareWithDisk(ExportPlan& plan, const World& world, const Path& target) {
  for (const auto& [file, bytes] : plan.files) {
    const Path real = realPath(file);
    if (file != target && !isUnder(real, realPath(plan.folder)))
      return fileError(file, "a link leads from here to outside the target folder");
    const Result<std::string> old = readFile(file);
    const auto known = plan.record.find(real);
    const bool isOurs =
        old && known != plan.record.end() && known->second.checksum == checksumOfBytes(*old);
    if (isOurs) known->second.target = realPath(target);
    if (old && *old == *bytes) continue;
    if (real == realPath(world.assets().place().file))
      return fileError(file, "is the world's own file. Export to another place");
    if (Result<void> writable = checkWritable(file); !writable) return writable;
    const bool exists = diskFiles()->isFile(file);
    if (exists && !isOurs) plan.foreign.push_back(file);
    const bool wasNew = isOurs ? known->second.wasNew : !exists;
    plan.record[real] = {checksumOfBytes(*bytes), realPath(target), wasNew};
  }
  return {};
}

// A shared file that took another's place may serve the game itself, so it stays.
void removeUnneeded(ExportPlan& plan, const WorldPlace& there, const Path& target) {
  std::set<Path> needed;
  for (const auto& [file, bytes] : plan.files) needed.insert(realPath(file));
  std::vector<Path> stale;
  for (const auto& [file, exported] : plan.record) {
    if (exported.target != realPath(target) || needed.contains(file)) continue;
    const Result<std::string> bytes = readFile(file);
    if (bytes && checksumOfBytes(*bytes) == exported.checksum && checkWritable(file) &&
        (exported.wasNew || isUnder(file, realPath(there.folder))))
      stale.push_back(file);
  }
  const std::set<Path> kept = stale.empty() ? needed : neededByOthers(plan.folder, there.file);
  for (const Path& file : stale) {
    if (kept.contains(file)) continue;
    plan.removed.push_back(plan.folder / file.lexically_relative(realPath(plan.folder)));
    plan.files[plan.removed.back()] = nullptr;
    plan.record.erase(file);
  }
}

}  // namespace

Result<ExportPlan> planExport(const World& world, ExportKind kind, const Path& target,
                              const Path& stateFolder) {
  if (target.empty()) return Error{"Name the place to export to"};
  const WorldPlace& own = world.assets().place();
  const Path place = absolutePath(target);
  ExportPlan plan{.folder = kind == ExportKind::Bundle ? place : place.parent_path(),
                  .recordFile = exportRecordFile(stateFolder, own.file)};
  plan.record = readExportRecord(plan.recordFile);
  std::erase_if(plan.record, [](const auto& entry) { return !diskFiles()->isFile(entry.first); });
  if (kind == ExportKind::Plain) {
    plan.files[place] = sharedBytes(world.document().text());
    plan.contents = {pathText(place.filename())};
    if (Result<void> clear = compareWithDisk(plan, world, place); !clear) return clear.error();
    return plan;
  }

  const WorldFiles needed = filesOf(world);
  plan.missing = needed.missing;
  const Result<PackageFiles> bundle = bundleOf(world, needed);
  if (!bundle) return bundle.error();
  if (kind == ExportKind::Package) {
    if (Result<void> made = planPackage(plan, world, needed, *bundle, place); !made)
      return made.error();
  }
  LaidFiles all;
  for (const auto& [name, bytes] : *bundle) {
    all[plan.folder / pathFromText(name)] = sharedBytes(bytes);
    if (kind == ExportKind::Bundle) plan.contents.push_back(name);
  }
  if (kind == ExportKind::Bundle) plan.files = all;
  if (Result<void> clear = compareWithDisk(plan, world, place); !clear) return clear.error();
  if (kind == ExportKind::Package && !rootOfPackage(place)) return plan;

  const Path folder = absolutePath(plan.folder / pathFromText(worldFolderInRoot(own)));
  const WorldPlace there{folder / kWorldFileName, folder, plan.folder};
  removeUnneeded(plan, there, place);
  for (const Path& file : plan.removed) all[file] = nullptr;
  plan.strays = straysAround(world.document(), there, all, plan.missing);
  // A loose file beats a packed one.
  for (const auto& [file, bytes] : all) {
    if (!plan.files.contains(file) && readFile(file).value_or(*bytes) != *bytes)
      plan.strays.push_back(file);
  }
  return plan;
}

Result<void> writeExport(const ExportPlan& plan, bool forced) {
  JobControl control;
  return writeExport(plan, forced, control);
}

Result<void> writeExport(const ExportPlan& plan, bool forced, JobControl& control) {
  if (!forced && !plan.objection.empty())
    return Error{plan.objection + ". With --force the package is written all the same"};
  if (!forced && !plan.foreign.empty()) return refusalToReplace(plan.foreign);
  const Uninterrupted withItsRecord;
  if (Result<void> written = writeTogether(plan.files, control); !written) return written;
  std::error_code error;
  for (const Path& file : plan.removed) {
    Path folder = file.parent_path();
    while (isUnder(folder, plan.folder) && fs::remove(folder, error)) folder = folder.parent_path();
  }
  // Without its record, the next export only has to ask.
  if (!plan.recordFile.empty())
    (void)writeTogether({{plan.recordFile, sharedBytes(exportRecordText(plan.record))}});
  return {};
}

std::vector<std::string> remarksOn(const ExportPlan& plan) {
  std::vector<std::string> remarks;
  for (const std::string& name : plan.missing)
    remarks.push_back("Not found, so left out: " + printable(name));
  for (const Path& file : plan.strays) remarks.push_back(strayRemark(file));
  for (const Path& file : plan.removed)
    remarks.push_back("No longer needed, so removed: " + printable(pathText(file)));
  return remarks;
}

std::string strayRemark(const Path& file) {
  return "Is there already, and changes how the world looks or plays: " + printable(pathText(file));
}

Error refusalToReplace(std::span<const Path> files) {
  std::string text = fmt::format(
      "That would replace {}, so nothing was written:",
      counted(files.size(), "file that is there already", "files that are there already"));
  for (const Path& file : files) text += "\n  " + printable(pathText(file));
  return Error{text + "\nChoose another place or name, or add --force"};
}

}  // namespace oz
