// The files that a world names: whether the game finds them, and can read them.

#include <algorithm>
#include <set>

#include "assets/images/textures.hpp"
#include "assets/sources/packaged_files.hpp"
#include "base/text.hpp"
#include "check/families.hpp"
#include "check/rules/files/asset_paths.hpp"
#include "check/rules/files/models.hpp"
#include "format/layout.hpp"
#include "format/ozone/writer.hpp"

namespace oz::check {

const Rules kAssetRules{
    {"asset-missing", kError, "A file does not exist",
     "The game shows a default in its place. A backslash, which fails only on Linux, is a warning. "
     "A world with no game root gets one info instead."},
    {"asset-packaged", kInfo, "A file comes from a package",
     "It is not on disk, and the game finds it under System/Data, perhaps by its base name alone. "
     "The game's validator reports it as missing."},
    {"asset-case", kError, "A path has the wrong letter case",
     "It loads on Windows and not on Linux. Spell it as on disk."},
    {"asset-absolute", kError, "A path is absolute",
     "It loads on one machine only. Begin it at GameData/ or in the world's folder."},
    {"sky-path", kWarning, "A sky's path begins in the world's folder",
     "The game seeks levelinfo skies from its root only. Begin the path at GameData/."},
    {"sky-seam", kInfo, "The sky has seams",
     "A sky is seamless when one image serves as cap and sides, repeats sideways, and is the same "
     "upside down."},
    {"image-undecodable", kWarning, "The game cannot decode an image",
     "It reads PNG, BMP, GIF, QOI and DDS, but not JPEG or TGA, and shows a default instead. Save "
     "it as PNG."},
    {"lfs-pointer", kWarning, "A file was not fetched from Git LFS",
     "A short text stands in its place, which neither the game nor the checks can use. Install Git "
     "LFS, and run git lfs pull."},
    {"asset-huge", kWarning, "An image or model is too large",
     "It is over a limit that the message names. Scale it down."},
    {"slot-shift", kWarning, "Slots are not where they seem",
     "Slots go by the byte order of the tileset's names, so a new or renamed image moves every "
     "later one. With --staged it warns when a commit moves a slot in use. Paths do not shift."},
    {"profile-invalid", kWarning, "ozedit.json cannot be read",
     "The checks and the play-test fall back on the game's usual constants. Mend what the message "
     "names."},
};

namespace {

// Seams of a few levels are what the best skies leave.
constexpr double kVisibleSeam = 10;

struct AssetUse {
  const Token* token = nullptr;
  Refers refers = Refers::Nothing;
  std::string_view path;
};

std::vector<AssetUse> assetUses(const Item& item) {
  std::vector<AssetUse> uses;
  const Statement& statement = item.statement();
  for (const Token& token : meantTokens(statement, item.text())) {
    Refers refers = Refers::Nothing;
    if (token.role == Role::Word) refers = statement.spec->words[token.index].refers;
    if (token.role == Role::Key && token.key != Key::TopTex)
      refers = statement.spec->findKey(*token.key)->refers;
    const std::string_view path = unquoted(token.valueIn(item.text()));
    const bool isFile = refers == Refers::Texture || refers == Refers::SkyTexture ||
                        refers == Refers::Model || refers == Refers::Material;
    // An open quote, and a slot written as a path, have rules of their own.
    if (isFile && !path.empty() && !path.starts_with('"') && !exactNumber(path))
      uses.push_back({&token, refers, path});
  }
  return uses;
}

std::string filePathOf(const AssetUse& use) {
  return use.refers == Refers::Material ? materialPath(use.path) : std::string{use.path};
}

const PathMatch& lookUp(const Assets& assets, const std::string& path, bool rootOnly) {
  return assets.remember<PathMatch>(fmt::format("check:path:{}:{}", rootOnly, path), [&] {
    std::vector<SearchPlace> places;
    if (assets.place().root) places.push_back({*assets.place().root});
    if (!rootOnly && !assets.place().folder.empty()) places.push_back({assets.place().folder});
    return matchPath(assets, path, places);
  });
}

void offerPath(LineFindings& notes, const AssetUse& use, const std::string& path) {
  const auto begin = static_cast<std::size_t>(use.path.data() - notes.text().data());
  const auto hasSpace = [](std::string_view text) {
    return std::any_of(text.begin(), text.end(), isSpace);
  };
  if (hasSpace(path) && !hasSpace(use.path)) return;
  notes.fix("Write " + excerpt(path),
            std::string{notes.text()}.replace(begin, use.path.size(), path));
}

void noteAbsolute(LineFindings& notes, const AssetUse& use) {
  notes.error("asset-absolute", fmt::format("{} is absolute, and loads on one machine only. Begin "
                                            "it at GameData/ or in the world's folder",
                                            excerpt(use.path)));
  const std::string slashed = replaceAll(use.path, "\\", "/");
  const std::size_t data = slashed.find("GameData/");
  if (data != std::string::npos &&
      lookUp(notes.assets(), slashed.substr(data), true).status == PathMatch::Status::Exact) {
    offerPath(notes, use, slashed.substr(data));
  }
}

std::optional<Path> fileOf(const LineFindings& notes, const AssetUse& use) {
  const Kind kind = notes.item().kind();
  PathUse pathUse = isMesh(kind) || kind == Kind::Door ? PathUse::Prop : PathUse::Surface;
  if (use.refers == Refers::SkyTexture) pathUse = PathUse::Sky;
  if (kind == Kind::Heightmap && use.token->index == 0) pathUse = PathUse::Heights;
  return notes.assets().resolve(filePathOf(use), pathUse);
}

void noteUndecodable(LineFindings& notes, std::string_view name, std::string_view cause,
                     std::string_view effect = {}) {
  notes.warn(
      ruleForUnreadable(cause, "image-undecodable"),
      fmt::format("{} {}: {}{}", excerpt(name),
                  namesLimit(cause) ? "is too large" : "will not show in the game", cause, effect));
}

void checkContents(LineFindings& notes, const AssetUse& use) {
  const std::optional<Path> file = fileOf(notes, use);
  if (!file || use.refers == Refers::Material) return;
  if (use.refers == Refers::Model) return checkModel(notes, use.path, *file);
  const Result<TextureStats>& stats = textureStats(notes.assets(), *file);
  if (!stats) noteUndecodable(notes, use.path, stats.error().message);
}

// Whether a package stands in for the missing file.
bool checkPackaged(LineFindings& notes, const AssetUse& use) {
  const std::optional<Path> file = fileOf(notes, use);
  const auto packaged = file ? findPackaged(notes.assets(), *file) : std::nullopt;
  if (!packaged) return false;
  const Path package = packaged->package.lexically_relative(*notes.assets().place().root);
  notes.info("asset-packaged", fmt::format("{} is not on disk, so the game takes {} from {}",
                                           excerpt(use.path), packaged->entry, pathText(package)));
  checkContents(notes, use);
  return true;
}

void noteMissing(LineFindings& notes, const AssetUse& use, const std::string& path) {
  const WorldPlace& place = notes.assets().place();
  if (use.refers == Refers::SkyTexture &&
      lookUp(notes.assets(), path, false).status == PathMatch::Status::Exact) {
    const std::string folder = place.root ? pathText(place.folder.lexically_relative(*place.root))
                                          : "GameData/Worlds/" + place.name();
    const std::string meant = folder + "/" + replaceAll(path, "\\", "/");
    notes.warn("sky-path", fmt::format("The game seeks a levelinfo sky from its root only, not in "
                                       "the world's folder. Write {}",
                                       excerpt(meant)));
    offerPath(notes, use, meant);
  } else if (place.root && !checkPackaged(notes, use)) {
    notes.error("asset-missing",
                fmt::format("{} does not exist under the game root{}", excerpt(path),
                            use.refers == Refers::Texture || use.refers == Refers::Model
                                ? " or the world's folder"
                                : ""));
  }
}

void checkUse(LineFindings& notes, const AssetUse& use) {
  const std::string path = filePathOf(use);
  const PathMatch& match = lookUp(
      notes.assets(), path, use.refers == Refers::SkyTexture || use.refers == Refers::Material);
  if (match.status == PathMatch::Status::Absolute) return noteAbsolute(notes, use);
  if (match.status == PathMatch::Status::Missing) return noteMissing(notes, use, path);
  if (match.status == PathMatch::Status::WrongCase) {
    notes.error("asset-case",
                fmt::format("{} will not load on Linux, where letter case counts. On disk it is {}",
                            excerpt(path), excerpt(match.spelling)));
    offerPath(notes, use,
              use.refers == Refers::Material ? pathText(pathFromText(match.spelling).stem())
                                             : match.spelling);
  } else if (match.spelling != path) {
    notes.warn("asset-missing",
               fmt::format("{} will not load on Linux, where \\ is no separator", excerpt(path)));
    offerPath(notes, use, replaceAll(use.path, "\\", "/"));
  } else {
    checkContents(notes, use);
  }
}

struct Seams {
  double sideways = 0;
  double upsideDown = 0;
};

// The mean difference, in levels, between the two side edges and between mirrored rows.
Seams seamsOf(const Image& image) {
  const auto apart = [](Texel a, Texel b) {
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
  };
  Seams seams;
  for (int y = 0; y < image.height; ++y) {
    seams.sideways += apart(image.at(0, y), image.at(image.width - 1, y));
    seams.upsideDown +=
        apart(image.at(image.width / 2, y), image.at(image.width / 2, image.height - 1 - y));
  }
  return {seams.sideways / image.height, seams.upsideDown / image.height};
}

void checkSkySeams(LineFindings& notes, const LevelInfo& level) {
  if (!level.skySide.empty() && level.skySide != level.skyCap && !notes.hasWarned()) {
    notes.info("sky-seam",
               "A sky with one image for its cap and another for its sides shows the cap's "
               "outline. Use one image for both");
    notes.fix("Use the sides' image for both", withWord(notes.text(), 0, level.skySide));
    return;
  }
  const std::optional<Path> file = notes.assets().resolve(level.skyCap, PathUse::Sky);
  if (!file) return;
  const auto& seams = notes.assets().remember<Seams>("check:seams:" + pathText(*file), [&] {
    const Result<Image> image = readImage(notes.assets(), *file);
    return image ? seamsOf(*image) : Seams{};
  });
  if (std::max(seams.sideways, seams.upsideDown) <= kVisibleSeam) return;
  notes.info(
      "sky-seam",
      fmt::format(
          "{} will show seams: {}", excerpt(level.skyCap),
          seams.sideways > kVisibleSeam
              ? "its left and right edges differ"
              : "it is not the same upside down, and the game shows its lower half overhead"));
}

void checkTileset(LineFindings& notes) {
  // Decoding a large tileset would hold up the first report, so only slots in use are looked at.
  int highest = 3;
  bool usesSlots = false;
  for (const ItemId id : notes.world().ids()) {
    const Brush* brush = notes.world().find(id)->as<Brush>();
    if (!brush) continue;
    int own = std::max(brush->slot, brush->surface.texSlot);
    for (const FaceSurface& face : brush->faces) own = std::max(own, face.surface.texSlot);
    usesSlots = usesSlots || own > 0;
    highest = std::max(highest, own);
  }
  int slot = 0;
  std::optional<std::int32_t> lastNumber;
  bool shifted = false;
  for (const Path& file : tilesetFiles(notes.assets())) {
    const std::string name = pathText(file.filename());
    const auto number = leadingInteger(name);
    if (usesSlots && !shifted && number && lastNumber && *number < *lastNumber) {
      notes.info("slot-shift", fmt::format("Slots go by the byte order of names, so {} comes after "
                                           "a higher number. Pad the numbers with zeros",
                                           excerpt(name)));
      shifted = true;
    }
    lastNumber = number;
    if (slot >= highest) continue;
    if (const Result<TextureStats>& stats = textureStats(notes.assets(), file); !stats) {
      noteUndecodable(notes, "oztex/tileset/" + name, stats.error().message,
                      ". It takes no slot, so later slots move");
    } else {
      ++slot;
    }
  }
}

void noteAssetsNotAtHand(LineFindings& notes) {
  std::set<std::string> paths;
  for (const ItemId id : notes.world().ids()) {
    for (const AssetUse& use : assetUses(*notes.world().find(id))) paths.insert(filePathOf(use));
  }
  const auto missing = std::count_if(paths.begin(), paths.end(), [&](const std::string& path) {
    return lookUp(notes.assets(), path, false).status == PathMatch::Status::Missing;
  });
  if (missing == 0) return;
  notes
      .info("asset-missing", fmt::format("No GameData folder lies above this world, so {} not at "
                                         "hand. Name the game's folder with --root",
                                         counted(missing, "asset is", "assets are")))
      .cause = "no root";
}

}  // namespace

void checkAssets(LineFindings& notes) {
  const std::vector<AssetUse> uses = assetUses(notes.item());
  for (auto use = uses.begin(); use != uses.end(); ++use) {
    const auto isSame = [&](const AssetUse& earlier) { return earlier.path == use->path; };
    const std::size_t before = notes.count();
    if (std::none_of(uses.begin(), use, isSame)) checkUse(notes, *use);
    if (notes.count() > before) notes.pointAt(*use->token);
  }
  if (const LevelInfo* level = notes.item().as<LevelInfo>()) checkSkySeams(notes, *level);
}

void checkSharedAssets(const World& world, std::vector<Finding>& findings) {
  LineFindings notes{world, ItemId::None, findings};
  if (!world.assets().place().root) noteAssetsNotAtHand(notes);
  if (!tilesetFiles(world.assets()).empty()) checkTileset(notes);
  if (const Result<Profile> profile = loadProfile(world.assets()); !profile) {
    notes.warn("profile-invalid",
               profile.error().message + ". The game's usual constants are used instead");
  }
}

}  // namespace oz::check
