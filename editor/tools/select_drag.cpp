#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "state/view/depth.hpp"
#include "tools/aim.hpp"
#include "tools/drags.hpp"
#include "world/terrain_parts.hpp"

namespace oz::editor {
namespace {

// A hand that clicks moves a little.
constexpr float kClickSlack = 4;

bool liesWithin(const Aabb& box, const View& view, Vec2 low, Vec2 high) {
  for (unsigned corner = 0; corner < 8; ++corner) {
    const Vec3 point =
        glm::mix(box.min, box.max, Vec3{corner & 1U, corner >> 1U & 1U, corner >> 2U});
    const std::optional<Vec2> pixel = project(view.camera, view.size, point);
    if (!pixel || glm::clamp(*pixel, low, high) != *pixel) return false;
  }
  return isInDepth(view, box);
}

// A group counts when all its brushes are among the items.
Ids wholeThingsAmong(const Workspace& workspace, const Ids& ids) {
  const IdSet among{ids};
  const auto isMet = [&](ItemId id) {
    return among.contains(id) || !workspace.world().find(id)->as<Brush>();
  };
  std::set<const Group*> seen;
  Ids things;
  for (const ItemId id : ids) {
    const Group* group = workspace.closedGroupAround(id);
    if (!group) {
      things.push_back(id);
    } else if (seen.insert(group).second && std::ranges::all_of(group->items, isMet)) {
      things.insert(things.end(), group->items.begin(), group->items.end());
    }
  }
  return things;
}

// Selects what lies wholly inside. The ground is under every rectangle, and is not meant.
class MarqueeDrag final : public Drag {
 public:
  MarqueeDrag(const Editor& editor, const Pointer& start)
      : start_{start.pixel}, kept_{start.ctrl ? editor.selected() : Ids{}} {}

  DragPtr follow(Editor& editor, const Pointer& pointer) override {
    const Vec2 low = glm::min(start_, pointer.pixel);
    const Vec2 high = glm::max(start_, pointer.pixel);
    Ids within;
    for (const ItemId id : editor.world().ids()) {
      const Item& item = *editor.world().find(id);
      const bool shown =
          (editor.settings.showEntities || item.as<Brush>()) && !isTerrainPart(editor.world(), id);
      if (item.bounds && shown && editor.workspace.isPickable(id) &&
          liesWithin(*item.bounds, pointer.view, low, high))
        within.push_back(id);
    }
    IdSet selection{kept_};
    selection.add(wholeThingsAmong(editor.workspace, within));
    editor.workspace.select(selection.ids());
    guides.rectangle = {low, high};
    guides.reading = counted(editor.selected().size(), "item");
    return nullptr;
  }

 private:
  Vec2 start_;
  Ids kept_;
};

class Press final : public Drag {
 public:
  Press(const Editor& editor, const Pointer& pointer)
      : start_{pointer}, hits_{pickableUnder(editor, pointer)} {}

  DragPtr follow(Editor& editor, const Pointer& pointer) override {
    if (glm::distance(pointer.pixel, start_.pixel) <= kClickSlack) return nullptr;
    if (DragPtr face = start_.shift ? beginFace(editor) : nullptr) return face;
    // In a drawing, the selection can be grabbed through what lies in front of it.
    const auto end =
        start_.view.camera.isOrthographic() || hits_.empty() ? hits_.end() : hits_.begin() + 1;
    const auto grabbed = std::find_if(hits_.begin(), end, [&](const Hit& hit) {
      return editor.workspace.selection().contains(hit.item);
    });
    if (grabbed != end) return beginFreeMove(editor, DVec3{grabbed->point}, start_);
    return std::make_unique<MarqueeDrag>(editor, start_);
  }

  void finish(Editor& editor) override {
    if (start_.isSecondClick && !start_.ctrl && !start_.shift && !hits_.empty()) {
      succeeded(editor, editor.workspace.goInto(hits_.front().item));
      return;
    }
    IdSet selection = start_.ctrl ? editor.workspace.selection() : IdSet{};
    if (!hits_.empty()) {
      // Shift means one face, in a group too.
      const Hit& hit = hits_.front();
      const Ids clicked =
          start_.shift && hit.face ? Ids{hit.item} : editor.workspace.thingAt(hit.item);
      selection.contains(hit.item) ? selection.remove(clicked) : selection.add(clicked);
    }
    editor.workspace.select(selection.ids());
    editor.tools.face = start_.shift && !hits_.empty() ? hits_.front().face : std::nullopt;
  }

 private:
  DragPtr beginFace(Editor& editor) const {
    if (hits_.empty() || !hits_.front().face) return nullptr;
    const Hit& hit = hits_.front();
    const Item item = *editor.world().find(hit.item);
    if (!extentsOf(item)) return nullptr;
    if (!editor.workspace.selection().contains(hit.item)) editor.workspace.select({hit.item});
    const Vec3 normal = item.kind() == Kind::Box ? faceNormal(*hit.face) : hit.normal;
    const int axis = dominantAxis(normal);
    Handle handle = faceHandle(item, axis, normal[axis] > 0);
    // The face follows the pointer at the place where it was grabbed.
    const DVec3 aside = DVec3{hit.point} - handle.origin;
    handle.origin += aside - handle.direction * glm::dot(aside, handle.direction);
    return beginHandle(editor, handle, start_);
  }

  Pointer start_;
  std::vector<Hit> hits_;
};

}  // namespace

DragPtr beginSelect(Editor& editor, const Pointer& pointer) {
  return std::make_unique<Press>(editor, pointer);
}

}  // namespace oz::editor
