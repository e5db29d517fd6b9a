#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "edit/kits/builder.hpp"
#include "edit/kits/gameplay/recipes.hpp"
#include "edit/kits/options.hpp"
#include "edit/scenery/plant.hpp"

namespace oz::edit {
namespace {

KitOption formerly(std::string_view value, KitOption option) {
  option.former = value;
  return option;
}

KitOption shareOption(std::string_view key, std::string_view label, std::string_view fallback,
                      std::string_view help) {
  return numberOption(key, label, fallback, {0, 1}, help);
}

KitOption leanOption() {
  return formerly(
      "no",
      choiceOption("lean", "Few calls", "yes|no",
                   "Tiles piers, posts and beams by their walls alone, so that the game draws "
                   "each in one call instead of six"));
}

KitOption trimOption() {
  return formerly("no",
                  choiceOption("trim", "Trim keys", "yes|no",
                               "Drops the keys of faces that nobody sees, which cost draw calls"));
}

KitOption seedOption() {
  return wholeOption("seed", "Seed", "1", {0, 9999}, "Another number gives another variation");
}

KitOption soundOption() {
  return formerly("no", choiceOption("sound", "Sound", "yes|no",
                                     "A loop that grows louder as the player nears"));
}

// `needs` is what a kit's basin depends on.
std::vector<KitOption> withBasinOptions(std::vector<KitOption> options, std::string_view needs) {
  const std::string_view dug = needs.empty() ? "basin=auto|cut|rim|tub" : needs;
  options.insert(
      options.end(),
      {only(needs, numberOption("depth", "Depth", "1.8", {0.6, 9}, "From the bank to the bed")),
       only(needs, choiceOption("basin", "Basin", "auto|cut|rim|tub|none",
                                "Cut into the ground's boxes, a rim 0.9 high on the ground, sunk "
                                "with walls of its own, or none where you have built the hollow")),
       only(needs, choiceOption("water", "Water", "swim|solid",
                                "With a water zone, or a slab to walk on")),
       numberOption("ripple", "Ripples", "8", {2, 100}, "The length of one repeat of level water"),
       textureOption("surface", "Surface", "GameData/Tex/Global/EFX/water_pool.png",
                     "Of level water"),
       only(dug, textureOption("texture", "Bed", "GameData/Tex/Outdoor/dirt.png",
                               "Of the bed, steps and rim")),
       trimOption()});
  return options;
}

KitSpec stairsKit() {
  return {"stairs",
          "Stairs",
          "Drag from one floor to the other.",
          true,
          {choiceOption("style", "Style", "solid|blocks",
                        "Blocks are staggered cubes, which the game draws in a sixth of the calls. "
                        "They reach into the ground and the upper floor."),
           numberOption("width", "Width", "4", {2, 100}, "Across the flight"),
           numberOption("rise", "Rise", "0.9", {0.2, 0.9},
                        "The most for one step; the climb is shared evenly"),
           numberOption("tread", "Tread", "1.25", {0.8, 10},
                        "The least; a flight that needs more room grows at its foot"),
           levelOption("climb", "Climb", "3.6", {0.2, 100}),
           textureOption("texture", "Sides", kMasonryImage, "Of the risers and sides"),
           only("style=solid", textureOption("top", "Treads", kMasonryImage, "Of the treads")),
           trimOption()},
          buildStairs};
}

KitSpec waterfallKit() {
  return {
      "waterfall",
      "Waterfall",
      "Drag from the lip to the far shore of the pool.",
      true,
      withBasinOptions(
          {choiceOption("style", "Style", "streaks|cascade",
                        "Thin streaks with a band of foam, or white water with a ring"),
           numberOption("width", "Width", "6", {2, 60}, "Of the sheet"),
           only("style=cascade", numberOption("brightness", "Light", "1", {0.3, 1},
                                              "Water is unlit, so dim it for an evening")),
           levelOption("height", "Height", "12", {3, 100}),
           numberOption("stream", "Stream", "4", {0, 100}, "The length of water behind the lip"),
           choiceOption("backing", "Backing", "auto|yes|no", "Auto adds rock where there is none"),
           choiceOption("foam", "Foam", "yes|no", "Where it lands, and along the shore"),
           choiceOption("mist", "Mist", "yes|no", "Particles at the foot"),
           only("backing=auto|yes", textureOption("rock", "Rock", kRockImage, "Of the backing")),
           soundOption(), seedOption(),
           choiceOption("pool", "Pool", "yes|no",
                        "Without one, it falls into water 0.3 under the second point"),
           only("pool=yes", numberOption("shore", "Shore", "4", {1, 50},
                                         "How far the pool reaches to each side of the sheet"))},
          "pool=yes"),
      buildWaterfall};
}

KitSpec ridgeKit() {
  constexpr std::string_view kSeen = "style=crags";
  return {"ridge",
          "Ridge",
          "Drag over the floor to enclose, or click for all of it.",
          false,
          {choiceOption("style", "Style", "crags|unseen",
                        "Unseen walls close a shore and keep its view"),
           numberOption("height", "Height", "12", {6, 24},
                        "Above the first point; it also stays over 5 above floors beside it"),
           choiceOption(
               "outline", "Outline", "floor|rectangle|line",
               "Follow the solids in the rectangle, the rectangle itself, or the left of the drag"),
           numberOption("thickness", "Thickness", "6", {2, 30}, "Outwards from the outline"),
           only(kSeen, numberOption("crag", "Crags", "12", {4, 60},
                                    "Their usual length; longer ones make fewer brushes")),
           only(kSeen, shareOption("rough", "Rough", "1", "How much the crags differ")),
           only(kSeen,
                shareOption("peaks", "Peaks", "0.5", "The share of crags with a peak behind them")),
           only(kSeen, textureOption("texture", "Rock", kRockImage, "Of crags and peaks")),
           only(kSeen, seedOption()), only(kSeen, trimOption())},
          buildRidge,
          KitGesture::DragOrClick};
}

KitSpec terraceKit() {
  return {
      "terrace",
      "Terrace",
      "Drag from corner to corner.",
      false,
      {levelOption("height", "Height", "3.6", {0.3, 100}),
       choiceOption("stairs", "Stairs", "+y|-y|+x|-x|none", "The side with a flight"),
       numberOption("width", "Width", "4", {2, 100}, "Across the flight"),
       choiceOption("rough", "Buttresses", "yes|no", "Lower blocks that break up the sides"),
       textureOption("texture", "Sides", kRockImage, "Of the cliffs"),
       textureOption("top", "Top", kGrassImage, "Of the tops"),
       textureOption("steps", "Steps", kMasonryImage, "Of the flight"), seedOption(), trimOption()},
      buildTerrace,
      KitGesture::Drag,
      false};
}

KitSpec bridgeKit() {
  return {
      "bridge",
      "Bridge",
      "Drag from bank to bank.",
      true,
      {numberOption("width", "Width", "4", {2, 40}, "Between the parapets"),
       numberOption("span", "Span", "10", {5, 1000}, "The most between piers"),
       wholeOption("hump", "Hump", "0", {0, 6},
                   "How many steps lead up to the deck from each bank"),
       choiceOption("parapets", "Parapets", "yes|no|kerbs",
                    "Low walls with posts at their ends, or the kerbs of a channel"),
       choiceOption("piers", "Piers", "plain|arched", "Arched ones widen towards the deck"),
       choiceOption("deck", "Deck", "stone|paved", "A paved deck has a texture of its own"),
       leanOption(), trimOption(), textureOption("texture", "Stone", kMasonryImage, "Of all of it"),
       only("deck=paved", textureOption("paving", "Paving", "GameData/Tex/Outdoor/ice.png",
                                        "Of the deck's top"))},
      buildBridge};
}

KitSpec colonnadeKit() {
  return {"colonnade",
          "Colonnade",
          "Drag from the first column to the last.",
          false,
          {numberOption("height", "Height", "7", {6.2, 40}, "To the top of a capital"),
           numberOption("spacing", "Spacing", "5", {5, 40}, "The least from column to column"),
           numberOption("radius", "Radius", "0.7", {0.4, 1.2}, "Of a shaft"),
           wholeOption("rows", "Rows", "2", {1, 4}, "Side by side"),
           only("rows=2|3|4", numberOption("width", "Aisle", "7", {5, 40}, "From row to row")),
           shareOption("ruin", "Ruin", "0.3", "The share of broken columns"),
           choiceOption("lintel", "Lintels", "yes|no", "Beams between whole columns"),
           choiceOption("plinths", "Plinths", "yes|no", "A block under each column"),
           choiceOption("shape", "Shafts", "auto|round|square|fluted",
                        "Auto is round where the game will not tint them"),
           leanOption(), trimOption(),
           only("shape=fluted", textureOption("flutes", "Flutes", "GameData/Tex/Scenery/column.png",
                                              "Covers a shaft from top to foot")),
           textureOption("texture", "Stone", kMasonryImage, "Of all of it"), seedOption()},
          buildColonnade,
          KitGesture::Drag,
          false};
}

KitSpec cliffKit() {
  return {
      "cliff",
      "Cliff",
      "Drag along its foot, with its face on your right. A click makes one crag.",
      false,
      {numberOption("height", "Height", "18", {1.5, 150}, "Of a usual crag"),
       numberOption("radius", "Radius", "8", {3, 40}, "Of a usual crag, at its foot"),
       shareOption("rough", "Rough", "1", "How much the crags differ"),
       numberOption("dip", "Dip", "0", {-1, 0.7},
                    "How much lower the middle is; under 0, how much higher"),
       shareOption("turf", "Turf", "0.3",
                   "The share of crags with a cap, for tops that are seen from above"),
       shareOption("forest", "Forest", "0.3", "The share with a ring of painted pines on top"),
       shareOption("crowns", "Crowns", "0.4", "The share of the others with a smaller crag on top"),
       shareOption("spires", "Spires", "0.3", "The share with a spire behind them"),
       shareOption("ledges", "Ledges", "0.3", "The share with a lower crag before them"),
       textureOption("texture", "Rock", "GameData/Tex/Scenery/crag.png",
                     "Covers a crag from top to foot"),
       textureOption("top", "Cap", kGrassImage, "Of turf and ledges"),
       textureOption("trees", "Trees", "GameData/Tex/Scenery/treeline.png", "Of the rings"),
       seedOption()},
      buildCliff,
      KitGesture::DragOrClick,
      false};
}

std::vector<KitOption> withBoughOptions(std::vector<KitOption> options) {
  options.insert(
      options.end(),
      {only("style=boughs",
            wholeOption("tiers", "Tiers", "3", {1, 6}, "Each costs the game six draw calls")),
       only("style=boughs", textureOption("boughs", "Boughs", "GameData/Tex/Scenery/boughs.png",
                                          "Of a tier; its clear texels are cut out")),
       only("style=boughs|cones",
            textureOption("bark", "Bark", "GameData/Tex/Outdoor/bark.png", "Of a pine's trunk"))});
  return options;
}

KitOption trunkOption() {
  return choiceOption("trunk", "Trunk", "yes|no", "The only part that collides");
}

KitSpec pineKit() {
  return {"pine",
          "Pine",
          "Click where it stands.",
          false,
          withBoughOptions(
              {formerly("boughs", choiceOption("style", "Style", "model|boughs",
                                               "A model is one draw call; ragged tiers are 19")),
               numberOption("height", "Height", "16", {4, 60}, "To its tip"), trunkOption(),
               only("style=model", seedOption())}),
          buildPine,
          KitGesture::Click,
          false};
}

KitSpec torchKit() {
  return {"torch",
          "Torch",
          "Click where it stands.",
          false,
          {numberOption("height", "Height", "2.4", {1.2, 12}, "Of its post"),
           numberOption("intensity", "Intensity", "2.8", {0.1, 10}, "Of its light"),
           numberOption("reach", "Reach", "18", {2, 100}, "The radius of its light"),
           textureOption("texture", "Post", kMasonryImage, "Of its post")},
          buildTorch,
          KitGesture::Click,
          false};
}

KitSpec horizonKit() {
  return {
      "horizon",
      "Horizon",
      "Click on the ground in the middle of the map.",
      false,
      {numberOption("distance", "Distance", "700", {500, 1800}, "To the mountains"),
       numberOption("height", "Height", "260", {50, 800}, "Of the mountains' image"),
       choiceOption("clouds", "Clouds", "yes|no", "A layer that drifts above them"),
       textureOption("range", "Mountains", "GameData/Tex/Backdrop/range_day.png",
                     "Its clear texels are cut out"),
       only("clouds=yes", textureOption("cloud", "Cloud", "GameData/Tex/Backdrop/clouds_day.png",
                                        "Of the layer"))},
      buildHorizon,
      KitGesture::Click,
      false};
}

KitSpec scatterKit() {
  return {
      "scatter",
      "Scatter",
      "Drag over the ground to cover.",
      false,
      withBoughOptions(
          {choiceOption("of", "Of", kGrowths, "What is scattered; a wood has some of each"),
           formerly(
               "cones",
               only("of=pines",
                    choiceOption("style", "Style", "model|boughs|cones",
                                 "One model for all, or brushes: ragged tiers, or plain cones"))),
           formerly("brushes",
                    only("of=rocks", choiceOption("stones", "Style", "model|brushes",
                                                  "One model for all, or two brushes each"))),
           wholeOption("count", "Count", "8", {1, 2000}, "Fewer are placed where they do not fit"),
           numberOption("size", "Size", "1", {0.5, 3},
                        "At 1, a pine is about 12 high and a rock 2"),
           only("style=boughs", trunkOption()),
           only("style=cones",
                textureOption("needles", "Needles", "GameData/Tex/Outdoor/needles.png",
                              "Of a pine's cones")),
           only("stones=brushes", textureOption("rock", "Rock", kRockImage, "Of rocks")),
           seedOption()}),
      buildScatter};
}

std::vector<KitSpec> allKits() {
  std::vector<KitSpec> table{
      stairsKit(),
      waterfallKit(),
      {"pool", "Pool", "Drag from corner to corner.", false,
       withBasinOptions(
           {only("basin=auto|cut|rim|tub",
                 choiceOption("steps", "Steps out", "auto|-x|+x|-y|+y",
                              "The side with steps; auto is the end where the drag began"))},
           {}),
       buildPool},
      {"river", "River", "Drag downstream along its middle.", false,
       withBasinOptions(
           {numberOption("width", "Width", "8", {4, 100}, "From bank to bank"),
            numberOption("flow", "Flow", "1.6", {0.1, 20}, "Units a second, for the eye alone"),
            soundOption(), only("sound=yes", seedOption())},
           {}),
       buildRiver},
      ridgeKit(),
      cliffKit(),
      terraceKit(),
      bridgeKit(),
      colonnadeKit(),
      scatterKit(),
      pineKit(),
      torchKit(),
      horizonKit()};
  std::ranges::move(gameplayKits(), std::back_inserter(table));
  return table;
}

}  // namespace

std::span<const KitSpec> kitTable() {
  static const std::vector<KitSpec> table = allKits();
  return table;
}

const KitSpec* findKit(std::string_view name) {
  const std::span<const KitSpec> table = kitTable();
  const auto found = std::find_if(table.begin(), table.end(),
                                  [&](const KitSpec& spec) { return spec.name == name; });
  return found == table.end() ? nullptr : &*found;
}

const KitOption* KitSpec::findOption(std::string_view key) const {
  const auto found = std::find_if(options.begin(), options.end(),
                                  [&](const KitOption& option) { return option.key == key; });
  return found == options.end() ? nullptr : &*found;
}

std::string_view Kit::valueOf(const KitOption& option) const {
  const auto found = values.find(option.key);
  return found == values.end() ? option.fallback : found->second;
}

bool Kit::uses(const KitOption& option) const {
  if (option.onlyWhenLevel && std::abs(from.z - to.z) >= kLevelWithin) return false;
  if (option.needs.empty()) return true;
  const std::size_t equals = option.needs.find('=');
  const KitOption& other = *findKit(name)->findOption(option.needs.substr(0, equals));
  const std::vector<std::string_view> wanted = split(option.needs.substr(equals + 1), '|');
  return uses(other) && std::ranges::find(wanted, valueOf(other)) != wanted.end();
}

std::vector<SharedOption> sharedOptions(std::span<const Kit> kits) {
  std::vector<SharedOption> shared;
  for (const KitOption& option : findKit(kits.front().name)->options) {
    const auto usesIt = [&](const Kit& kit) {
      const KitOption* own = findKit(kit.name)->findOption(option.key);
      return own && own->type == option.type && own->choices == option.choices && kit.uses(*own);
    };
    if (!std::ranges::all_of(kits, usesIt)) continue;
    const std::string_view value = kits.front().valueOf(option);
    const auto agrees = [&](const Kit& kit) {
      return kit.valueOf(*findKit(kit.name)->findOption(option.key)) == value;
    };
    shared.push_back({&option, std::string{std::ranges::all_of(kits, agrees) ? value : ""}});
  }
  return shared;
}

std::string Kit::title() const {
  const auto own = values.find(kKitTitleKey);
  return own == values.end() ? std::string{findKit(name)->label} : own->second;
}

}  // namespace oz::edit
