#include "ui/viewport/scene_overlays.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "format/numbers.hpp"
#include "scene/view_overlays.hpp"
#include "state/followers.hpp"
#include "state/play_test.hpp"
#include "tools/links/links.hpp"
#include "tools/terrain/terrain_marks.hpp"

namespace oz::editor {
namespace {

using render::Colour;
using render::Depth;
using render::faded;
using render::Overlay;
using render::rgb;

constexpr char32_t kWarningSign = 0xF071;
constexpr char32_t kPersonSign = 0xF183;
constexpr Colour kRiseColour = rgb(0xFF4F9A);
constexpr Colour kHeadroomColour = rgb(0x7FF0FF);
constexpr Colour kFigureColour = rgb(0x5FE0C0);
constexpr std::array kMarkKinds{render::LegendEntry{kRiseColour, "Rise that stops a player"},
                                render::LegendEntry{kHeadroomColour, "No room to jump"},
                                render::LegendEntry{render::colour::kMoire, "Moire"},
                                render::LegendEntry{rgb(0xFFFFFF), "Other problem"}};

std::size_t markKindOf(const check::Finding& finding) {
  if (finding.rule == "step-rise") return 0;
  if (finding.rule == "headroom-trap") return 1;
  return finding.rule == "moire" || finding.rule == "uv-busy" ? 2 : 3;
}

void addFindingMark(Overlay& overlay, const check::Finding& finding, bool focused) {
  constexpr std::size_t kMostShapes = 48;
  constexpr std::array<char32_t, 4> kSigns{0xF148, 0xF07D, 0xF00A, kWarningSign};
  const std::size_t kind = markKindOf(finding);
  const Colour colour =
      finding.severity == check::Severity::Error ? rgb(0xFF6B6B) : kMarkKinds[kind].colour;
  const Depth depth = focused || kind == 0 ? Depth::SeeThrough : Depth::Tested;
  // The face of a moire finding is the thing to look at, so it is not painted over.
  const float fill = std::array{0.6F, 0.3F, 0.0F, 0.1F}[kind];
  for (const Aabb& shape :
       std::span{finding.shapes}.first(std::min(finding.shapes.size(), kMostShapes))) {
    if (kind != 1) {
      overlay.boxes.push_back(
          {shape, faded(colour, focused ? 0 : fill), colour, focused ? 3.0F : 1.5F, depth});
      continue;
    }
    // A trap is many pieces, whose edges would make a cage: its floor and ceiling are tinted
    // instead.
    for (const float level : {shape.min.z, shape.max.z}) {
      overlay.boxes.push_back({{{Vec2{shape.min}, level}, {Vec2{shape.max}, level}},
                               faded(colour, fill),
                               Colour{0},
                               0,
                               depth});
    }
    if (finding.at && contains(grown(shape, Vec3{kLengthTolerance}), *finding.at)) {
      render::addArrow(overlay, {{Vec2{*finding.at}, shape.min.z},
                                 {Vec2{*finding.at}, shape.max.z},
                                 colour,
                                 2.5F,
                                 Depth::SeeThrough});
    }
  }
  if (finding.at)
    overlay.icons.push_back({*finding.at, kSigns[kind],
                             printable(finding.label.empty() ? finding.rule : finding.label),
                             colour, depth, focused ? 1e9F : 70});
}

bool isMarked(const Editor& editor, const check::Finding& finding) {
  const Settings& settings = editor.settings;
  const std::size_t kind = markKindOf(finding);
  const bool wanted = finding.severity != check::Severity::Info || settings.showInfos ||
                      (kind == 2 && editor.views.mode == render::ViewMode::Moire);
  const bool switchedOn =
      std::array{settings.showRises, settings.showHeadroom, true, settings.showEntities}[kind];
  const bool spoilsPicture = kind >= 2 && editor.views.mode == render::ViewMode::Game;
  return finding.at && wanted && switchedOn && !spoilsPicture &&
         !editor.triage.muted.contains(finding.rule) &&
         !editor.workspace.hidden.contains(finding.place.item);
}

void addFigure(Overlay& overlay, Vec3 feet, const Profile& profile, std::string name) {
  const Aabb body = play::bodyAt(profile, feet);
  const float headroom = jumpHeadroom(profile, profile.physics);
  overlay.boxes.push_back({body, faded(kFigureColour, 0.3F), kFigureColour});
  overlay.boxes.push_back(
      {.box = {{body.min.x, body.min.y, body.max.z}, {body.max.x, body.max.y, feet.z + headroom}},
       .edge = faded(kFigureColour, 0.45F),
       .width = 1});
  overlay.icons.push_back({feet + Vec3{0, 0, profile.eyeHeight}, kPersonSign, std::move(name),
                           kFigureColour, Depth::SeeThrough, 1e9F});
}

void addRuler(Overlay& overlay, const Measure& ruler) {
  const Vec3 from{ruler.from};
  const Vec3 to{ruler.to};
  const Vec3 corner{to.x, to.y, from.z};
  const DVec3 span = ruler.to - ruler.from;
  overlay.lines.push_back({from, to, kFigureColour, 2.5F, Depth::SeeThrough});
  overlay.lines.push_back({from, corner, faded(kFigureColour, 0.5F), 1, Depth::SeeThrough});
  overlay.lines.push_back({corner, to, faded(kFigureColour, 0.5F), 1, Depth::SeeThrough});
  std::string text = formatRounded(glm::length(span), 2);
  if (span.z != 0)
    text += fmt::format("  (level {}, up {})", formatRounded(glm::length(DVec2{span}), 2),
                        formatRounded(span.z, 2));
  overlay.icons.push_back(
      {(from + to) / 2.0F, 0xF07E, text, kFigureColour, Depth::SeeThrough, 1e9F});
}

void addTrail(Overlay& overlay, const play::Trail& trail) {
  constexpr Vec3 kLift{0, 0, 0.08F};
  for (std::size_t index = 1; index < trail.points.size(); ++index) {
    const play::TrailPoint& point = trail.points[index];
    if (point.startsRun) continue;
    overlay.lines.push_back({trail.points[index - 1].feet + kLift, point.feet + kLift,
                             point.airborne ? rgb(0xFFFFFF) : kFigureColour, 2.5F,
                             Depth::SeeThrough});
  }
  for (const play::Mark& mark : trail.marks)
    overlay.icons.push_back(
        {mark.at, kWarningSign, mark.label, rgb(0xFF9F5A), Depth::SeeThrough, 120});
}

// The renderer draws NPCs and pickups.
void addGameMarks(Overlay& overlay, const play::Game& game) {
  constexpr float kNamedWithin = 14;
  const World& world = game.world();
  const auto addName = [&](Vec3 at, std::string name, Colour colour) {
    overlay.icons.push_back(
        {at, 0, std::move(name), colour, Depth::Tested, kNamedWithin, kNamedWithin});
  };
  for (const play::NpcState& npc : game.visit.npcs) {
    if (npc.mode == play::NpcMode::Dead) continue;
    addName(npc.feet + Vec3{0, 0, 2.2F},
            fmt::format("{} {}", printable(npc.name), formatRounded(npc.health, 0)),
            npc.mode == play::NpcMode::Chase ? rgb(0xFF6B6B) : rgb(0xFFFFFF));
  }
  for (const play::PickupState& pickup : game.visit.pickups) {
    const TypeLook& look = game.level->definitions->pickup(pickup.type).look;
    const float lift = look.model || look.image ? 1.6F : 0.8F;
    if (pickup.present)
      addName(pickup.position + Vec3{0, 0, lift}, printable(pickup.type), rgb(0xFFFFFF));
  }
  for (const play::Shot& shot : game.visit.shots)
    overlay.lines.push_back(
        {shot.position, shot.position - shot.velocity * play::kTickSeconds, rgb(0xFFE9A0), 3});
  const render::ItemStyle gate = render::styleOf(Kind::Portal);
  const auto addGate = [&](const Aabb& box, const std::string& target) {
    overlay.boxes.push_back({box, faded(gate.colour, 0.22F), gate.colour});
    overlay.icons.push_back(
        {box.centre(), gate.icon, printable(target), gate.colour, Depth::Tested, 40});
  };
  world.forEach<Portal>(
      Kind::Portal, [&](const Item&, const Portal& portal) { addGate(portal.box, portal.world); });
  if (game.visit.returnPortal && game.visit.returnPortal->armed)
    addGate(game.visit.returnPortal->box, game.visit.returnPortal->world);
}

}  // namespace

void SceneOverlays::updateFindings(const Editor& editor, const check::ReportPtr& report) {
  if (!report) {
    legend_.clear();
    return findings_.reset();
  }
  // More marks than this help nobody, and would make a drag cost as much as the map.
  constexpr std::size_t kMostMarks = 150;
  constexpr float kRefreshDistance = 15;
  const Settings& settings = editor.settings;
  const std::size_t switches = settings.showInfos | settings.showRises << 1U |
                               settings.showHeadroom << 2U | settings.showEntities << 3U;
  const std::array<std::size_t, 4> options{switches, static_cast<std::size_t>(editor.views.mode),
                                           editor.workspace.hidden.ids().size(),
                                           editor.triage.muted.size()};
  const Vec3 eye = editor.views.camera().eye;
  const bool wandered = findingsThinned_ && glm::distance(eye, findingsNear_) > kRefreshDistance;
  if (report == findingsOf_.lock() && options == findingsOptions_ && !wandered) return;
  findingsOf_ = report;
  findingsOptions_ = options;
  findingsNear_ = eye;

  const auto isWanted = [&](const check::Finding& finding) { return isMarked(editor, finding); };
  const std::vector<const check::Finding*> marked =
      check::findingsNear(*report, eye, kMostMarks, isWanted);
  findingsThinned_ = marked.size() == kMostMarks;
  auto overlay = std::make_shared<Overlay>();
  std::array<bool, kMarkKinds.size()> present{};
  for (const check::Finding* finding : marked) {
    addFindingMark(*overlay, *finding, false);
    present[markKindOf(*finding)] = true;
  }
  findings_ = std::move(overlay);
  legend_.clear();
  // The other marks carry their own names.
  for (std::size_t kind = 0; kind < 2; ++kind) {
    if (present[kind]) legend_.push_back(kMarkKinds[kind]);
  }
}

void SceneOverlays::updateMode(const Editor& editor, const check::ReportPtr& report) {
  using render::ViewMode;
  const ViewMode mode = editor.views.mode;
  if (const auto made = making_.takeIfDone(); made && *made) std::tie(modeShown_, mode_) = **made;
  std::shared_ptr<const void> source;
  if (report && mode == ViewMode::Collision) source = report->solids;
  const auto reach = editor.followers->checks->status().reach;
  if (mode == ViewMode::Reach) source = reach;
  if (!source || modeShown_ != mode) mode_.reset();
  if (making_.isBusy() || std::exchange(modeOf_, source) == source || !source) return;
  const auto make = [report, reach, mode](JobControl&) {
    Overlay overlay = mode == ViewMode::Collision ? render::solidsOverlay(*report->solids)
                                                  : render::reachOverlay(*reach);
    return std::pair{mode, OverlayPtr{std::make_shared<Overlay>(std::move(overlay))}};
  };
  making_.add(make, editor.host.wake);
}

void SceneOverlays::updateLinks(const Editor& editor) {
  const Workspace& workspace = editor.workspace;
  if (!editor.settings.showEntities || editor.views.mode == render::ViewMode::Game)
    return links_.reset();
  const std::uint64_t revision = workspace.revision();
  const std::size_t hidden = workspace.hidden.ids().size();
  if (links_ && linksOf_ == std::tie(revision, editor.selected(), hidden)) return;
  linksOf_ = {revision, editor.selected(), hidden};
  links_ = std::make_shared<Overlay>(
      linksOverlay(editor.world(), workspace.selection(), workspace.hidden));
}

std::vector<OverlayPtr> SceneOverlays::update(const Editor& editor) {
  const check::ReportPtr report = latestReport(editor);
  updateFindings(editor, report);
  updateMode(editor, report);
  updateLinks(editor);
  if (std::exchange(trailOf_, editor.lastRun) != editor.lastRun) {
    auto overlay = std::make_shared<Overlay>();
    if (editor.lastRun) addTrail(*overlay, editor.lastRun->trail);
    trail_ = std::move(overlay);
  }
  if (!isPlaying(editor))
    return {findings_, mode_, trail_, links_, editor.followers->review.overlay};
  return {editor.play->session.isAtHome() ? mode_ : nullptr};
}

render::Overlay liveOverlay(const Editor& editor) {
  Overlay overlay = editor.tools.drag ? editor.tools.drag->guides.overlay : Overlay{};
  if (isPlaying(editor)) {
    addGameMarks(overlay, editor.play->session.game());
    return overlay;
  }
  const Profile& profile = editor.world().profile();
  if (editor.play && editor.play->session.isAtHome()) {
    const Vec3 feet = editor.play->session.game().player.feet();
    addTrail(overlay, editor.play->session.trail());
    if (glm::distance(feet, editor.views.camera().eye) > profile.bodyHeight)
      addFigure(overlay, feet, profile, "Paused here");
  }
  if (editor.tools.figure) {
    addFigure(overlay, *editor.tools.figure, profile,
              fmt::format("{} tall; a jump needs {}", formatRounded(profile.bodyHeight),
                          formatRounded(jumpHeadroom(profile, profile.physics))));
  }
  addTerrainMarks(overlay, editor);
  if (editor.tools.ruler) addRuler(overlay, *editor.tools.ruler);
  if (editor.focusedFinding) addFindingMark(overlay, *editor.focusedFinding, true);
  return overlay;
}

}  // namespace oz::editor
