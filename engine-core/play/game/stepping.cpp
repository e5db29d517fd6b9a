#include "play/game/stepping.hpp"

#include <nlohmann/json.hpp>

#include "format/numbers.hpp"
#include "play/game/referee/referee.hpp"

namespace oz::play {

Game startGame(LevelPtr level, const Start& start, Events* events) {
  Game game;
  Referee{game, events}.launch(std::move(level), start);
  return game;
}

Stepped step(Game& game, Levels& levels, const Controls& controls, const StepOptions& options,
             Events* events) {
  return Referee{game, events}.runTick(levels, controls, options);
}

void enterAtSpawn(Game& game, LevelPtr level, Events* events) {
  Referee{game, events}.load(std::move(level), std::nullopt);
}

void adoptLevel(Game& game, LevelPtr level, Events* events) {
  Referee{game, events}.adopt(std::move(level));
}

void announce(Game& game, const std::string& text, Events* events) {
  Referee{game, events}.announce(text, Event::Kind::Note);
}

std::optional<Playback::Tick> Playback::next(const Input& facing) {
  Tick result{{facing}};
  Input& input = result.controls.input;
  for (; segment_ < inputs_.segments.size(); ++segment_, ticksDone_ = 0) {
    const Segment& segment = inputs_.segments[segment_];
    const bool begins = ticksDone_ == 0;
    if (begins && segment.place) result.placing = &segment;
    if (begins) inputs_.movement = segment.movement.value_or(inputs_.movement);
    if (inputs_.holdsView || (begins && segment.setsYaw)) input.yaw = segment.input.yaw;
    if (inputs_.holdsView || (begins && segment.setsPitch)) input.pitch = segment.input.pitch;
    if (ticksDone_ == segment.ticks) continue;
    ++ticksDone_;
    const Input held{segment.input.keys, input.yaw, input.pitch};
    result.controls = segment.controls();
    input = held;
    return result;
  }
  return std::nullopt;
}

GameRun replayGame(Solids solids, const Inputs& inputs) {
  Levels levels{std::move(solids)};
  Events events;
  GameRun run{startGame(levels.home(), {.place = inputs.start}, &events)};
  Game& game = run.game;
  const auto takeEvents = [&] {
    for (const Event& event : events) {
      if (event.kind == Event::Kind::Message) run.messages.push_back(event.text);
      if (event.kind == Event::Kind::Sound) run.sounds.push_back(event.text);
      if (event.kind == Event::Kind::Warning) run.warnings.push_back(event.text);
    }
    events.clear();
  };
  takeEvents();
  Playback playback{inputs};
  while (const std::optional<Playback::Tick> next = playback.next(game.input)) {
    if (const Segment* segment = next->placing) {
      game.player = playerAt(game.level->course, *segment->place, segment->verticalSpeed);
    }
    step(game, levels, next->controls, {playback.movement()}, &events);
    run.feet.push_back(game.player.feet());
    takeEvents();
  }
  return run;
}

std::string toJson(const GameRun& run) {
  using nlohmann::json;
  const Game& game = run.game;
  std::string members = ",\n\"health\": " + formatRounded(game.health);
  const auto add = [&](std::string_view key, const json& value) {
    members.append(",\n\"").append(key).append("\": ");
    members += value.dump(-1, ' ', false, json::error_handler_t::replace);
  };
  json flags = json::object();
  for (const auto& [name, value] : game.worldFlags) flags[name] = value;
  json objectives = json::object();
  for (const Progress& progress : game.objectives()) objectives[progress.name] = progress.done;
  add("world", game.world().assets().place().name());
  add("flags", flags);
  add("messages", run.messages);
  add("sounds", run.sounds);
  add("mission", game.mission ? json(game.mission->name) : json());
  add("objectives", objectives);
  add("deaths", game.deaths);
  add("warnings", run.warnings);
  return feetJson(run.feet, members);
}

}  // namespace oz::play
