#include "edit/groups/props.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "edit/groups/containers.hpp"
#include "edit/operations/copies.hpp"
#include "edit/operations/operations.hpp"
#include "format/numbers.hpp"
#include "format/ozone/flags.hpp"
#include "format/ozone/writer.hpp"
#include "geometry/picking.hpp"

namespace oz::edit {
namespace {

constexpr int kFitDecimals = 2;

std::optional<Extents> fittedBox(const Item& item, const World& world) {
  constexpr double kFailedStepMargin = 0.11;
  const Prop* prop = item.as<Prop>();
  const Model* model = prop ? modelOf(*prop, world.assets()) : nullptr;
  if (!model) return std::nullopt;
  const Aabb bounds = placedBounds(*prop, model->bounds);
  Extents box{rounded(DVec3{glm::min(bounds.min, bounds.max)}, kFitDecimals),
              rounded(DVec3{glm::max(bounds.min, bounds.max)}, kFitDecimals)};
  box.max = glm::max(box.max, box.min + kLeastSize);
  // A top just over a step's height would stop the player at what looks like a step.
  const double step = roundedTo(world.profile().safeRise, kFitDecimals);
  if (box.size().z > step && box.size().z < world.profile().stepHeight + kFailedStepMargin)
    box.max.z = box.min.z + step;
  return box;
}

Result<std::string> collisionLine(const Item& item, const World& world) {
  const std::optional<Extents> box = fittedBox(item, world);
  if (!box)
    return Error{fmt::format("The model {} cannot be read, so no box can be fitted to it",
                             printable(item.statement().word(0)))};
  return withKey(boxLine(*box), Key::Flags, flag::kCollisionProxy);
}

std::string propComment(const Prop& prop) {
  return containerComment({{std::string{kGroupNameKey}, pathText(pathFromText(prop.model).stem())},
                           {std::string{kPropKey}, "yes"}},
                          {});
}

const Group* propGroupOf(const World& world, ItemId id) {
  const std::vector<const Group*> holders = world.holdersOf(id);
  return holders.empty() || holders.back()->value(kPropKey).empty() ? nullptr : holders.back();
}

}  // namespace

Result<void> placeProp(Change& draft, const World& world, const std::string& model, DVec3 at,
                       double turn) {
  const Result<std::string> line = withWord("Mesh.Static model 0 0 0 0", 0, model);
  if (!line) return line.error();
  const Item origin = itemFromText(*line);
  const double lift = -fittedBox(origin, world).value_or(Extents{}).min.z;
  const Item item =
      itemFromText(carried(origin, turnAbout({0, 0}, turn).then(shiftBy(at + DVec3{0, 0, lift}))));
  if (!item.as<Prop>())
    return Error{"That would pass the limit of 1,000,000 units from the origin"};
  const Result<std::string> box = collisionLine(item, world);
  if (!box) return box.error();
  return paste(draft, world,
               join(std::array{propComment(*item.as<Prop>()), item.text(), *box,
                               groupClosing(GroupKind::Container)},
                    "\n"));
}

Result<void> fitCollision(Change& draft, const World& world) {
  const Ids selected = draft.selection;
  for (const ItemId id : selected) {
    const Item& item = *world.find(id);
    if (!item.as<Prop>() || world.groupOf(id) || propGroupOf(world, id)) continue;
    const Result<std::string> box = collisionLine(item, world);
    if (!box) return box.error();
    const std::size_t place = *draft.document.placeOf(id);
    draft.selection.push_back(
        draft.document.insert(place + 1, std::array{*box, groupClosing(GroupKind::Container)})
            .front());
    draft.document.insert(place, propComment(*item.as<Prop>()));
  }
  if (draft.selection == selected) return Error{"Select a model that has no box yet"};
  return {};
}

void refitProps(Change& draft, const World& before) {
  constexpr double kRounding = 0.03;
  for (const Group& group : before.containers()) {
    if (group.value(kPropKey).empty() || group.items.size() != 2) continue;
    const Item& model = *before.find(group.items.front());
    const Item& box = *before.find(group.items.back());
    const Line* now = draft.document.find(model.id());
    if (!now || !now->statement || now->text == model.text() || !draft.document.find(box.id()))
      continue;
    const std::optional<Extents> fit = fittedBox(model, before);
    const bool wasFitted = fit && box.bounds &&
                           glm::distance(fit->min, exactBounds(box).min) < kRounding &&
                           glm::distance(fit->max, exactBounds(box).max) < kRounding;
    const Result<std::string> line = collisionLine(itemFromText(now->text), before);
    if (wasFitted && line) draft.document.replace(box.id(), *line);
  }
}

}  // namespace oz::edit
