#include "files/storage.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <thread>

#include "assets/images/textures.hpp"
#include "assets/scripts.hpp"
#include "base/text.hpp"
#include "edit/operations/surfaces.hpp"
#include "export/export.hpp"
#include "format/layout.hpp"
#include "system/file_lock.hpp"
#include "world/packaged.hpp"

namespace oz::editor {
namespace {

namespace fs = std::filesystem;
using Outcome = Pulled::Outcome;

constexpr std::string_view kNewWorld = R"(# An Ozone world

# --- Ground ---
add box 0 0 -1 64 2 64 0 texPath=GameData/Tex/Outdoor/grass.png texScaleU=1 texScaleV=1

# --- Boundary ---
add box 0 -34 5 72 14 4 0 texPath=GameData/Tex/Outdoor/rock.png texScaleU=0.5625 texScaleV=0.10938
add box 0 34 5 72 14 4 0 texPath=GameData/Tex/Outdoor/rock.png texScaleU=0.5625 texScaleV=0.10938
add box -34 0 5 4 14 64 0 texPath=GameData/Tex/Outdoor/rock.png texScaleU=0.5 texScaleV=0.10938
add box 34 0 5 4 14 64 0 texPath=GameData/Tex/Outdoor/rock.png texScaleU=0.5 texScaleV=0.10938

# --- Player, light and sky ---
playerstart 0 20 0 0
light directional 40 30 80 255 244 214 0.9
zone sky -100 -100 -20 100 100 100 1 name=sky
levelinfo 0 8 5 0 10 50 0 GameData/Tex/Global/Sky/sky_grad_day.png GameData/Tex/Global/Sky/sky_grad_day.png
)";

constexpr std::string_view kNewSkyScript = R"(entity "sky" : skyzone {
    fog_color = (0.78, 0.83, 0.86)
    fog_density = 0.003
    ambient_light = (0.55, 0.58, 0.62)
    actions {
        on_enter {
            set_fog 0.78 0.83 0.86 0.003
            set_ambient 0.55 0.58 0.62
        }
        on_exit {
            restore_fog
        }
    }
}
)";

// What the new world needs round it. Saving copies those that it then uses.
std::map<Path, std::string> starterFiles(const Path& root, const Path& folder) {
  std::map<Path, std::string> files{{folder / "sky.ozls", std::string{kNewSkyScript}}};
  const Path shipped = shippedRoot();
  const auto lend = [&](const Path& original, const Path& copy) {
    if (diskFiles()->isFile(copy)) return;
    if (Result<std::string> bytes = readFile(original)) files[copy] = *std::move(bytes);
  };
  // Without three images in the tileset, the game tints boxes grey and cylinders blue.
  for (const char* name : {"grass.png", "masonry.png", "rock.png"})
    lend(shipped / "GameData/Tex/Outdoor" / name, folder / "oztex" / "tileset" / name);
  for (const Path& texture :
       filesUnder(Assets{diskFiles(), {}}, dataFolderOf(shipped) / "Tex", {".png"}))
    lend(texture, root / texture.lexically_relative(shipped));
  return files;
}

Workspace untitledWithFiles(const Path& root, std::string_view text, bool isStarter) {
  // A folder that holds the world's scripts, in memory, until it is saved.
  const Path folder = worldsFolderOf(root) / "Untitled";
  std::map<Path, std::string> files;
  if (isStarter) files = starterFiles(root, folder);
  const auto assets = std::make_shared<const Assets>(memoryFiles(std::move(files), diskFiles()),
                                                     WorldPlace{{}, folder, root});
  const Result<Profile> profile = loadProfile(*assets);
  return Workspace{World{Document::parse(text), assets, profile ? *profile : Profile{}}};
}

// Another editor holds its lock for one read and one write. Saving matters more than the lock.
std::optional<FileLock> takeTurn(const Path& file, const Path& lockFolder) {
  constexpr int kTries = 200;
  constexpr std::chrono::milliseconds kPause{10};
  std::error_code error;
  if (!lockFolder.empty()) fs::create_directories(lockFolder, error);
  if (lockFolder.empty() || error) return std::nullopt;
  const std::size_t name = std::hash<std::string>{}(pathText(fs::weakly_canonical(file, error)));
  for (int attempt = 0; attempt < kTries; ++attempt) {
    if (auto lock = FileLock::tryTake(lockFolder / fmt::format("{:x}.lock", name))) return lock;
    std::this_thread::sleep_for(kPause);
  }
  return std::nullopt;
}

Result<void> writeWithFolders(const Path& file, std::string_view bytes) {
  std::error_code ignored;  // the write says what is wrong
  fs::create_directories(file.parent_path(), ignored);
  return writeFileAtomically(file, bytes);
}

// A script that has changed on disk keeps those changes too.
Result<void> writePending(const Path& path, const Change::File& pending) {
  const Result<std::string> onDisk = readFile(path);
  const bool asKnown = onDisk && pending.before && *onDisk == *pending.before;
  std::error_code ignored;
  if (!pending.after && asKnown) fs::remove(path, ignored);
  if (!pending.after) return {};
  if (!onDisk || asKnown) return writeWithFolders(path, *pending.after);
  const edit::Merged merged = edit::mergeTexts(pending.before ? *pending.before : "",
                                               *pending.after, *onDisk, edit::Side::Mine);
  const bool bothMadeIt = !pending.before && *onDisk != *pending.after;
  if (merged.clashes.empty() && !bothMadeIt) return writeFileAtomically(path, merged.text);
  return Error{
      fmt::format("{}: was changed on disk, in the lines that were edited here. Undo that edit, or "
                  "move the file aside.",
                  printable(pathText(path)))};
}

// Those in the world's folder go to `folder`, which may be another.
Result<void> writePendingFiles(const Workspace& workspace, const Path& folder) {
  const Path& own = workspace.place().folder;
  for (const auto& [file, pending] : workspace.history().pendingFiles()) {
    const Path placed = isUnder(file, own) ? folder / file.lexically_relative(own) : file;
    if (Result<void> written = writePending(placed, pending); !written) return written;
  }
  return {};
}

// What the world would lack in its new place. A file that is there already stays as it is.
Result<void> copyAlong(const World& world, const WorldPlace& to) {
  const Assets& assets = world.assets();
  const WorldPlace& from = assets.place();
  std::map<Path, Path> copies;
  const auto keepInFolder = [&](const Path& file) {
    copies[to.folder / file.lexically_relative(from.folder)] = file;
  };
  for (const ScriptFile& script : scriptsOf(assets).files()) {
    if (script.inWorldFolder) keepInFolder(script.path);
  }
  // More images in a tileset would renumber its slots.
  if (tilesetFiles(Assets{diskFiles(), to}).empty())
    std::for_each(tilesetFiles(assets).begin(), tilesetFiles(assets).end(), keepInFolder);
  for (const ItemId id : world.ids()) {
    for (const std::string& written : edit::texturesOf(*world.find(id)->line)) {
      const std::optional<Path> file = assets.resolve(written, PathUse::Surface);
      if (!file) continue;
      if (written.starts_with("GameData/") && from.root && isUnder(*file, *from.root)) {
        copies[*to.root / file->lexically_relative(*from.root)] = *file;
      } else if (isUnder(*file, from.folder)) {
        keepInFolder(*file);
      }
    }
  }
  // Nothing of a package is on disk, so its models and sounds come too.
  if (isPackaged(assets)) {
    const Result<edit::WorldFiles> needed = edit::filesOf(world);
    if (!needed) return needed.error();
    for (const auto& [name, file] : needed->files) {
      if (isUnder(file, from.folder)) {
        keepInFolder(file);
      } else {
        copies[*to.root / pathFromText(name)] = file;
      }
    }
  }
  for (const auto& [copy, original] : copies) {
    if (diskFiles()->isFile(copy)) continue;
    const Result<std::string> bytes = assets.read(original);
    if (!bytes) return bytes.error();
    if (Result<void> written = writeWithFolders(copy, *bytes); !written) return written;
  }
  return {};
}

}  // namespace

Workspace newWorkspace(const Path& root) {
  return untitledWithFiles(root, kNewWorld, true);
}

Workspace untitledWorkspace(const Path& root, std::string_view text) {
  return untitledWithFiles(root, text, text == kNewWorld);
}

Result<Pulled> pullFromDisk(Workspace& workspace, std::optional<edit::Side> winner) {
  const Path& file = workspace.place().file;
  if (workspace.isUntitled() || isPackaged(workspace.world().assets())) return Pulled{};
  if (!diskFiles()->isFile(file)) {
    workspace.noteFileGone();
    return Pulled{Outcome::Gone};
  }
  Result<std::string> theirs = readFile(file);
  if (!theirs) return theirs.error();
  if (*theirs == workspace.diskText()) return Pulled{};
  if (const Result<void> fits = checkWorldText(*theirs, pathText(file)); !fits) return fits.error();

  workspace.commitPreview();
  const std::string mine = workspace.world().document().text();
  edit::Merged merged =
      edit::mergeTexts(workspace.diskText(), mine, *theirs, winner.value_or(edit::Side::Mine));
  if (!merged.clashes.empty() && !winner)
    return Pulled{Outcome::Clashed, std::move(merged.clashes)};
  const bool hadEdits = mine != workspace.diskText();
  const Result<void> taken = workspace.edit(
      hadEdits ? "Merge changes from disk" : "Reload from disk", [&](Change& draft, const World&) {
        draft.document.assign(merged.text);
        draft.isVerbatim = true;
        return Result<void>{};
      });
  if (!taken) return taken.error();
  workspace.noteDiskText(*std::move(theirs));
  return Pulled{hadEdits ? Outcome::Merged : Outcome::Reloaded};
}

Result<Pulled> save(Workspace& workspace, const Path& lockFolder) {
  workspace.commitPreview();
  if (isPackaged(workspace.world().assets()))
    return Error{"A package is read-only. Save it as text, under another name."};
  const Path file = workspace.place().file;
  const std::optional<FileLock> turn = takeTurn(file, lockFolder);
  Result<Pulled> pulled = pullFromDisk(workspace);
  if (!pulled || pulled->outcome == Outcome::Clashed) return pulled;

  std::string text = workspace.world().document().text();
  if (const Result<void> written = writeWithFolders(file, text); !written) return written.error();
  if (const Result<void> written = writePendingFiles(workspace, workspace.place().folder);
      !written) {
    workspace.noteDiskText(std::move(text));
    return written.error();
  }
  workspace.noteSaved(std::move(text));
  return pulled;
}

Result<void> saveAs(Workspace& workspace, const Path& file) {
  workspace.commitPreview();
  const WorldPlace old = workspace.place();
  std::string text = workspace.world().document().text();
  if (Result<void> written = writeWithFolders(file, text); !written) return written;

  WorldPlace place = locateWorld(*diskFiles(), file);
  if (!place.root) place.root = old.root;
  const bool leavesFolder = place.folder != old.folder || workspace.isUntitled() ||
                            isPackaged(workspace.world().assets());
  if (leavesFolder) {
    if (Result<void> copied = copyAlong(workspace.world(), place); !copied) return copied;
  }
  if (Result<void> written = writePendingFiles(workspace, place.folder); !written) return written;
  workspace.noteSaved(std::move(text));
  workspace.moveTo(place);
  return {};
}

}  // namespace oz::editor
