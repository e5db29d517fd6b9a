#include "export/export.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "edit/history.hpp"
#include "format/layout.hpp"
#include "format/package/package.hpp"

namespace oz::edit {
namespace {

namespace fs = std::filesystem;

// By their path in a game root.
Result<PackageFiles> bundleOf(const World& world, std::set<std::string>& missing) {
  Result<WorldFiles> needed = filesOf(world);
  if (!needed) return needed.error();
  missing = std::move(needed->missing);
  PackageFiles files;
  for (const auto& [name, file] : needed->files) {
    Result<std::string> bytes = world.assets().read(file);
    if (!bytes) return bytes.error();
    files[name] = *std::move(bytes);
  }
  files[worldFolderInRoot(world).append(kWorldFileName)] = world.document().text();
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

Result<void> noteWhatIsReplaced(ExportPlan& plan, const World& world, ExportKind kind) {
  std::error_code ignored;
  const Path realFolder = fs::weakly_canonical(plan.folder, ignored);
  for (const auto& [name, bytes] : plan.files) {
    const Path file = plan.folder / pathFromText(name);
    if (kind == ExportKind::Bundle && !isUnder(fs::weakly_canonical(file, ignored), realFolder))
      return fileError(file, "a link leads from here to outside the target folder");
    if (!fs::exists(file, ignored)) continue;
    if (!fs::is_regular_file(file, ignored))
      return fileError(file, "is in the way, and is no file");
    if (const Result<std::string> old = readFile(file); old && *old == bytes) continue;
    if (fs::equivalent(file, world.assets().place().file, ignored))
      return fileError(file, "is the world's own file. Export to another place");
    plan.replaced.push_back(file);
  }
  return {};
}

// Files are written in full beside their places, and only then renamed into them.
class ExportWriter {
 public:
  Result<void> stage(const Path& target, std::string_view bytes) {
    std::error_code error;
    if (Result<void> made = makeFolder(target.parent_path()); !made) return made;
    const Path file = fs::weakly_canonical(target, error);
    if (error) return fileError(target, error.message());
    moves_.push_back({file, freeNameBeside(file, "new"), {}, false});
    const Result<void> written = writeFileAtomically(moves_.back().staged, bytes);
    if (!written) {
      return Error{replaceAll(written.error().message, printable(pathText(moves_.back().staged)),
                              printable(pathText(target)))};
    }
    if (fs::exists(file, error))
      fs::permissions(moves_.back().staged, fs::status(file, error).permissions(), error);
    return {};
  }

  Result<void> commit() {
    std::error_code error;
    for (Move& move : moves_) {
      // Nothing can fail after the last, so that one needs no way back.
      if (&move != &moves_.back() && fs::exists(move.file, error)) {
        const Path aside = freeNameBeside(move.file, "old");
        fs::rename(move.file, aside, error);
        if (error) return fileError(move.file, error.message());
        move.old = aside;
      }
      fs::rename(move.staged, move.file, error);
      if (error) return fileError(move.file, error.message());
      move.done = true;
    }
    for (const Move& move : moves_) fs::remove(move.old, error);
    return {};
  }

  void rollBack() const {
    std::error_code ignored;
    for (const Move& move : moves_) {
      fs::remove(move.done ? move.file : move.staged, ignored);
      if (!move.old.empty()) fs::rename(move.old, move.file, ignored);
    }
    for (auto folder = madeFolders_.rbegin(); folder != madeFolders_.rend(); ++folder)
      fs::remove(*folder, ignored);
  }

 private:
  struct Move {
    Path file;
    Path staged;
    Path old;
    bool done = false;
  };

  Path freeNameBeside(const Path& file, std::string_view role) {
    std::error_code ignored;
    Path name;
    while (name.empty() || fs::exists(name, ignored))
      name = file.parent_path() / fmt::format(".ozexport-{}.{}", ++names_, role);
    return name;
  }

  Result<void> makeFolder(const Path& folder) {
    std::error_code error;
    if (fs::is_directory(folder, error) || folder == folder.parent_path()) return {};
    if (Result<void> made = makeFolder(folder.parent_path()); !made) return made;
    if (!fs::create_directory(folder, error))
      return fileError(folder, error ? error.message() : "cannot be made");
    madeFolders_.push_back(folder);
    return {};
  }

  std::vector<Move> moves_;
  std::vector<Path> madeFolders_;
  int names_ = 0;
};

}  // namespace

Result<ExportPlan> planExport(const World& world, ExportKind kind, const Path& target) {
  if (target.empty()) return Error{"Name the place to export to"};
  const Path place = absolutePath(target);
  ExportPlan plan{.folder = kind == ExportKind::Bundle ? place : place.parent_path()};
  const std::string fileName = pathText(place.filename());
  Result<PackageFiles> files = PackageFiles{{fileName, world.document().text()}};
  if (kind != ExportKind::Plain) files = bundleOf(world, plan.missing);
  if (files && kind == ExportKind::Package) files = entriesOf(*files, worldFolderInRoot(world));
  if (!files) return files.error();
  for (const auto& file : *files) plan.contents.push_back(file.first);
  plan.files = *std::move(files);
  if (kind == ExportKind::Package) {
    Result<std::string> package = writePackage(plan.files);
    if (!package) return fileError(target, package.error().message);
    plan.files = {{fileName, *std::move(package)}};
  }
  if (const Result<void> clear = noteWhatIsReplaced(plan, world, kind); !clear)
    return clear.error();
  return plan;
}

Result<void> writeExport(const ExportPlan& plan) {
  ExportWriter writer;
  Result<void> done;
  for (const auto& [name, bytes] : plan.files) {
    const Path file = plan.folder / pathFromText(name);
    if (const Result<std::string> old = readFile(file); old && *old == bytes) continue;
    done = writer.stage(file, bytes);
    if (!done) break;
  }
  if (done) done = writer.commit();
  if (!done) writer.rollBack();
  return done;
}

}  // namespace oz::edit
