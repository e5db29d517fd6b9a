#include <algorithm>

#include "edit/kit_builder.hpp"

namespace oz::edit {
namespace {

constexpr std::string_view kRockImage = "GameData/Tex/Outdoor/rock.png";
constexpr std::string_view kMasonryImage = "GameData/Tex/Outdoor/masonry.png";

KitOption numberOption(std::string_view key, std::string_view label, std::string_view fallback,
                       Range range, std::string_view help) {
  return {key, label, KitOption::Type::Number, fallback, range.low, range.high, {}, help};
}

KitOption wholeOption(std::string_view key, std::string_view label, std::string_view fallback,
                      Range range, std::string_view help) {
  return {key, label, KitOption::Type::Whole, fallback, range.low, range.high, {}, help};
}

// The first choice is the default.
KitOption choiceOption(std::string_view key, std::string_view label, std::string_view choices,
                       std::string_view help) {
  return {key,     label, KitOption::Type::Choice, choices.substr(0, choices.find('|')), 0, 0,
          choices, help};
}

KitOption textureOption(std::string_view key, std::string_view label, std::string_view fallback,
                        std::string_view help) {
  return {key, label, KitOption::Type::Texture, fallback, 0, 0, {}, help};
}

KitOption levelOption(std::string_view key, std::string_view label, std::string_view fallback,
                      Range range) {
  KitOption option = numberOption(key, label, fallback, range, "Used when both points are level");
  option.onlyWhenLevel = true;
  return option;
}

KitOption seedOption() {
  return wholeOption("seed", "Seed", "1", {0, 9999}, "Another number gives another variation");
}

std::vector<KitOption> withBasinOptions(std::vector<KitOption> options) {
  options.insert(
      options.end(),
      {numberOption("depth", "Depth", "1.8", {0.6, 9}, "From the bank to the bed"),
       choiceOption("basin", "Basin", "auto|cut|rim|tub",
                    "Cut into the ground's boxes, a rim 0.9 high on the ground, or sunk with walls "
                    "of its own"),
       choiceOption("water", "Water", "swim|solid", "With a water zone, or a slab to walk on"),
       textureOption("texture", "Bed", "GameData/Tex/Outdoor/dirt.png",
                     "Of the bed, steps and rim")});
  return options;
}

KitSpec stairsKit() {
  return {"stairs",
          "Stairs",
          "Drag from one floor to the other.",
          true,
          {numberOption("width", "Width", "4", {2, 100}, "Across the flight"),
           numberOption("rise", "Rise", "0.9", {0.2, 0.9},
                        "The most for one step; the climb is shared evenly"),
           numberOption("tread", "Tread", "1.25", {0.8, 10},
                        "The least; a flight that needs more room grows at its foot"),
           levelOption("climb", "Climb", "3.6", {0.2, 100}),
           textureOption("texture", "Sides", kMasonryImage, "Of the risers and sides"),
           textureOption("top", "Treads", kMasonryImage, "Of the treads")},
          buildStairs};
}

KitSpec waterfallKit() {
  return {
      "waterfall",
      "Waterfall",
      "Drag from the lip to the far shore of the pool.",
      true,
      withBasinOptions(
          {numberOption("width", "Width", "6", {2, 60}, "Of the sheet"),
           levelOption("height", "Height", "12", {3, 100}),
           numberOption("stream", "Stream", "4", {0, 100}, "The length of water behind the lip"),
           choiceOption("backing", "Backing", "auto|yes|no", "Auto adds rock where there is none"),
           choiceOption("foam", "Foam", "yes|no", "A band, a churn wall and shore strips"),
           choiceOption("mist", "Mist", "yes|no", "Particles at the foot"),
           textureOption("rock", "Rock", kRockImage, "Of the backing"), seedOption(),
           choiceOption("pool", "Pool", "yes|no",
                        "Without one, it falls into water 0.3 under the second point"),
           numberOption("shore", "Shore", "4", {1, 50},
                        "How far the pool reaches to each side of the sheet")}),
      buildWaterfall};
}

KitSpec ridgeKit() {
  return {
      "ridge",
      "Ridge",
      "Drag over the floor to enclose, or click for all of it.",
      false,
      {numberOption("height", "Height", "12", {6, 24},
                    "Above the first point; it also stays over 5 above floors beside it"),
       choiceOption("outline", "Outline", "floor|rectangle",
                    "Follow the solids in the rectangle, or the rectangle itself"),
       numberOption("thickness", "Thickness", "6", {2, 30}, "Outwards from the outline"),
       numberOption("crag", "Crags", "12", {4, 60},
                    "Their usual length; longer ones make fewer brushes"),
       numberOption("rough", "Roughness", "1", {0, 1}, "How much the crags differ"),
       numberOption("peaks", "Peaks", "0.5", {0, 1}, "The share of crags with a peak behind them"),
       textureOption("texture", "Rock", kRockImage, "Of crags and peaks"), seedOption()},
      buildRidge};
}

KitSpec terraceKit() {
  return {"terrace",
          "Terrace",
          "Drag from corner to corner.",
          false,
          {levelOption("height", "Height", "3.6", {0.3, 100}),
           choiceOption("stairs", "Stairs", "+y|-y|+x|-x|none", "The side with a flight"),
           numberOption("width", "Width", "4", {2, 100}, "Across the flight"),
           choiceOption("rough", "Buttresses", "yes|no", "Lower blocks that break up the sides"),
           textureOption("texture", "Sides", kRockImage, "Of the cliffs"),
           textureOption("top", "Top", "GameData/Tex/Outdoor/grass.png", "Of the tops"),
           textureOption("steps", "Steps", kMasonryImage, "Of the flight"), seedOption()},
          buildTerrace};
}

KitSpec bridgeKit() {
  return {"bridge",
          "Bridge",
          "Drag from bank to bank.",
          true,
          {numberOption("width", "Width", "4", {2, 40}, "Between the parapets"),
           numberOption("span", "Span", "10", {5, 1000}, "The most between piers"),
           choiceOption("parapets", "Parapets", "yes|no", "Low walls, with posts at their ends"),
           textureOption("texture", "Stone", kMasonryImage, "Of all of it")},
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
           numberOption("width", "Aisle", "7", {5, 40}, "From row to row"),
           numberOption("ruin", "Ruin", "0.3", {0, 1}, "The share of broken columns"),
           choiceOption("lintel", "Lintels", "yes|no", "Beams between whole columns"),
           choiceOption("shape", "Shafts", "auto|round|square",
                        "Auto is round where the game will not tint them"),
           textureOption("texture", "Stone", kMasonryImage, "Of all of it"), seedOption()},
          buildColonnade};
}

KitSpec scatterKit() {
  return {
      "scatter",
      "Scatter",
      "Drag over the ground to cover.",
      false,
      {choiceOption("of", "Of", "pines|rocks", "What is scattered"),
       wholeOption("count", "Count", "8", {1, 200}, "Fewer are placed where they do not fit"),
       numberOption("size", "Size", "1", {0.5, 3}, "At 1, a pine is about 12 high and a rock 2"),
       textureOption("needles", "Needles", "GameData/Tex/Outdoor/needles.png", "Of a pine's cones"),
       textureOption("bark", "Bark", "GameData/Tex/Outdoor/bark.png", "Of a pine's trunk"),
       textureOption("rock", "Rock", kRockImage, "Of rocks"), seedOption()},
      buildScatter};
}

}  // namespace

std::span<const KitSpec> kitTable() {
  static const std::vector<KitSpec> table{
      stairsKit(),
      waterfallKit(),
      {"pool", "Pool", "Drag from corner to corner.", false,
       withBasinOptions(
           {choiceOption("steps", "Steps out", "auto|-x|+x|-y|+y",
                         "The side with steps; auto is the end where the drag began")}),
       buildPool},
      {"river", "River", "Drag downstream along its middle.", false,
       withBasinOptions(
           {numberOption("width", "Width", "8", {4, 100}, "From bank to bank"),
            numberOption("flow", "Flow", "1.6", {0.1, 20}, "Units a second, for the eye alone")}),
       buildRiver},
      ridgeKit(),
      terraceKit(),
      bridgeKit(),
      colonnadeKit(),
      scatterKit()};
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

}  // namespace oz::edit
