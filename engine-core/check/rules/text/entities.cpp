// What one entity's line gets wrong.

#include <algorithm>

#include "assets/definitions.hpp"
#include "assets/scripts.hpp"
#include "base/text.hpp"
#include "check/families.hpp"
#include "format/layout.hpp"
#include "format/ozone/writer.hpp"
#include "play/player/player.hpp"

namespace oz::check {

const Rules kEntityRules{
    {"unknown-type", kWarning, "The game does not know this type",
     "An unknown zone is water, an unknown light is discarded, and an unknown pickup is a weapon. "
     "A new npc or pickup name is an info when the game's definitions are not at hand."},
    {"op-ignored", kWarning, "An op has no effect here",
     "Only brushes add and cut. An add before an entity is an info."},
    {"dark-light", kWarning, "A light lacks its radius or intensity",
     "The game takes 0. Both are numbers, not keys."},
    {"light-origin", kWarning, "A directional light has no direction",
     "It shines from its position towards the origin, so it cannot be there. Put it high in the "
     "sky."},
    {"sun-position", kWarning, "The sun shines from below",
     "A directional light with z of 0 or less lights no floor."},
    {"spot-reversed", kWarning, "A spot light points up",
     "The game shines a spot away from its aim. To light the floor, put the aim above the light."},
    {"partial-environment", kWarning, "A zone's fog numbers are ignored",
     "They count only when the line has 17 numbers or more. Write them all."},
    {"environment-both", kWarning, "Ambient or reverb numbers turn fog on",
     "The block sets fog too. Add applyFog=0."},
    {"jump-too-weak", kWarning, "A zone's jump does nothing",
     "The first tick of a jump must rise over 0.1, so jump must be over 6 + gravity / 60. Raise "
     "it, or write jump=0 to forbid jumping."},
    {"portal-no-spawn", kWarning, "A portal has no arrival point",
     "The player arrives at this box's coordinates in the other world. Add the eye's x y z after "
     "the box."},
    {"portal-two-way", kInfo, "A portal is two-way without bidir",
     "Only a tenth number of 0 makes it one-way."},
    {"mesh-scale", kError, "A mesh's scale is not positive", "Write a scale above 0."},
    {"wind-off", kWarning, "wind=0 turns wind on", "Any value does. Leave the key out."},
    {"emitter-direction", kWarning, "Particles fly sideways",
     "The default direction is +y. Up is 0 0 1."},
    {"short-levelinfo", kWarning, "levelinfo needs seven numbers",
     "A missing number is 0, and so is a word or a path in a number's place."},
    {"skybox-extras", kInfo, "A skybox key does nothing",
     "topTex is not drawn, and the pans probably do not scroll."},
};

namespace {

constexpr double kUsualLightRadius = 14;

std::string_view fateOfUnknown(Kind kind) {
  if (kind == Kind::Zone) return "the game makes it water";
  if (kind == Kind::Light) return "the game discards the light";
  if (kind == Kind::Npc) return "the server gives it a Walker's stats, and no objective counts it";
  return "the server takes it for a weapon";
}

void checkTypeWord(LineFindings& notes) {
  const Statement& statement = notes.statement();
  const Kind kind = statement.kind();
  const std::string_view word = statement.word(0);
  if (word.empty() || statement.spec->words[0].choices.empty() || kind == Kind::Emitter ||
      word.starts_with('"') || exactNumber(word)) {
    return;
  }
  const WordSpec& spec = statement.spec->words[0];
  const std::string sought = kind == Kind::Zone ? lowerCase(word) : std::string{word};
  if (isAmong(spec.choices, sought)) return;
  const auto [known, areAllKnown] = knownTypes(notes.assets(), kind);
  if (isAmong(known, sought)) return;

  std::optional<std::string_view> meant = nearestName(word, known);
  if (kind == Kind::Light && (word == "dir" || word == "sun")) meant = "directional";
  // Without the game's own definitions at hand, a new name may well be defined there.
  const bool certain = spec.closed || meant || areAllKnown;
  notes.add("unknown-type", warningIf(certain),
            fmt::format("{} is no {} type{}: {}{}", excerpt(word), statement.spec->keyword,
                        certain ? "" : " that is defined here", fateOfUnknown(kind),
                        meant ? fmt::format(". Write {}", *meant) : ""));
  notes.pointAt(word);
  if (meant) notes.fix(fmt::format("Write {}", *meant), withWord(notes.text(), 0, *meant));
}

const Token* numberToken(const Statement& statement, int index) {
  const auto found = std::find_if(
      statement.tokens.begin(), statement.tokens.end(),
      [&](const Token& token) { return token.index == index && token.role != Role::Word; });
  return found == statement.tokens.end() ? nullptr : &*found;
}

void checkWeather(LineFindings& notes, const Weather& weather) {
  const Token* token = numberToken(notes.statement(), 0);
  if (!token || weather.type != 0) return;
  const std::string_view word = token->in(notes.text());
  if (equalsIgnoringCase(word, "none") || leadingInteger(word)) return;
  const auto meant = nearestName(word, notes.statement().spec->numbers[0].choices);
  notes.warn("unknown-type",
             fmt::format("{} is no weather type, so nothing falls. Write {}", excerpt(word),
                         meant.value_or("snow, rain, void or psychic")));
  if (meant) notes.fix(fmt::format("Write {}", *meant), withToken(notes.text(), *token, *meant));
}

void checkSun(LineFindings& notes, const Light& light) {
  if (glm::length(light.position) < 1) {
    notes.warn("light-origin",
               "A directional light shines from its position towards the origin, and this one is "
               "at the origin. Put it high in the sky");
    notes.fix("Put it in the sky", withPoint(notes.text(), 0, {40, 30, 80}));
  } else if (light.position.z <= 0) {
    notes.warn("sun-position",
               "A directional light shines from its position towards the origin, so this one "
               "lights no floor. Give it a z above 0");
    if (light.position.z < 0) {
      notes.fix("Shine the other way",
                withPoint(notes.text(), 0,
                          -DVec3{decimal(light.position.x), decimal(light.position.y),
                                 decimal(light.position.z)}));
    }
  }
}

void checkLight(LineFindings& notes, const Light& light) {
  const Statement& statement = notes.statement();
  const bool isSun = light.type == LightType::Directional;
  const std::size_t place = *statement.spec->findNumber(isSun ? "intensity" : "radius");
  if (statement.numbers.size() <= place && !notes.hasWarned()) {
    notes.warn("dark-light",
               fmt::format("This light has no {0}, so the game takes 0. Add it as number {1}",
                           statement.spec->numbers[place].name, place + 1));
    notes.fix(isSun ? "Give it an intensity of 1" : "Give it a radius of 14",
              withNumber(notes.text(), place, isSun ? 1 : kUsualLightRadius));
  }
  if (isSun) checkSun(notes, light);
  if (light.type != LightType::Spot || light.aim.z >= light.position.z) return;
  notes.warn("spot-reversed",
             "The game shines a spot away from its aim, so this one points up. Put the aim behind "
             "the light");
  DVec3 mirrored;
  for (int axis = 0; axis < 3; ++axis) {
    mirrored[axis] = roundedTo(2 * decimal(light.position[axis]) - decimal(light.aim[axis]), 4);
  }
  notes.fix("Mirror the aim",
            withPoint(notes.text(), *statement.spec->findNumber("aimX"), mirrored));
}

void checkEnvironment(LineFindings& notes, const Zone& zone) {
  const Statement& statement = notes.statement();
  const std::size_t first = *statement.spec->findNumber("fogR");
  const std::size_t needed = statement.spec->numbers[first].needs;
  const std::size_t count = statement.numbers.size();
  if (count > first && count < needed) {
    notes.warn("partial-environment",
               fmt::format("The game ignores a zone's fog and ambient numbers unless the line has "
                           "{} or more, and this one has {}",
                           needed, count));
    notes.fix("Fill in the rest",
              withNumber(notes.text(), needed - 1, decimal(statement.number(needed - 1))));
  }
  if (count < needed || !zone.fog || statement.fields.has(Key::ApplyFog)) return;
  if (zone.fog->density > 0 && zone.fog->end > zone.fog->start) return;
  notes.warn(
      "environment-both",
      "These numbers turn fog on too, and replace the world's fog with none. Add applyFog=0");
  notes.fix("Add applyFog=0", withKey(notes.text(), Key::ApplyFog, 0));
}

void checkZonePhysics(LineFindings& notes, const Zone& zone) {
  // The first tick of a jump must rise clear of the ground snap.
  const float weakest = notes.profile().groundSnap * play::kTicksPerSecond +
                        zone.physics.gravity / play::kTicksPerSecond;
  if (zone.physics.jump > 0 && zone.physics.jump <= weakest && zone.type != ZoneType::Water &&
      zone.type != ZoneType::Ladder) {
    notes.warn("jump-too-weak", fmt::format("jump={} never leaves the ground: it must be over {}",
                                            formatNumber(zone.physics.jump), measure(weakest)));
    notes.fix("Use the weakest jump that works",
              withKey(notes.text(), Key::Jump, roundedTo(weakest + 0.1, 1)));
  }
}

void checkZone(LineFindings& notes, const Zone& zone) {
  checkEnvironment(notes, zone);
  checkZonePhysics(notes, zone);
}

void checkPortal(LineFindings& notes) {
  const Statement& statement = notes.statement();
  const std::size_t twoWay = *statement.spec->findNumber("twoWay");
  const auto written = static_cast<std::size_t>(
      std::count_if(statement.tokens.begin(), statement.tokens.end(),
                    [](const Token& token) { return token.role == Role::Number; }));
  if (written < twoWay) {
    notes.warn("portal-no-spawn",
               "This portal has no arrival point, so the player comes out at this box's "
               "coordinates in the other world. Add the eye's x y z after the box");
  } else if (statement.numbers.size() == twoWay) {
    notes.info("portal-two-way",
               "A portal is two-way even without bidir. For one way, add a tenth number, 0");
    const std::size_t end = numberToken(statement, static_cast<int>(twoWay) - 1)->end;
    notes.fix("Say bidir", std::string{notes.text()}.insert(end, " bidir"));
  }
}

void checkProp(LineFindings& notes, const Prop& prop) {
  const Statement& statement = notes.statement();
  const std::size_t scale = *statement.spec->findNumber("scale");
  if (statement.number(scale) <= 0) {
    notes.error("mesh-scale", "The mesh's scale must be above 0");
    notes.fix("Set the scale to 1", withNumber(notes.text(), scale, 1));
  }
  for (const Token& token : statement.tokens) {
    const std::string_view value = token.valueIn(notes.text());
    if (!prop.wind || token.key != Key::Wind ||
        (value != "0" && value != "false" && value != "off"))
      continue;
    notes.warn("wind-off", "wind= turns sway on whatever its value. For none, leave it out");
    notes.fix("Remove it", withToken(notes.text(), token, ""));
  }
}

void checkParticleEmitter(LineFindings& notes) {
  const Statement& statement = notes.statement();
  const std::size_t direction = *statement.spec->findNumber("dirX");
  const Fields& fields = statement.fields;
  if (statement.numbers.size() > direction || fields.has(Key::DirX) || fields.has(Key::DirY) ||
      fields.has(Key::DirZ)) {
    return;
  }
  notes.warn("emitter-direction",
             "With no direction, particles fly sideways, along +y. For up, add dirY=0 dirZ=1");
  notes.fix("Emit upward", withKey(withKey(notes.text(), Key::DirY, 0), Key::DirZ, 1));
}

void checkLevelInfo(LineFindings& notes) {
  const Statement& statement = notes.statement();
  const std::size_t needed = statement.spec->numbers.size();
  const auto word =
      std::find_if(statement.tokens.begin(), statement.tokens.end(),
                   [](const Token& token) { return token.role == Role::BadValue && !token.key; });
  if (word != statement.tokens.end()) {
    const std::string_view text = word->in(notes.text());
    notes.warn("short-levelinfo",
               fmt::format("levelinfo begins with seven numbers, so the game takes {} for {}, as 0",
                           excerpt(text), statement.spec->numbers[word->index].name));
    const auto choices = statement.spec->numbers[word->index].choices;
    const auto choice = std::find(choices.begin(), choices.end(), lowerCase(text));
    if (choice != choices.end() || text == "true" || text == "false") {
      const std::string number =
          std::to_string(choice != choices.end() ? choice - choices.begin() : text == "true");
      notes.fix("Write " + number, withToken(notes.text(), *word, number));
    } else if (text.find_first_of("./=") != std::string_view::npos) {
      // The numbers of a world that has no levelinfo.
      constexpr std::array<std::string_view, 7> kUsual{"0 ", "8 ", "5 ", "0 ", "10 ", "50 ", "0 "};
      std::string missing;
      for (const std::string_view number : std::span{kUsual}.subspan(word->index))
        missing += number;
      notes.fix("Fill in the usual numbers",
                std::string{notes.text()}.insert(word->begin, missing));
    }
  } else if (statement.numbers.size() < needed) {
    notes.warn(
        "short-levelinfo",
        fmt::format("levelinfo has {} of its seven numbers, and the game takes 0 for the rest",
                    statement.numbers.size()));
  }
  const std::string gameType = lowerCase(unquoted(statement.fields.text(Key::GameType)));
  const auto types = statement.spec->numbers[0].choices;
  if (gameType.empty() || isAmong(types, gameType)) return;
  notes.warn("unknown-type", fmt::format("{} is no game type, so the game goes by the first number",
                                         excerpt(gameType)));
  if (const auto meant = nearestName(gameType, types)) {
    notes.fix(fmt::format("Write {}", *meant), withText(notes.text(), Key::GameType, *meant));
  }
}

void checkSkybox(LineFindings& notes) {
  const Fields& fields = notes.statement().fields;
  if (!fields.has(Key::TopTex) && fields.number(Key::PanU) == 0 && fields.number(Key::PanV) == 0)
    return;
  notes.info("skybox-extras",
             "The game does not draw a skybox's topTex, and probably does not scroll it");
  notes.fix("Remove those keys",
            withoutKey(withoutKey(withoutKey(notes.text(), Key::TopTex), Key::PanU), Key::PanV));
}

void checkIgnoredOp(LineFindings& notes) {
  const Statement& statement = notes.statement();
  if (statement.op == Op::None || statement.kind() == Kind::Trigger ||
      statement.kind() == Kind::Door)
    return;
  notes.add("op-ignored", warningIf(statement.op != Op::Add),
            fmt::format("{} has no effect on a {}", opName(statement.op), statement.spec->keyword));
  notes.fix("Remove it", withOp(notes.text(), Op::None));
}

}  // namespace

KnownTypes knownTypes(const Assets& assets, Kind kind) {
  const std::span<const std::string_view> builtIn = specOf(kind).words[0].choices;
  KnownTypes known{{builtIn.begin(), builtIn.end()}};
  if (kind == Kind::Npc) {
    for (const NpcType& type : definitionsOf(assets).npcs) {
      known.names.push_back(type.name);
      known.areAllKnown = known.areAllKnown || !type.file.empty();
    }
  } else if (kind == Kind::Pickup) {
    for (const auto& [name, type] : definitionsOf(assets).pickups) {
      known.names.push_back(name);
      // A map's own pickups do not show that the game's are at hand.
      const ScriptFile* file = scriptsOf(assets).find(name);
      known.areAllKnown = known.areAllKnown || (file && !file->inWorldFolder);
    }
  }
  return known;
}

void checkEntity(LineFindings& notes) {
  const Item& item = notes.item();
  if (isBrush(item.kind())) return;
  checkIgnoredOp(notes);
  checkTypeWord(notes);
  std::visit(Overloaded{[&](const Light& light) { checkLight(notes, light); },
                        [&](const Zone& zone) { checkZone(notes, zone); },
                        [&](const Portal&) { checkPortal(notes); },
                        [&](const Prop& prop) { checkProp(notes, prop); },
                        [&](const ParticleEmitter&) { checkParticleEmitter(notes); },
                        [&](const LevelInfo&) { checkLevelInfo(notes); },
                        [&](const Weather& weather) { checkWeather(notes, weather); },
                        [&](const Skybox&) { checkSkybox(notes); }, [](const auto&) {}},
             item.body);
}

}  // namespace oz::check
