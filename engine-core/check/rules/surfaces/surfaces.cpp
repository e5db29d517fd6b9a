// Surface keys and flags that do nothing, or not what they seem to.

#include "geometry/surfaces.hpp"

#include <algorithm>

#include "assets/images/textures.hpp"
#include "base/text.hpp"
#include "check/families.hpp"
#include "format/ozone/flags.hpp"
#include "format/ozone/writer.hpp"

namespace oz::check {

const Rules kSurfaceRules{
    {"face-order", kWarning, "A brush key misses a face",
     "A face copies the brush's keys as they stand at its own first key. Write brush keys first."},
    {"face-flags", kWarning, "A face's flags replace the brush's",
     "They are not merged. Add the brush's bits to the face's. A face that only drops flags is an "
     "info."},
    {"face-axis", kWarning, "facepz is not the top",
     "Faces are named with y up: the top is py, and pz is the +y side."},
    {"face-flag-unused", kWarning, "A flag does nothing on one face",
     "NO_BSP_CUTS, COLLISION_PROXY and OCCLUDER work only in the brush's flags."},
    {"path-beats-slot", kWarning, "A slot is unused",
     "A path beats a slot, also a tex= that a face has from its brush. Remove one of them."},
    {"slot-as-path", kWarning, "A slot is written as a path",
     "tex=3 names a file. Write texSlot=3."},
    {"slot-missing", kWarning, "A slot is beyond the tileset",
     "The game shows the shape's default. Slots count the images in oztex/tileset from 1."},
    {"flag-needs-value", kWarning, "A flag and its value are not both set",
     "Pans, alpha, cutoff and glow each work only with their flag. It is an info when the surface "
     "scrolls on its other axis."},
    {"sphere-surface", kInfo, "A sphere with flags or face keys vanishes",
     "The game probably draws nothing for it, though it still collides. Keep to a texture, a scale "
     "and an offset, or use a mesh."},
};

namespace {

constexpr std::uint32_t kBrushOnlyFlags =
    flag::kNoBspCuts | flag::kCollisionProxy | flag::kOccluder;

// A value that works only with its flag.
struct Pairing {
  Key key;
  std::uint32_t flags;  // any of these
  std::uint32_t usualFlag;
  bool flagNeedsValue;
  bool (*isSet)(const Surface&);
};

constexpr std::array kPairings{
    Pairing{Key::PanU, flag::kPanU, flag::kPanU, true,
            [](const Surface& s) { return s.pan.x != 0; }},
    Pairing{Key::PanV, flag::kPanV, flag::kPanV, true,
            [](const Surface& s) { return s.pan.y != 0; }},
    Pairing{Key::Alpha, flag::kBlends, flag::kTranslucent, false,
            [](const Surface& s) { return s.alpha < 1; }},
    Pairing{Key::Cutoff, flag::kMasked, flag::kMasked, true,
            [](const Surface& s) { return s.cutoff > 0; }},
    Pairing{Key::Glow, flag::kGlow, flag::kGlow, true,
            [](const Surface& s) { return s.glow != Vec3{0}; }},
};

std::string withFlags(const LineFindings& notes, std::uint32_t flags, std::optional<Face> face) {
  return withKey(notes.text(), Key::Flags, flags, face);
}

void checkPairing(LineFindings& notes, const Brush& brush, const Pairing& pairing) {
  // A brush may hold the value for faces that add the flag, or the other way round.
  const auto works = [&](const Surface& surface) {
    return surface.has(pairing.flags) && pairing.isSet(surface);
  };
  if (std::any_of(kFaces.begin(), kFaces.end(),
                  [&](Face face) { return works(brush.surfaceOf(face)); }))
    return;
  const auto isHalfSet = [&](const Surface& surface) {
    return pairing.isSet(surface) || (pairing.flagNeedsValue && surface.has(pairing.flags));
  };
  std::optional<Face> face;
  if (!isHalfSet(brush.surface)) {
    const auto own = std::find_if(brush.faces.begin(), brush.faces.end(),
                                  [&](const FaceSurface& each) { return isHalfSet(each.surface); });
    if (own == brush.faces.end()) return;
    face = own->face;
  }
  const Surface& surface = face ? brush.surfaceOf(*face) : brush.surface;
  const std::string_view key = notes.statement().spec->findKey(pairing.key)->name;
  const std::string name = flagNames(pairing.usualFlag);
  const bool scrollsAnyway = (pairing.key == Key::PanU || pairing.key == Key::PanV) &&
                             ((surface.has(flag::kPanU) && surface.pan.x != 0) ||
                              (surface.has(flag::kPanV) && surface.pan.y != 0));
  if (pairing.isSet(surface)) {
    notes.add("flag-needs-value", warningIf(!scrollsAnyway),
              fmt::format("{}= does nothing without the {} flag. Add {} to flags=", key, name,
                          pairing.usualFlag));
    notes.fix("Add " + name, withFlags(notes, surface.flags | pairing.usualFlag, face));
  } else {
    notes.add("flag-needs-value", warningIf(!scrollsAnyway),
              fmt::format("The {} flag does nothing without {}=", name, key));
    if (pairing.key == Key::Cutoff)
      notes.fix("Add cutoff=0.5", withKey(notes.text(), Key::Cutoff, 0.5, face));
    notes.fix("Remove " + name, withFlags(notes, surface.flags & ~pairing.flags, face));
  }
}

bool faceSets(const Statement& statement, Face face, Key key) {
  return std::any_of(statement.tokens.begin(), statement.tokens.end(),
                     [&](const Token& token) { return token.face == face && token.key == key; });
}

void checkFaceOrder(LineFindings& notes) {
  const std::span<const Token> tokens = meantTokens(notes.statement(), notes.text());
  const auto firstFace = std::find_if(tokens.begin(), tokens.end(),
                                      [](const Token& token) { return token.face.has_value(); });
  std::vector<Face> begun;
  std::vector<const Token*> late;
  std::string message;
  for (auto token = firstFace; token != tokens.end(); ++token) {
    if (token->face && std::find(begun.begin(), begun.end(), *token->face) == begun.end())
      begun.push_back(*token->face);
    // A face with no texture of its own falls back on the brush's, wherever that stands.
    if (token->face || token->role != Role::Key || token->key == Key::TexPath ||
        token->key == Key::Tex || token->key == Key::TexSlot) {
      continue;
    }
    late.push_back(&*token);
    for (const Face face : begun) {
      if (!message.empty() || faceSets(notes.statement(), face, *token->key)) continue;
      message = fmt::format(
          "{} misses the {}, because it comes after that face's first key. Write brush keys first",
          excerpt(token->in(notes.text())), faceLabel(face));
    }
  }
  if (message.empty()) return;
  std::string rest = notes.text();
  std::string moved;
  for (auto token = late.rbegin(); token != late.rend(); ++token) {
    moved.insert(0, std::string{(*token)->in(notes.text())} + " ");
    rest = withToken(rest, **token, "");
  }
  notes.warn("face-order", message);
  notes.fix("Put the brush keys first", rest.insert(firstFace->begin, moved));
}

void checkFace(LineFindings& notes, const Brush& brush, const FaceSurface& own) {
  const Statement& statement = notes.statement();
  const std::string_view label = faceLabel(own.face);
  if (faceSets(statement, own.face, Key::Flags)) {
    const std::uint32_t lost =
        brush.surface.flags & ~own.surface.flags & ~(kBrushOnlyFlags | flag::kQuantum);
    if (lost != 0 && !flagNames(lost).empty() &&
        !own.surface.has(flag::kInvisible | flag::kPortal)) {
      // A face that only drops flags was written to drop them.
      const bool addsOthers = (own.surface.flags & ~brush.surface.flags) != 0;
      notes.add("face-flags", warningIf(addsOthers),
                fmt::format("A face's flags replace the brush's, so the {} is no longer {}", label,
                            flagNames(lost)));
      notes.fix("Give the face both", withFlags(notes, own.surface.flags | lost, own.face));
    }
    if (const std::uint32_t unused = own.surface.flags & ~brush.surface.flags & kBrushOnlyFlags) {
      notes.warn("face-flag-unused",
                 fmt::format("{} does nothing on one face. Put it in the brush's flags=",
                             flagNames(unused)));
      notes.fix("Remove it from the face", withFlags(notes, own.surface.flags & ~unused, own.face));
    }
  }
  if (faceSets(statement, own.face, Key::TexSlot) && own.surface.texSlot > 0 &&
      !own.surface.tex.empty()) {
    notes.warn("path-beats-slot",
               fmt::format("The {} shows {}, not slot {}: a path beats a slot, also one that the "
                           "face has from the brush. Give the brush texPath= instead of tex=",
                           label, excerpt(own.surface.tex), own.surface.texSlot));
  }
}

// Face names are in the game's axes, where y is up.
void checkFaceAxis(LineFindings& notes, const Brush& brush) {
  constexpr float kSlabProportion = 4;
  const Vec3 size = glm::abs(brush.size);
  if (brush.shape != Kind::Box || brush.faces.size() != 1 || brush.faces[0].face != Face::Pz ||
      size.z * kSlabProportion > std::min(size.x, size.y)) {
    return;
  }
  notes.warn("face-axis", "facepz_ is this slab's thin +y edge. The top is facepy_");
  std::string mended = notes.text();
  for (const Token& token : notes.statement().tokens) {
    if (token.face) mended.replace(token.begin, std::string_view{"facepy"}.size(), "facepy");
  }
  notes.fix("Move the keys to the top", mended);
}

void checkSlots(LineFindings& notes, const Brush& brush) {
  const std::string& path = texturePathOf(brush);
  const int slot = brush.surface.texSlot > 0 ? brush.surface.texSlot : brush.slot;
  const bool faceUsesSlot =
      brush.surface.tex.empty() && !brush.faces.empty() && brush.surface.texSlot > 0;
  if (!path.empty() && slot > 0 && !faceUsesSlot) {
    notes
        .info("path-beats-slot",
              fmt::format("A path beats a slot, so slot {} shows only if the path fails to load",
                          slot))
        .cause = "brush";
  }
  int highest = path.empty() ? slot : 0;
  for (const FaceSurface& own : brush.faces) {
    if (own.surface.tex.empty()) highest = std::max(highest, own.surface.texSlot);
  }
  const Assets& assets = notes.assets();
  if (highest > 0 && (assets.place().root || !tilesetFiles(assets).empty()) &&
      !tilesetSlot(assets, highest) && !notes.hasWarned()) {
    notes.warn(
        "slot-missing",
        fmt::format(
            "There is no slot {}: oztex/tileset holds {}, so the game shows the shape's default",
            highest, counted(tileset(assets).size(), "image")));
    notes.pointAt(std::to_string(highest));
  }
  for (const Token& token : notes.statement().tokens) {
    const std::string_view value = token.valueIn(notes.text());
    if (token.key != Key::Tex && token.key != Key::TexPath) continue;
    if (value.empty() || !std::all_of(value.begin(), value.end(), isDigit)) continue;
    const std::string meant = fmt::format(
        "{}texSlot={}", token.face ? fmt::format("face{}_", faceName(*token.face)) : "", value);
    notes.warn("slot-as-path",
               fmt::format("The game looks for a file named {}. For that slot, write {}",
                           excerpt(value), excerpt(meant)));
    notes.fix("Write " + excerpt(meant), withToken(notes.text(), token, meant));
    return;
  }
}

}  // namespace

std::string flagNames(std::uint32_t flags) {
  std::vector<std::string> names;
  for (const flag::Spec& spec : flag::kAll) {
    if (flags & spec.bit) names.emplace_back(spec.name);
  }
  return join(names, " and ");
}

void checkSurfaces(LineFindings& notes) {
  const Brush* brush = notes.item().as<Brush>();
  if (!brush) return;
  if (brush->shape == Kind::Sph && !isPlain(*brush) &&
      !brush->surface.has(flag::kInvisible | flag::kCollisionProxy)) {
    notes.info(
        "sphere-surface",
        "The game probably draws nothing for a sphere with any key but a texture, a scale or an "
        "offset, though it still collides");
  }
  // A value that was misread would also be missed by its flag.
  const bool misread = notes.hasWarned();
  if (!brush->faces.empty()) checkFaceOrder(notes);
  for (const FaceSurface& own : brush->faces) checkFace(notes, *brush, own);
  checkFaceAxis(notes, *brush);
  checkSlots(notes, *brush);
  if (misread) return;
  for (const Pairing& pairing : kPairings) checkPairing(notes, *brush, pairing);
}

}  // namespace oz::check
