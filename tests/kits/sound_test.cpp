#include <cmath>
#include <cstring>

#include "check/passes/checker.hpp"
#include "edit/sound/clips.hpp"
#include "edit/terrain/operations.hpp"
#include "play/game/stepping.hpp"
#include "site.hpp"

namespace oz::edit {
namespace {

const std::string kSoundMeadow = std::string{kMeadow} + "playerstart 0 70 0 0\n";
constexpr std::string_view kFall = "waterfall 0 -10 12 0 0 0";

// The files that are playing a second after the player has come to stand there.
std::size_t voicesAt(const World& world, Vec3 feet) {
  play::Levels levels{Solids{world}};
  play::Events events;
  play::Game game = play::startGame(levels.home(), {.place = PlayerStart{feet}}, &events);
  for (int tick = 0; tick < play::kTicksPerSecond; ++tick)
    play::step(game, levels, {}, {}, &events);
  return game.visit.voices.size();
}

std::size_t unsavedFiles(const World& world, std::string_view extension) {
  return static_cast<std::size_t>(
      std::ranges::count_if(world.assets().unsaved(), [&](const auto& file) {
        return file.second && file.first.extension() == extension &&
               file.first.string().find("pool") == std::string::npos;
      }));
}

std::string soundFaults(const World& world) {
  std::string all;
  const check::ReportPtr report = check::checkWorld(world);
  for (const check::FindingPtr& finding : report->findings) {
    const Item* item = world.find(finding->place.item);
    if ((item && isSoundLoop(*item)) || finding->message.find("kit_sound") != std::string::npos)
      all += finding->message;
  }
  return all;
}

double loudnessOf(const std::string& wav) {
  std::vector<std::int16_t> samples((wav.size() - 44) / 2);
  std::memcpy(samples.data(), wav.data() + 44, 2 * samples.size());
  double sum = 0;
  for (const std::int16_t sample : samples) sum += 1.0 * sample * sample;
  return std::sqrt(sum / static_cast<double>(samples.size()));
}

TEST_CASE("a clip is seeded, louder at each volume, under five seconds, and repeats after four") {
  constexpr std::size_t kBytesASecond = 44100;
  const std::string near = wavOf({LoopSound::Fall, 1, 3});
  CHECK(near == wavOf({LoopSound::Fall, 1, 3}));
  CHECK(near != wavOf({LoopSound::Fall, 2, 3}));
  CHECK(loudnessOf(near) > 2 * loudnessOf(wavOf({LoopSound::Fall, 1, 2})));
  CHECK(near.size() < 5 * kBytesASecond);
  CHECK(near.compare(44, 2000, near, 44 + 4 * kBytesASecond, 2000) == 0);
}

TEST_CASE("a waterfall is louder as the player nears, and its sound follows a move and a delete") {
  Site site{kSoundMeadow};
  site.place(kFall);
  CHECK(voicesAt(site.world, {0, 40, 0}) == 0);
  CHECK(voicesAt(site.world, {0, 20, 0}) == 1);
  CHECK(voicesAt(site.world, {0, 8, 0}) == 2);
  CHECK(voicesAt(site.world, {9, -6, 0}) == 3);
  CHECK(soundFaults(site.world).empty());
  CHECK(boundsOf(site.world, site.draft.selection)->size().x < 30);

  site.apply([](Change& draft, const World& world) {
    return carry(draft, world, draft.selection, shiftBy({0, 50, 0}));
  });
  CHECK(voicesAt(site.world, {9, 44, 0}) == 3);
  CHECK(soundFaults(site.world).empty());
  CHECK(unsavedFiles(site.world, ".ozls") == 3);
  CHECK_FALSE(site.selected().editedByHand);

  site.apply([](Change& draft, const World&) {
    draft.document.remove(std::exchange(draft.selection, {}));
    return Result<void>{};
  });
  CHECK(unsavedFiles(site.world, ".ozls") == 0);
  CHECK(unsavedFiles(site.world, ".wav") == 0);
}

TEST_CASE("two waterfalls share their clips, but no script") {
  Site site{kSoundMeadow};
  site.place(kFall);
  site.place("waterfall 30 -10 12 30 0 0");
  CHECK(unsavedFiles(site.world, ".ozls") == 6);
  site.change("sound=no");
  CHECK(unsavedFiles(site.world, ".ozls") == 3);
  CHECK(unsavedFiles(site.world, ".wav") == 3);
}

TEST_CASE("a loop keeps clear of a portal, even of one that comes later") {
  const std::string portal = "portal Next -2 20 0 2 21 4";
  const bool comesLater = GENERATE(false, true);
  Site site{kSoundMeadow + (comesLater ? "" : portal + "\n")};
  site.place(kFall);
  if (comesLater)
    site.apply([&](Change& draft, const World& world) {
      return addLines(draft, world, std::array{portal});
    });
  CHECK(voicesAt(site.world, {9, 19, 0}) == 0);
  CHECK(voicesAt(site.world, {9, 16, 0}) == 1);
}

TEST_CASE("a loop that is larger than the floor still hides its cube") {
  Site site{"add box 0 0 -0.5 40 1 40 0\nplayerstart 15 15 0 0\n"};
  site.place(kFall);
  CHECK(site.world.ids(Kind::Trigger).size() == 3);
  CHECK(soundFaults(site.world).empty());
}

TEST_CASE("a waterfall that is only scenery gets no finding for its sound") {
  Site site{kSoundMeadow + "add box 0 50 5 160 10 2 0\n"};
  site.place(kFall);
  CHECK(soundFaults(site.world).empty());
}

TEST_CASE("a river kit is heard on its bank") {
  Site site{kSoundMeadow};
  site.place("river -30 0 0 30 0 0");
  CHECK(voicesAt(site.world, {20, 6, 0}) == 2);
  CHECK(voicesAt(site.world, {20, 30, 0}) == 0);
}

TEST_CASE("a terrain's river is heard, keeps its scripts through a stroke, and can be silenced") {
  Site site{""};
  site.apply([](Change& draft, const World& world) {
    return terrain::makeGround(draft, world, *terrain::parseGroundCall("0 0 48 48"));
  });
  site.apply([](Change& draft, const World& world) {
    return terrain::addPath(draft, world, terrain::CurveKind::River, "4 12 44 12");
  });
  CHECK(voicesAt(site.world, {24, 18, 0}) == 2);
  CHECK(voicesAt(site.world, {24, 44, 0}) == 0);
  CHECK(soundFaults(site.world).empty());
  site.apply([](Change& draft, const World& world) {
    return terrain::sculpt(draft, world, {24, 40}, {.radius = 3, .amount = 0.5F});
  });
  CHECK(std::ranges::none_of(site.draft.files,
                             [](const auto& file) { return file.first.extension() == ".ozls"; }));
  site.apply([](Change& draft, const World& world) {
    return terrain::setTerrain(draft, world, *terrain::terrainsIn(world).at(0), "sound=no");
  });
  CHECK(site.world.ids(Kind::Trigger).empty());
  CHECK(unsavedFiles(site.world, ".wav") == 0);
}

}  // namespace
}  // namespace oz::edit
