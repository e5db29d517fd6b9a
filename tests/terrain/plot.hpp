#pragma once

#include <fmt/core.h>

#include "check/classic/classic.hpp"
#include "check/passes/checker.hpp"
#include "edit/terrain/operations.hpp"
#include "play/player/player.hpp"
#include "support/catch.hpp"
#include "support/places.hpp"

namespace oz::terrain {

// A world that lives in memory, and the edits that are made to it.
struct Plot {
  explicit Plot(std::string_view groundCall, std::map<Path, std::string> files = {}) {
    world = World{Document::parse("light directional 40 30 80 255 244 214 0.9\n"),
                  std::make_shared<Assets>(memoryFiles(std::move(files)),
                                           WorldPlace{folder() / "World.ozone", folder(), root()})};
    if (!groundCall.empty()) require(tryGround(groundCall));
  }

  static Path root() { return test::sourceFolder() / "nowhere"; }
  static Path folder() { return root() / "GameData" / "Worlds" / "Plot"; }

  static void require(const Result<void>& done) {
    INFO((done ? "" : done.error().message));
    REQUIRE(done.has_value());
  }

  Result<void> attempt(const edit::Operation& operation, edit::Ids selection = {}) {
    Result<edit::Change> change = edit::apply(world, operation, std::move(selection));
    if (!change) return change.error();
    last = *std::move(change);
    world = edit::worldAfter(last, world);
    return {};
  }

  Result<void> tryGround(std::string_view call) {
    const Result<NewGround> wanted = parseGroundCall(call);
    if (!wanted) return wanted.error();
    return attempt(
        [&](edit::Change& draft, const World& now) { return makeGround(draft, now, *wanted); });
  }
  Result<void> tryDab(DVec2 at, const Dab& dab) {
    return attempt(
        [&](edit::Change& draft, const World& now) { return sculpt(draft, now, at, dab); });
  }
  Result<void> tryPath(CurveKind kind, std::string_view call) {
    return attempt(
        [&](edit::Change& draft, const World& now) { return addPath(draft, now, kind, call); });
  }
  void raise(DVec2 at, float radius, float amount) {
    require(tryDab(at, {.stroke = amount < 0 ? Stroke::Lower : Stroke::Raise,
                        .radius = radius,
                        .amount = std::abs(amount)}));
  }
  void path(CurveKind kind, std::string_view call) { require(tryPath(kind, call)); }
  ItemId add(const std::string& line) {
    ItemId id{};
    require(attempt([&](edit::Change& draft, const World&) {
      id = draft.document.insert(draft.document.size(), line);
      return Result<void>{};
    }));
    return id;
  }

  const Group& group() const { return *terrainsIn(world).at(0); }
  Placed placed() const { return openTerrain(world, group()).value(); }
  double heightAt(DVec2 place) const { return drawnGroundAt(world, place).value().height; }
  std::string text() const { return world.document().text(); }

  // Warnings, errors, the infos about movement, and all that the game's validator says.
  std::string faults() const {
    std::string all;
    const check::ReportPtr report = check::checkWorld(world);
    for (const check::FindingPtr& finding : report->findings) {
      const bool isMovement = finding->rule == "floor-slot" || finding->rule == "step-rise" ||
                              finding->rule == "tread-short";
      if (finding->severity != check::Severity::Info || isMovement)
        all += fmt::format("{} [{}]\n", finding->message, finding->rule);
    }
    const check::ClassicVerdict verdict =
        check::checkClassic(world.document(), world.assets(), {.allTraps = true});
    for (const check::Finding& finding : verdict.findings) {
      // The validator looks for files on disk, where these are not.
      if (!finding.rule.starts_with("asset-"))
        all += fmt::format("{} [classic {}]\n", finding.message, finding.rule);
    }
    return all;
  }

  World world;
  edit::Change last;
};

// The game's player, who walks and never jumps.
struct Walker {
  Walker(const Plot& plot, DVec2 from)
      : course{Solids{plot.world}},
        player{
            play::playerAt(course, {Vec2{from}, static_cast<float>(plot.heightAt(from)) + 0.5F})} {}

  bool walksTo(Vec2 goal, play::Keys keys = {.forward = true}) {
    const int patience = 120 + static_cast<int>(glm::distance(goal, player.position) * 16);
    for (int count = 0; count < patience; ++count) {
      const Vec2 way = goal - player.position;
      if (glm::length(way) < 0.3F) return true;
      play::Keys pressed = keys;
      pressed.jump = keys.jump && count % 2 == 0;
      play::tick(course, {}, {pressed, glm::degrees(std::atan2(way.x, -way.y))}, player);
      wasInWater = wasInWater || player.zone.medium == play::Medium::Water;
    }
    return false;
  }

  play::Course course;
  play::Player player;
  bool wasInWater = false;
};

inline const auto kNone = Catch::Matchers::Equals("");
inline constexpr play::Keys kLeaping{.forward = true, .jump = true, .sprint = true};

}  // namespace oz::terrain
