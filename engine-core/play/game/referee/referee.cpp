#include "play/game/referee/referee.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace oz::play {
namespace {

constexpr float kMessageSeconds = 5;
constexpr int kVoiceTicks = 5 * kTicksPerSecond;
constexpr int kFlashTicks = kTicksPerSecond / 4;
constexpr float kSoftestLanding = 4;  // slower than this is a step down
constexpr float kManaAfterDeath = 100;
constexpr std::size_t kMostMessages = 8;
constexpr std::size_t kMostEvents = 10'000;
constexpr std::size_t kMostPickups = 4096;  // a script may make one on every tick
constexpr std::size_t kMostNpcs = 512;

// The game breaks each page once, whatever stands there.
std::string wrappedOnce(std::string_view text) {
  constexpr std::size_t kLineBytes = 51;
  std::vector<std::string> pages;
  for (const std::string_view page : split(text, '\n')) {
    pages.emplace_back(page);
    if (page.size() > kLineBytes) pages.back().insert(kLineBytes, "\n");
  }
  return join(pages, "\n");
}

}  // namespace

int ticksIn(float seconds) {
  return static_cast<int>(
      std::lround(std::clamp(seconds, 0.0F, limits::kCoordinate) * kTicksPerSecond));
}

Stepped Referee::runTick(Levels& levels, const Controls& controls, const StepOptions& options) {
  ++game_.ticks;
  ++game_.visit.ticks;
  std::erase_if(game_.messages, [](Message& message) { return --message.ticksLeft <= 0; });
  std::erase_if(game_.visit.voices,
                [&](const Voice& voice) { return game_.ticks - voice.startedAt >= kVoiceTicks; });
  if (game_.completion && game_.completion->ticksLeft > 0) --game_.completion->ticksLeft;
  if (game_.flashTicks > 0) --game_.flashTicks;

  Player& player = game_.player;
  const bool wasGrounded = player.grounded;
  const bool wasFalling = player.verticalSpeed < -kSoftestLanding;
  game_.input = controls.input;
  Stepped stepped{tick(game_.level->course, options.movement, controls.input, player)};
  if (wasGrounded && player.verticalSpeed > 0 && !player.grounded) playOwnSound("jump_sound");
  if (wasFalling && player.grounded) playOwnSound("land_sound");

  updateSkyZone();
  updateZone();
  updateZoneAir();
  updateTriggers();
  updatePickups();
  updateHand(controls);
  updateWeapon(controls);
  updateShots();
  updateNpcs(options.ignoreNpcs);
  tickScripts();
  updatePortals();
  endFrame();

  if (const std::optional<Travel> request = std::exchange(travel_, std::nullopt)) {
    stepped.portal = request->portal;
    stepped.travelled = travel(levels, *request);
  }
  if (teleport_) teleport(*teleport_);
  stepped.teleported = teleport_.has_value();
  return stepped;
}

void Referee::endFrame() {
  Visit& visit = game_.visit;
  // A death's script may ask for more.
  while (!blasts_.empty()) {
    for (const AreaDamage& area : std::exchange(blasts_, {})) blast(area);
  }
  for (const ScriptShot& shot : std::exchange(newShots_, {})) {
    const Vec3 aim = lookDirection(game_.input.yaw, game_.input.pitch);
    const float speed = std::clamp(shot.speed, -limits::kCoordinate, limits::kCoordinate);
    visit.shots.push_back({game_.player.eye(), aim * speed, shot.damage, ticksIn(shot.seconds)});
  }
  for (const ScriptSpawn& spawn : std::exchange(newNpcs_, {})) {
    if (visit.npcs.size() < kMostNpcs) {
      addNpc(ItemId::None,
             {spawn.type, glm::clamp(spawn.point, -limits::kCoordinate, limits::kCoordinate)});
    } else {
      warnOnce({.text = fmt::format("There are {} NPCs, so no more are spawned", kMostNpcs)});
    }
  }
  for (const ScriptSpawn& spawn : std::exchange(newPickups_, {})) {
    if (visit.pickups.size() < kMostPickups) {
      const float seconds =
          respawnSeconds(game_.world().assets(), {spawn.type, spawn.point, spawn.respawnSeconds});
      visit.pickups.push_back({ItemId::None, spawn.type, spawn.point, seconds});
    } else {
      warnOnce({.text = fmt::format("There are {} pickups, so no more are spawned", kMostPickups)});
    }
  }
  applyEffects(visit.atmosphere, std::exchange(air_, {}));
  if (const std::optional<Event> message = std::exchange(message_, std::nullopt)) {
    const ShownMessage shown = shownMessage(message->text);
    if (!shown.text.empty()) show(shown.text);
    if (shown.quitsGame) noteEnd("The * in this message quits the game", *message);
  }
}

void Referee::log(Event event) {
  if (!events_ || events_->size() >= kMostEvents) return;
  if (event.kind != Event::Kind::Message && event.kind != Event::Kind::Sound)
    event.text = printable(event.text);
  if (!game_.level->isHome) event.item = ItemId::None;
  event.tick = game_.ticks;
  events_->push_back(std::move(event));
}

void Referee::show(const std::string& text, bool isOurs) {
  if (!isOurs) log({Event::Kind::Message, text});
  const std::string shown = isOurs ? text : wrappedOnce(text);
  std::erase_if(game_.messages, [&](const Message& message) { return message.text == shown; });
  if (game_.messages.size() == kMostMessages) game_.messages.erase(game_.messages.begin());
  game_.messages.push_back({shown, ticksIn(kMessageSeconds), isOurs});
}

void Referee::announce(const std::string& text, Event::Kind kind, ItemId item) {
  show(text, true);
  log({.kind = kind, .text = text, .item = item});
}

bool Referee::warnOnce(Event event) {
  if (!events_ || !game_.visit.warnings.insert(event.text).second) return false;
  event.kind = Event::Kind::Warning;
  log(std::move(event));
  return true;
}

void Referee::noteEnd(const std::string& why, Event where) {
  const std::string place =
      where.file.empty() ? "" : fmt::format("{}:{}: ", pathText(where.file.filename()), where.line);
  if (!game_.wouldHaveEnded) game_.wouldHaveEnded = place + why;
  where.text = place + why + ". The play-test goes on.";
  if (warnOnce(where)) show(where.text, true);
}

void Referee::changeStat(const NamedChange& change) {
  NamedStats& stats = game_.stats;
  float& stat = stats[change.name];
  stat = static_cast<float>(
      calculate(static_cast<double>(stat), change.how, static_cast<double>(change.value)));
  if (change.name != "health") return;
  stat = std::min(stat, stats["max_health"]);
  if (stat <= 0) {
    stat = kFullHealth;
    stats["mana"] = kManaAfterDeath;
    playOwnSound("death_sound");
    if (++game_.deaths == 1) {
      announce("You died. The game refills your health once, and moves nobody.", Event::Kind::Note);
    } else {
      noteEnd("You died again: in the game, this is game over");
    }
  }
  game_.health = stat;
}

void Referee::hurtPlayer() {
  game_.flashTicks = kFlashTicks;
  playOwnSound("hurt_sound");
}

void Referee::playSound(const std::string& written, ItemId cause) {
  if (written.empty() || !events_) return;
  const std::optional<Path> file = fileFromRoot(game_.world().assets(), written);
  if (!file) {
    warnOnce({.text = fmt::format("The sound {} is missing from the game root", written),
              .item = cause});
    return;
  }
  std::erase_if(game_.visit.voices, [&](const Voice& voice) { return voice.file == *file; });
  game_.visit.voices.push_back({*file, game_.ticks});
  log({.kind = Event::Kind::Sound, .text = written, .file = *file, .item = cause});
}

void Referee::playOwnSound(std::string_view stat) {
  const ScriptFile* file = game_.level->scripts->find("Player");
  if (file) playSound(std::string{unquoted(file->script.statText(stat))});
}

void Referee::playMusicOf(const std::string& folder) {
  if (!events_) return;
  const Assets& assets = game_.world().assets();
  std::optional<Path> file = fileFromRoot(assets, folder + "Music/Main.mp3");
  if (!file) file = fileFromRoot(assets, "GameData/Audio/Ambience/Music_Atmo_1.wav");
  game_.visit.music = file ? std::optional{Voice{*file, game_.ticks}} : std::nullopt;
}

}  // namespace oz::play
