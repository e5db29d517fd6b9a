#include "export/run.hpp"

#include <fmt/core.h>

#include "assets/scripts.hpp"
#include "base/text.hpp"
#include "export/export.hpp"
#include "export/world_files.hpp"
#include "format/layout.hpp"
#include "system/writing.hpp"

namespace oz {
namespace {

// The game's files that would stand in for the world's own: its namesake, and its scripts' twins.
std::set<Path> namesakesIn(const WorldPlace& game, const WorldPlace& copy) {
  std::set<Path> files{game.folder, packedWorldFile(*game.root, game.name())};
  const Assets ours{diskFiles(), copy};
  const Assets theirs{diskFiles(), game};
  for (const ScriptFile& file : scriptsOf(theirs).files()) {
    const Script& script = file.script;
    const bool isItsMission = script.type == "mission" && script.statText("world") == game.name();
    if (isItsMission || scriptsOf(ours).find(script.name, script.type)) files.insert(file.path);
  }
  return files;
}

// What the game may write to is copied, so that its own files stay as they are.
Result<void> lend(const Path& original, const Path& link, bool isData) {
  constexpr std::array<std::string_view, 5> kWritten{".cfg", ".ini", ".json", ".log", ".txt"};
  std::error_code error;
  std::filesystem::create_directories(link.parent_path(), error);
  if (isData || !isAmong(kWritten, lowerCase(pathText(original.extension()))))
    return linkFile(original, link);
  if (std::filesystem::copy_file(original, link, error)) return {};
  return fileError(link, "cannot be written: " + error.message());
}

Result<void> lendGameFiles(const WorldPlace& game, const WorldPlace& copy) {
  const Path& root = *game.root;
  const Assets listing{diskFiles(), {}};
  std::vector<Path> files = filesUnder(listing, dataFolderOf(root), {""});
  for (Path& file : filesUnder(listing, root / "System", {""})) files.push_back(std::move(file));
  for (const FolderEntry& entry : listing.list(root)) {
    if (!entry.isFolder) files.push_back(root / pathFromText(entry.name));
  }
  const std::set<Path> left = namesakesIn(game, copy);
  const Path saves = dataFolderOf(root) / "Saves";
  for (const Path& file : files) {
    const Path link = *copy.root / file.lexically_relative(root);
    const bool isLeft = left.contains(file) || isUnder(file, game.folder) || isUnder(file, saves);
    if (isLeft || diskFiles()->isFile(link) || !diskFiles()->isFile(file)) continue;
    if (Result<void> lent = lend(file, link, isUnder(file, dataFolderOf(root))); !lent) return lent;
  }
  return {};
}

WorldPlace placeIn(const Path& root, const World& world) {
  const Path folder = absolutePath(root / pathFromText(worldFolderInRoot(world.assets().place())));
  return {folder / kWorldFileName, folder, root};
}

}  // namespace

Result<Command> prepareGameRun(const World& world, const Path& program, const Path& scratch) {
  const Path file = absolutePath(program);
  if (!diskFiles()->isFile(file)) return fileError(file, "there is no such program");
  const WorldPlace copy = placeIn(absolutePath(scratch), world);
  if (isUnder(world.assets().place().folder, *copy.root))
    return Error{"This world is the temporary copy itself. Save it in another place first"};
  std::error_code ignored;  // the export says what is wrong
  std::filesystem::remove_all(scratch, ignored);
  const Result<ExportPlan> plan = planExport(world, ExportKind::Bundle, scratch, {});
  if (!plan) return plan.error();
  if (const Result<void> written = writeExport(*plan, false); !written) return written.error();
  std::filesystem::create_directories(dataFolderOf(*copy.root) / "Saves", ignored);

  if (const std::optional<Path> root = locateWorld(*diskFiles(), file).root) {
    if (const Result<void> lent = lendGameFiles(placeIn(*root, world), copy); !lent) {
      return Error{
          fmt::format("The game cannot be run on a copy. {}. Export a bundle to it instead",
                      lent.error().message)};
    }
  }
  return Command{{pathText(file), "--world", pathText(copy.file)}, *copy.root};
}

}  // namespace oz
