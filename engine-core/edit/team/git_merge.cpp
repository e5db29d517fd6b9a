#include "edit/team/git_merge.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "assets/sources/git_history.hpp"
#include "base/encoding.hpp"
#include "base/lfs.hpp"
#include "base/text.hpp"
#include "edit/operations/script_text.hpp"
#include "edit/team/world_merge.hpp"
#include "edit/terrain/output/encoding.hpp"
#include "edit/terrain/output/output.hpp"
#include "edit/terrain/source/merge.hpp"
#include "format/ozls/kit_script.hpp"
#include "format/ozls/script.hpp"

namespace oz::edit {
namespace {

using ThreeTexts = std::array<std::string, 3>;
using ThreeTrees = std::array<FileSourcePtr, 3>;

constexpr std::string_view kChooseASide =
    "Open the world in OzEdit to choose, or edit between the markers";

std::optional<ThreeTexts> readFromEach(const ThreeTrees& trees, const Path& file) {
  ThreeTexts texts;
  for (std::size_t side = 0; side < trees.size(); ++side) {
    Result<std::string> bytes = trees[side]->read(file);
    if (!bytes) return std::nullopt;
    texts[side] = *std::move(bytes);
  }
  return texts;
}

Result<terrain::Source> mergedSource(const ThreeTexts& texts, const Path& file, Side winner) {
  std::array<terrain::Source, 3> sources;
  for (std::size_t side = 0; side < texts.size(); ++side) {
    Result<terrain::Source> source = terrain::parseSource(texts[side], pathText(file.filename()));
    if (!source) return source;
    sources[side] = *std::move(source);
  }
  return terrain::mergeSources(sources[0], sources[1], sources[2], winner);
}

// Two people who each add an objective have both changed one line of the mission.
void joinObjectives(ThreeTexts& texts) {
  const std::array scripts{readScript(texts[0]), readScript(texts[1]), readScript(texts[2])};
  if (scripts[1].type != "mission" || scripts[2].type != "mission") return;
  const auto listIn = [&](std::size_t side) {
    return split(scripts[side].statText("objectives"), ',');
  };
  if (listIn(1) == listIn(0) || listIn(2) == listIn(0)) return;
  std::vector<std::string> names;
  for (const std::size_t side : {1, 2}) {
    for (const std::string_view name : listIn(side)) {
      const bool isDropped = isAmong(listIn(0), name) && !isAmong(listIn(3 - side), name);
      if (!name.empty() && !isDropped && std::ranges::count(names, name) == 0)
        names.emplace_back(name);
    }
  }
  for (std::string& text : texts) {
    if (readScript(text).loads) text = withScriptStat(text, "objectives", join(names, ","));
  }
}

class FileMerger {
 public:
  FileMerger(const MergeRequest& request, ThreeTexts texts)
      : request_{request}, path_{absolutePath(request.path)}, texts_{std::move(texts)} {
    if (top_ && isRebasing(*top_)) style_ = {"upstream", std::string{kOwnWorkLabel}};
    style_.size = request.markerSize;
    // A driver that was set up by hand may not be told the path.
    if (top_ && pathText(path_.filename()).starts_with(".merge_file"))
      path_ = fileOfHeadLike(*top_, request.files[1]).value_or(path_);
  }

  Result<MergedFile> run() {
    if (path_.extension() == ".glb") return mergeChunk();
    // The game cannot read UTF-16, and its lines cannot be told apart as bytes.
    for (std::string& text : texts_) text = decodeUtf16(text).value_or(text);
    constexpr std::array<std::string_view, 3> kSides{"the base", "ours", "theirs"};
    for (std::size_t side = 0; side < texts_.size(); ++side) {
      const std::string name = fmt::format("{} ({})", pathText(request_.path), kSides[side]);
      if (Result<void> fits = checkWorldText(texts_[side], name); !fits) return fits.error();
    }
    if (path_.extension() == ".ozls") return mergeScript();
    if (path_.extension() == terrain::kSourceExtension || texts_[1].starts_with("ozterrain "))
      return mergeSource();
    return mergeWorld();
  }

 private:
  std::optional<ThreeTrees> findTrees() const {
    return top_ ? treesBeingMerged(*top_, path_, request_.files) : std::nullopt;
  }

  MergedFile marked(std::string_view ours, std::string_view theirs, std::string_view advice) const {
    if (ours == theirs) return {std::string{ours}};
    return {withMarkers(ours, theirs, TextKind::Other, style_),
            fmt::format("both sides changed the same part. {}", advice)};
  }

  MergedWorld mergedWorld(const Path& file, const ThreeTexts& texts,
                          const ThreeTrees& trees) const {
    return mergeWorlds(locateWorld(*trees[1], file), {texts[0], trees[0]}, {texts[1], trees[1]},
                       {texts[2], trees[2]}, style_);
  }

  MergedFile mergeWorld() const {
    const bool needsFiles = texts_[1].find("# end ") != std::string::npos;
    const std::optional<ThreeTrees> found = needsFiles ? findTrees() : std::nullopt;
    // Without the commits, the terrain of each side is unknown, and so stays a clash.
    const FileSourcePtr disk = diskFiles();
    const FileSourcePtr noSources = found ? nullptr : withoutTerrainSources(disk);
    const ThreeTrees trees = found.value_or(ThreeTrees{noSources, noSources, noSources});
    MergedWorld merged = mergedWorld(path_, texts_, trees);
    if (merged.hasConflicts) {
      const std::size_t count = markedSpans(split(merged.text, '\n')).size();
      return {std::move(merged.text),
              fmt::format("{}. {}", counted(count, "conflict"), kChooseASide)};
    }
    // Git asks only for files that both sides changed, and takes no others into a merge.
    for (const auto& [file, change] : merged.files) {
      const std::optional<std::string> was = trees[0]->stamp(file);
      if (!change.after || (trees[1]->stamp(file) != was && trees[2]->stamp(file) != was)) continue;
      return {std::move(merged.text),
              fmt::format("merged with no conflict, but it needs a new {}, which git cannot add by "
                          "itself. Run `oztool regenerate` on this world, `git add` its folder, "
                          "and go on",
                          printable(pathText(file.filename())))};
    }
    return {std::move(merged.text)};
  }

  FileSourcePtr withoutTerrainSources(const FileSourcePtr& files) const {
    LaidFiles hidden;
    const Assets assets{files, {}};
    for (const Path& source : filesUnder(assets, path_.parent_path() / "terrain", {".ozterrain"}))
      hidden[source] = nullptr;
    return laidOver(hidden, files);
  }

  MergedFile mergeSource() const {
    const Result<terrain::Source> ours = mergedSource(texts_, path_, Side::Mine);
    const Result<terrain::Source> theirs = mergedSource(texts_, path_, Side::Theirs);
    if (!ours || !theirs) return marked(texts_[1], texts_[2], ours.error().message);
    return marked(terrain::sourceText(*ours), terrain::sourceText(*theirs), kChooseASide);
  }

  Result<MergedFile> mergeChunk() const {
    const MergedFile kept{texts_[1],
                          "both sides changed this model, and ours is kept. If it is a terrain's, "
                          "run `oztool regenerate` on its world"};
    const std::optional<ThreeTrees> trees = findTrees();
    const std::optional<ThreeTexts> models = trees ? readFromEach(*trees, path_) : std::nullopt;
    const auto isOurs = [](const std::string& glb) { return terrain::stampOfGlb(glb).has_value(); };
    if (!models || !std::ranges::all_of(*models, isOurs)) return kept;
    // It is STEM_X_Y.glb.
    const std::string name = pathText(path_.filename());
    const terrain::Site site{name.substr(0, name.rfind('_', name.rfind('_') - 1))};
    const Path file =
        path_.parent_path() / pathFromText(site.stem + std::string{terrain::kSourceExtension});
    const std::optional<ThreeTexts> texts = readFromEach(*trees, file);
    if (!texts) return kept;
    Result<terrain::Source> source = mergedSource(*texts, file, Side::Mine);
    if (!source) return kept;
    const terrain::Land land{*std::move(source)};
    for (const terrain::Chunk& chunk : terrain::chunksOf(land.ground)) {
      if (terrain::meshName(site, chunk.index) != name) continue;
      const std::string glb =
          terrain::chunkGlb(land.ground, terrain::coverOf(land.source, land.ground, chunk.cells),
                            terrain::Finish::Full);
      if (!isLfsPointer(texts_[1])) return MergedFile{glb};
      const Result<std::string> pointer = asGitStoresIt(*top_, path_, glb);
      return pointer ? Result<MergedFile>{MergedFile{*pointer}} : pointer.error();
    }
    return kept;
  }

  // As the merged kit writes it.
  std::optional<std::string> rewrittenByKit() const {
    const std::optional<ThreeTrees> trees =
        std::ranges::all_of(texts_, isAsKitWroteIt) ? findTrees() : std::nullopt;
    if (!trees) return std::nullopt;
    const std::string name = readScript(texts_[1]).name;
    const std::string_view stem = kitScriptName(name).value_or(KitScriptName{name}).stem;
    for (const FolderEntry& entry : (*trees)[1]->list(path_.parent_path())) {
      const Path file = path_.parent_path() / pathFromText(entry.name);
      const auto texts = file.extension() == ".ozone" ? readFromEach(*trees, file) : std::nullopt;
      if (!texts || (*texts)[1].find(stem) == std::string::npos) continue;
      const MergedWorld merged = mergedWorld(file, *texts, *trees);
      const auto written = merged.files.find(path_);
      if (written != merged.files.end() && written->second.after) return *written->second.after;
      // The choice in the world's conflict writes it again.
      if (merged.hasConflicts) return texts_[1];
    }
    return std::nullopt;
  }

  MergedFile mergeScript() {
    if (std::optional<std::string> bytes = rewrittenByKit()) return {*std::move(bytes)};
    constexpr std::string_view kAdvice = "Edit between the markers";
    joinObjectives(texts_);
    // A file holds one entity, so two new ones cannot both be kept.
    if (texts_[0].empty()) return marked(texts_[1], texts_[2], kAdvice);
    return marked(mergeLines(texts_[0], texts_[1], texts_[2], Side::Mine).text,
                  mergeLines(texts_[0], texts_[1], texts_[2], Side::Theirs).text, kAdvice);
  }

  const MergeRequest& request_;
  Path path_;
  ThreeTexts texts_;
  Result<Path> top_ = gitTop(std::filesystem::current_path());
  MarkerStyle style_;
};

}  // namespace

Result<MergedFile> mergeFile(const MergeRequest& request) {
  ThreeTexts texts;
  for (std::size_t side = 0; side < texts.size(); ++side) {
    Result<std::string> bytes = readFile(request.files[side]);
    if (!bytes) return bytes.error();
    texts[side] = *std::move(bytes);
  }
  return FileMerger{request, std::move(texts)}.run();
}

}  // namespace oz::edit
