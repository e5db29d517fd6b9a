#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "assets/scripts.hpp"
#include "base/text.hpp"
#include "check/classic/audits.hpp"
#include "check/rules.hpp"
#include "check/rules/files/asset_paths.hpp"
#include "format/layout.hpp"

namespace oz::check {

const Rules kRefsAuditRules{
    {"refs-missing", kError, "A reference in the game data dangles",
     "Add the file, or list its name in tools/assetrefs-allow.txt. Needs --asset-refs."},
    {"refs-case", kError, "A reference has the wrong letter case",
     "Spell it as on disk. Needs --asset-refs."},
    {"refs-absolute", kError, "A reference is absolute",
     "Begin it at GameData/. Needs --asset-refs."},
    {"refs-code-case", kError, "A path in C++ source has the wrong case",
     "Spell it as on disk. Needs --asset-refs."},
    {"refs-total", kError, "The sum of broken references",
     "The game's validator counts this one too. Needs --asset-refs."},
    {"refs-no-root", kWarning, "There is no game data to audit",
     "Run --asset-refs on a world in GameData/Worlds."},
};

namespace {

constexpr auto kReferenceKeys = std::to_array<std::string_view>(
    {"ambience_loop", "cast_sound",    "death_sound", "equip_sound",     "fire_sound",
     "hit_sound",     "hurt_sound",    "icon",        "jump_sound",      "land_sound",
     "mesh",          "mesh_override", "model_path",  "model_texture",   "music_on_enter",
     "music_on_exit", "play_sound",    "portrait",    "projectile_mesh", "reload_sound",
     "run_sound",     "scream_path",   "set_skybox",  "sfx_on_enter",    "skybox",
     "sprite_path",   "swing_sound",   "texture",     "viewmodel_mesh",  "viewmodel_texture",
     "walk_sound"});

constexpr auto kAssetExtensions = std::to_array<std::string_view>(
    {".bmp", ".dds", ".gif", ".glb", ".gltf", ".iqm", ".jpeg", ".jpg", ".m3d", ".mp3", ".obj",
     ".ogg", ".ozanim", ".ozone", ".png", ".tga", ".ttf", ".vox", ".wav"});

constexpr std::size_t kLevelInfoNumbers = 7;
constexpr std::size_t kShortestLiteral = 12;

bool looksLikePath(std::string_view word) {
  const std::string lower = lowerCase(word);
  return word.find_first_of("/\\") != std::string_view::npos ||
         std::any_of(kAssetExtensions.begin(), kAssetExtensions.end(),
                     [&](std::string_view extension) { return lower.ends_with(extension); });
}

std::string_view beforeRemark(std::string_view text) {
  return trim(text.substr(0, std::min(text.find("//"), text.find(';'))));
}

std::string_view withoutQuotePair(std::string_view text) {
  const bool quoted = text.size() >= 2 && text.front() == text.back() &&
                      (text.front() == '"' || text.front() == '\'');
  return quoted ? trim(text.substr(1, text.size() - 2)) : text;
}

std::string_view cleanedValue(std::string_view value) {
  return withoutQuotePair(beforeRemark(value));
}

std::string_view fileNameOf(std::string_view path) {
  return path.substr(path.find_last_of("/\\") + 1);
}

std::vector<std::string_view> worldReferences(std::string_view key, std::string_view value) {
  std::vector<std::string_view> paths;
  const bool namesModel = key == "Mesh.Static" || key == "Mesh.Skeletal";
  if (!namesModel && key != "levelinfo") return paths;
  const auto words = splitAtSpaces(value);
  if (namesModel && !words.empty()) paths.push_back(withoutQuotePair(words.front()));
  for (std::size_t at = kLevelInfoNumbers; !namesModel && at < words.size(); ++at) {
    if (!words[at].starts_with("gametype=")) paths.push_back(cleanedValue(words[at]));
  }
  std::erase_if(paths, [](std::string_view path) { return !looksLikePath(path); });
  return paths;
}

std::vector<std::string_view> referencesOnLine(std::string_view line, bool isWorld) {
  line = trim(line);
  if (line.starts_with("//") || line.starts_with('#') || line.starts_with(';')) return {};
  std::size_t end = line.find('=');
  if (end == std::string_view::npos ||
      trim(line.substr(0, end)).find_first_of(" \t") != std::string_view::npos) {
    end = line.find_first_of(" \t");
  }
  if (end == std::string_view::npos) return {};
  const std::string_view key = trim(line.substr(0, end));
  const std::string_view value = line.substr(end + 1);
  if (isWorld) return worldReferences(key, value);
  if (!isAmong(kReferenceKeys, key) || cleanedValue(value).empty()) return {};
  return {cleanedValue(value)};
}

class RefsAuditor {
 public:
  RefsAuditor(const Assets& assets, const Path& dataRoot, Path workingFolder)
      : assets_{assets},
        dataRoot_{dataRoot},
        repository_{dataRoot.parent_path()},
        workingFolder_{std::move(workingFolder)} {}

  RefsAudit run() && {
    readAllowList();
    const std::vector<Path> files = filesUnder(assets_, dataRoot_, {".ozls", ".cfg", ".ozone"});
    for (const Path& file : files) auditDataFile(file);
    const std::size_t broken = audit_.findings.size();
    for (const Path& folder : {repository_ / "Source", repository_ / "AngelEd" / "Source"}) {
      for (const Path& file : filesUnder(assets_, folder, {".cpp", ".hpp"})) auditSource(file);
    }
    audit_.summary =
        fmt::format("asset references: {}, {}, {} excused; {}, {} in the wrong case",
                    counted(files.size(), "file"), counted(references_, "reference"), excused_,
                    counted(literals_, "source literal"), audit_.findings.size() - broken);
    if (broken > 0) {
      audit_.findings.push_back({.rule = "refs-total",
                                 .severity = Severity::Error,
                                 .message = counted(broken, "broken asset reference") + " in all",
                                 .cause = "total"});
    }
    return std::move(audit_);
  }

 private:
  template <typename Visit>
  void forEachLine(const Path& file, const Visit& visit) const {
    const Result<std::string> bytes = assets_.read(file);
    if (!bytes) return;
    int number = 0;
    for (const std::string_view line : split(*bytes, '\n')) visit(line, ++number);
  }

  void readAllowList() {
    forEachLine(repository_ / "tools" / "assetrefs-allow.txt", [&](std::string_view line, int) {
      const std::string_view entry = beforeRemark(line);
      if (!entry.empty() && !entry.starts_with('#')) allowed_.emplace(fileNameOf(entry));
    });
  }

  PathMatch matchFrom(const Path& file, std::string_view path) const {
    const std::array places{SearchPlace{workingFolder_}, SearchPlace{repository_},
                            SearchPlace{file.parent_path()}};
    return matchPath(assets_, path, places);
  }

  void note(std::string_view rule, const Path& file, int line, const std::string& message) {
    audit_.findings.push_back({.rule = rule,
                               .severity = Severity::Error,
                               .place = {.file = pathText(file), .line = line},
                               .message = message,
                               .cause = message});
  }

  void auditReference(const Path& file, int line, std::string_view path) {
    ++references_;
    const PathMatch match = matchFrom(file, path);
    if (match.status == PathMatch::Status::Absolute) {
      note("refs-absolute", file, line,
           fmt::format("{} is absolute, and works on one machine only: begin it at GameData/",
                       path));
    } else if (match.status == PathMatch::Status::WrongCase) {
      note("refs-case", file, line,
           fmt::format("{} will not load on Linux: write {}", path, match.spelling));
    } else if (match.status == PathMatch::Status::Missing) {
      if (allowed_.contains(fileNameOf(path))) {
        ++excused_;
        return;
      }
      note("refs-missing", file, line,
           fmt::format("{} does not exist: add it, or list it in tools/assetrefs-allow.txt", path));
    }
  }

  void auditDataFile(const Path& file) {
    const bool isWorld = equalsIgnoringCase(pathText(file.extension()), ".ozone");
    forEachLine(file, [&](std::string_view line, int number) {
      for (const std::string_view path : referencesOnLine(line, isWorld)) {
        auditReference(file, number, path);
      }
    });
  }

  void auditSource(const Path& file) {
    forEachLine(file, [&](std::string_view line, int number) {
      for (std::size_t at = line.find("GameData/"); at != std::string_view::npos;) {
        const std::size_t end = line.find_first_of("\"\\);, \t\r", at);
        const std::string_view literal = line.substr(at, end - at);
        at = line.find("GameData/", end);
        if (literal.size() < kShortestLiteral || literal.find('.') == std::string_view::npos)
          continue;
        ++literals_;
        const PathMatch match = matchFrom(file, literal);
        if (match.status != PathMatch::Status::WrongCase) continue;
        note("refs-code-case", file, number,
             fmt::format("{} will not load on Linux: write {}", literal, match.spelling));
      }
    });
  }

  const Assets& assets_;
  Path dataRoot_;
  Path repository_;
  Path workingFolder_;
  std::set<std::string, std::less<>> allowed_;
  std::size_t references_ = 0;
  std::size_t excused_ = 0;
  std::size_t literals_ = 0;
  RefsAudit audit_;
};

}  // namespace

std::optional<Path> validatorDataRoot(const Assets& assets, const Path& worldFile,
                                      const Path& workingFolder) {
  const Path folder = worldFile.parent_path();
  if (folder.parent_path().filename() == "Worlds" && assets.stamp(folder / kWorldFileName)) {
    return folder.parent_path().parent_path();
  }
  if (assets.stamp(dataFolderOf(workingFolder) / "Launch.conf")) return dataFolderOf(workingFolder);
  return std::nullopt;
}

RefsAudit auditAssetRefs(const Assets& assets, const std::optional<Path>& dataRoot,
                         const Path& workingFolder) {
  if (dataRoot) return RefsAuditor{assets, *dataRoot, workingFolder}.run();
  return {
      {{.rule = "refs-no-root",
        .message = "--asset-refs audited nothing: the world is not in a GameData/Worlds folder"}},
      "asset references: no game data found"};
}

}  // namespace oz::check
