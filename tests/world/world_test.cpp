#include "world/world.hpp"

#include <random>
#include "support/catch.hpp"
#include "support/worlds.hpp"

namespace oz {
namespace {

TEST_CASE("a world's bounds are those of its solid brushes, and not of a moon far away") {
  const World world = test::worldOf(
      "box 0 0 0 4 2 6\nbox 0 900 500 80 80 1 0 flags=268435456\nnpc Walker 50 0 0\n");
  CHECK(worldBounds(world) == Aabb{{-2, -3, -1}, {2, 3, 1}});
}

TEST_CASE("an updated world shares its unchanged items, and names the changed ones") {
  const World before = test::worldOf("box 0 0 0\nbox 9 0 0\n");
  const ItemId moved = before.ids()[1];
  Document document = before.document();
  document.replace(moved, "box 500 0 0");
  document.insert(0, "# a new first line");
  const World after = before.updated(document);
  CHECK(after.changedSince(before) == std::vector{moved});
  CHECK(after.find(before.ids()[0]) == before.find(before.ids()[0]));
  CHECK(after.itemsTouching(boxAround({500, 0, 0}, Vec3{1})) == std::vector{after.find(moved)});
  CHECK(after.itemsTouching(boxAround({9, 0, 0}, Vec3{1})).empty());
}

std::string listsOf(const World& world) {
  std::string text;
  const auto add = [&](ItemId heading, std::span<const ItemId> ids) {
    text += "\n" + std::to_string(world.lineNumber(heading)) + ":";
    for (const ItemId id : ids) text += " " + std::to_string(world.lineNumber(id));
  };
  for (const auto ids : {world.ids(), world.cuts(), world.ids(Kind::Box), world.ids(Kind::Cyl)})
    add(ItemId::None, ids);
  for (const Group& group : world.groups()) add(group.heading, group.items);
  for (const Group& group : world.containers()) add(group.heading, group.items);
  for (const Section& section : world.sections()) add(section.heading, section.items);
  return text;
}

TEST_CASE("after any edits, and after their undoing, a world's lists are those of its text") {
  const std::array<std::string, 9> lines{
      "add box 0 0 0",  "sub box 1 0 0", "add cyl 0 0 0 1 1 2 6", "",         "# --- Part ---",
      "# group name=A", "# end group",   "# kit lantern v=1",     "# end kit"};
  std::mt19937 random{95};
  World world = test::worldOf("add box 0 0 0\n");
  for (int step = 0; step < 400; ++step) {
    Document document = world.document();
    for (auto edits = 1 + random() % 3; edits > 0; --edits) {
      const std::string& line = lines[random() % lines.size()];
      const std::size_t place = random() % (document.size() + 1);
      const std::array ids{document[random() % document.size()].id,
                           document[random() % document.size()].id};
      const auto action = random() % 6;
      if (action == 0 && document.size() > 2) document.remove(ids);
      if (action == 1) document.move(ids, place);
      if (action == 2) document.replace(ids[0], line);
      if (action > 2) document.insert(place, line);
    }
    const World next = world.updated(document);
    REQUIRE(listsOf(next) == listsOf(test::worldOf(document.text())));
    document.revert(document.since(world.document()));
    REQUIRE(document.text() == world.document().text());
    REQUIRE(listsOf(next.updated(document)) == listsOf(world));
    world = next;
  }
}

TEST_CASE("a game root's ozedit.json overrides the profile, and a faulty one names its key") {
  CHECK(test::worldOf("box\n", {{"ozedit.json", R"({"step_height": 1.5})"}}).profile().safeRise ==
        Approx(1.4));
  const World faulty = test::worldOf("box\n", {{"ozedit.json", R"({"gravity": "low"})"}});
  CHECK(faulty.profile() == Profile{});
  CHECK(loadProfile(faulty.assets())
            .error()
            .message.ends_with(R"("gravity" must be a number from 0.001 to 1000)"));
}

}  // namespace
}  // namespace oz
