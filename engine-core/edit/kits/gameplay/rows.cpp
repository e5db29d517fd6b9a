#include "edit/kits/gameplay/recipes.hpp"
#include "edit/kits/options.hpp"

namespace oz::edit {
namespace {

KitOption messageOption(std::string_view key, std::string_view label, std::string_view fallback,
                        std::string_view help) {
  return {key, label, KitOption::Type::Message, fallback, 0, 0, {}, help};
}

KitOption nameOption(std::string_view key, std::string_view label, std::string_view fallback,
                     std::string_view offers, std::string_view help) {
  return {key, label, KitOption::Type::Name, fallback, 0, 0, offers, help};
}

KitOption radiusOption(std::string_view fallback, std::string_view help) {
  return numberOption("radius", "Radius", fallback, {1, 100}, help);
}

KitSpec gateKit() {
  return {"gate",
          "Lever and gate",
          "Drag from the lever or key to the middle of the gate.",
          true,
          {choiceOption("opener", "Opened by", "lever|key|script",
                        "A lever to walk up to, a key to pick up, or a script that sets the flag"),
           numberOption("width", "Width", "6", {4, 30}, "Between the posts"),
           numberOption("height", "Height", "6", {5, 30}, "Of the bars"),
           numberOption("wings", "Wings", "0", {0, 200}, "The length of wall on each side"),
           choiceOption("front", "Locked side", "auto|-x|+x|-y|+y",
                        "Auto closes a passage between walls, and faces the lever"),
           choiceOption("back", "Way back", "yes|no", "A pad behind the gate that leads out again"),
           messageOption("locked", "If locked", "The gate is locked.", "Shown at the gate"),
           only("opener=lever|key",
                messageOption("opened", "If opened", "The gate will let you pass now.",
                              "Shown at the lever or key")),
           nameOption("flag", "World flag", "", {},
                      "The one that opens it at 1. Empty gives this gate its own"),
           textureOption("texture", "Stone", kMasonryImage, "Of posts and walls")},
          buildGate};
}

}  // namespace

std::vector<KitSpec> gameplayKits() {
  constexpr std::string_view kRoundAClick = "Of the square round a click";
  std::vector<KitSpec> kits{
      {"message",
       "Message",
       "Click, or drag over the floor where it shows.",
       false,
       {messageOption("text", "Text", "Look around.", "Shown on entry"),
        choiceOption("once", "Once", "yes|no", "Only on the first entry"),
        choiceOption("sign", "Signpost", "no|yes", "Stands in the middle"),
        radiusOption("3", kRoundAClick)},
       buildMessage,
       KitGesture::DragOrClick},
      {"teleporter",
       "Teleporter",
       "Drag from the pad to where it leads.",
       true,
       {choiceOption("back", "Way back", "yes|no", "A second pad that leads back"),
        messageOption("text", "Text", "", "Shown on arrival")},
       buildTeleporter},
      {"pit",
       "Pit",
       "Drag over a drop, from rim to rim.",
       false,
       {numberOption("depth", "Depth", "4", {0, 200}, "How far under the rim the eye is caught"),
        choiceOption("return", "Return to", "auto|-x|+x|-y|+y",
                     "Auto is the nearest side with a floor to where the drag began"),
        wholeOption("damage", "Damage", "10", {0, 99}, "For each fall"),
        messageOption("text", "Text", "", "Shown after a fall")},
       buildPit},
      {"hazard",
       "Hazard",
       "Click, or drag over the floor that hurts.",
       false,
       {choiceOption("look", "Look", "lava|acid|none", "A level surface just over the first point"),
        wholeOption("damage", "Damage", "5", {1, 100}, "Each time"),
        numberOption("every", "Every", "0.5", {0.1, 10}, "Seconds from one hurt to the next"),
        messageOption("text", "Text", "", "Shown on entry"), radiusOption("3", kRoundAClick)},
       buildHazard,
       KitGesture::DragOrClick},
      gateKit(),
      {"ambush",
       "Ambush",
       "Drag from where it is sprung to where they appear.",
       true,
       {nameOption("npc", "NPC", "Walker", "Walker|Brute|Skaarj|Floater", "Their type"),
        wholeOption("count", "Count", "3", {1, 8}, "They stand round the second point"),
        messageOption("text", "Text", "", "Shown as they appear"),
        radiusOption("3", "Of the square that springs it")},
       buildAmbush},
      {"goal",
       "Place to reach",
       "Click, or drag over the floor to reach.",
       false,
       {messageOption("text", "Text", "You have made it.", "Shown on arrival"),
        choiceOption("banner", "Banner", "yes|no", "Marks the middle"),
        radiusOption("3", kRoundAClick)},
       buildGoal,
       KitGesture::DragOrClick},
      {"exit",
       "Exit",
       "Drag from its foot towards where the player comes from.",
       true,
       {nameOption("world", "World", "", {},
                   "It leads to that world's spawn. Empty leaves the portal to you"),
        numberOption("width", "Width", "5", {3, 30}, "Between the posts"),
        numberOption("height", "Height", "7", {6, 30}, "Under the lintel"),
        textureOption("texture", "Stone", kMasonryImage, "Of the frame")},
       buildExit},
      {"sound",
       "Ambient sound",
       "Click, or drag over the floor where it is loudest.",
       false,
       {choiceOption("of", "Of", "wind|river|fall", "A generated loop"),
        wholeOption("volume", "Volume", "2", {1, kLoudestLoop}, "At its loudest"),
        only("volume=2|3",
             numberOption("fade", "Fade", "16", {2, 200}, "How far outside it is still heard")),
        radiusOption("8", kRoundAClick),
        wholeOption("seed", "Seed", "1", {0, 9999}, "Another number gives another clip")},
       buildSound,
       KitGesture::DragOrClick}};
  for (KitSpec& kit : kits) kit.hasScripts = true;
  return kits;
}

}  // namespace oz::edit
