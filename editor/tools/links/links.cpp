#include "tools/links/links.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "format/numbers.hpp"
#include "play/player/player.hpp"
#include "state/followers.hpp"
#include "state/text/scripts.hpp"
#include "tools/aim.hpp"
#include "tools/snapping.hpp"

namespace oz::editor {
namespace {

constexpr render::Colour kTeleportColour = render::rgb(0xC792FF);
constexpr render::Colour kFlagColour = render::rgb(0xFFB454);
constexpr char32_t kFlagSign = 0xF024;
// More would hide the map. The selection's have a share of their own.
constexpr std::size_t kMostLinks = 300;

class LinkPainter {
 public:
  LinkPainter(const World& world, const IdSet& selection, const IdSet& hidden)
      : world_{world}, selection_{selection}, hidden_{hidden} {}

  void addTeleport(const language::TeleportLink& link) {
    const bool isBold = selection_.contains(link.from);
    if (hidden_.contains(link.from) || !hasRoom(isBold)) return;
    const Profile& profile = world_.profile();
    const Vec3 feet = link.eye - Vec3{0, 0, profile.eyeHeight};
    addArc(centreOf(link.from), feet, kTeleportColour, isBold);
    overlay.boxes.push_back({play::bodyAt(profile, feet),
                             render::faded(kTeleportColour, isBold ? 0.25F : 0.08F),
                             render::faded(kTeleportColour, isBold ? 1 : 0.6F), 1.5F,
                             isBold ? render::Depth::SeeThrough : render::Depth::Tested});
  }

  void addFlag(const language::FlagLink& link) {
    const auto isSelected = [&](ItemId id) { return selection_.contains(id); };
    std::vector<ItemId> chosenReaders;
    std::ranges::copy_if(link.readers, std::back_inserter(chosenReaders), isSelected);
    for (const ItemId setter : link.setters) {
      const bool takesAll = drawn_[isSelected(setter) ? 1 : 0] < kMostLinks;
      for (const ItemId reader : takesAll ? link.readers : chosenReaders) {
        const bool isBold = isSelected(setter) || isSelected(reader);
        if (setter == reader || hidden_.contains(setter) || hidden_.contains(reader) ||
            !hasRoom(isBold))
          continue;
        const Vec3 top = addArc(centreOf(setter), centreOf(reader), kFlagColour, isBold);
        overlay.icons.push_back({top, kFlagSign, printable(link.flag), kFlagColour,
                                 isBold ? render::Depth::SeeThrough : render::Depth::Tested,
                                 isBold ? 1e9F : 40});
      }
    }
  }

  render::Overlay overlay;

 private:
  bool hasRoom(bool isBold) { return drawn_[isBold ? 1 : 0]++ < kMostLinks; }
  Vec3 centreOf(ItemId id) const { return world_.find(id)->bounds->centre(); }

  // It bends, so that a way there and a way back can be told apart. Returns its highest point.
  Vec3 addArc(Vec3 from, Vec3 to, render::Colour colour, bool isBold) {
    constexpr int kPieces = 20;
    constexpr float kRise = 0.15F;
    constexpr float kSwing = 0.05F;
    const Vec3 span = to - from;
    const Vec3 bend{-span.y * kSwing, span.x * kSwing, glm::length(span) * kRise};
    const auto pointAt = [&](int piece) {
      const float share = static_cast<float>(piece) / kPieces;
      return from + span * share + bend * (4 * share * (1 - share));
    };
    for (int piece = 0; piece < kPieces; ++piece) {
      const render::OverlayLine line{
          pointAt(piece), pointAt(piece + 1), render::faded(colour, isBold ? 1 : 0.65F),
          isBold ? 2.5F : 1.5F, isBold ? render::Depth::SeeThrough : render::Depth::Tested};
      piece + 1 < kPieces ? overlay.lines.push_back(line) : render::addArrow(overlay, line, 1);
    }
    return pointAt(kPieces / 2);
  }

  const World& world_;
  const IdSet& selection_;
  const IdSet& hidden_;
  std::array<std::size_t, 2> drawn_{};  // plain, and bold
};

// The target goes onto the floor under the pointer. A drawing from the side sets its height freely.
class TargetDrag final : public Drag {
 public:
  explicit TargetDrag(const TeleportTarget& target) : start_{target.feet}, target_{target} {}

  DragPtr follow(Editor& editor, const Pointer& pointer) override {
    if (!pressedAt_) pressedAt_ = pointer.pixel;
    std::optional<DVec3> feet = pointer.view.camera.isOrthographic() ? inDrawing(editor, pointer)
                                                                     : onFloor(editor, pointer);
    if (pressedAt_ == pointer.pixel) feet.reset();
    if (const std::vector<double> numbers = typedNumbers(typed); numbers.size() == 3)
      feet = DVec3{numbers[0], numbers[1], numbers[2]};
    if (!feet || std::exchange(target_.feet, *feet) == *feet) return nullptr;
    guides.reading = fmt::format("to {} {} {}", formatRounded(feet->x), formatRounded(feet->y),
                                 formatRounded(feet->z));
    previewDrag(
        editor, guides, "Move the teleport's target",
        [&](Change& draft, const World& world) { return moveTarget(draft, world, target_); });
    const Profile& profile = editor.world().profile();
    const Aabb body = play::bodyAt(profile, Vec3{*feet});
    guides.snap = currentSolids(editor).blocker(body, body.min.z + profile.stepHeight)
                      ? "No room for the player here"
                      : "";
    return nullptr;
  }

 private:
  // Where the feet meet it, which on a terrain is not quite where it is drawn.
  static DVec3 settled(Editor& editor, DVec3 point, double reach) {
    const auto floor =
        currentSolids(editor).supportAt(Vec2{point}, static_cast<float>(point.z + reach));
    return {DVec2{point}, floor ? roundedTo(floor->height, 2) : point.z};
  }

  std::optional<DVec3> onFloor(Editor& editor, const Pointer& pointer) const {
    Spot spot = spotUnder(editor, pointer);
    if (spot.axis != 2 || spot.side < 0) return std::nullopt;
    // To the grid alone: the face of a brush is no place to land on.
    for (const int axis : {0, 1}) spot.point[axis] = onGrid(spot.point[axis], editor.settings.grid);
    return settled(editor, spot.point, editor.world().profile().stepHeight);
  }

  std::optional<DVec3> inDrawing(Editor& editor, const Pointer& pointer) const {
    const int depth = dominantAxis(forwardOf(pointer.view.camera));
    std::optional<DVec3> point = onPlane(pointer, start_, unitAlong(depth));
    if (!point) return std::nullopt;
    for (int axis = 0; axis < 3; ++axis)
      (*point)[axis] = axis == depth ? start_[axis] : onGrid((*point)[axis], editor.settings.grid);
    return depth == 2 ? settled(editor, *point, editor.world().profile().bodyHeight) : *point;
  }

  DVec3 start_;
  TeleportTarget target_;
  std::optional<Vec2> pressedAt_;
};

}  // namespace

render::Overlay linksOverlay(const World& world, const IdSet& selection, const IdSet& hidden) {
  const language::Links links = language::linksOf(world);
  LinkPainter painter{world, selection, hidden};
  for (const language::TeleportLink& link : links.teleports) painter.addTeleport(link);
  for (const language::FlagLink& link : links.flags) painter.addFlag(link);
  return std::move(painter.overlay);
}

DragPtr beginTarget(const Editor& editor, const Handle& handle) {
  return std::make_unique<TargetDrag>(
      selectedTargets(editor.world(), editor.selected()).at(handle.axis));
}

}  // namespace oz::editor
