#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "edit/change.hpp"

// Kits: set pieces that are built from two points and some options, as plain Ozone. The comment
// above a kit's lines keeps those, so that it can be built again.
namespace oz::edit {

class KitBuilder;

struct KitOption {
  // A message is shown by `msg`. A name is one word of a script, and `choices` only offers some.
  enum class Type : std::uint8_t { Number, Whole, Choice, Texture, Message, Name };

  std::string_view key;
  std::string_view label;
  Type type = Type::Number;
  std::string_view fallback;
  double least = 0;
  double most = 0;
  std::string_view choices;  // "yes|no"
  std::string_view help;
  bool onlyWhenLevel = false;  // else the points' heights say it
  std::string_view needs;      // "key=a|b": it counts only while that option is one of these
  std::string_view former;     // for stored kits that are older than this option
};

// How a kit is placed: by two points, by one, or either way.
enum class KitGesture : std::uint8_t { Drag, Click, DragOrClick };

struct KitSpec {
  std::string_view name;
  std::string_view label;
  std::string_view points;  // how to drag it
  bool climbs = false;      // its second point has a height of its own
  std::vector<KitOption> options;
  Result<void> (*build)(KitBuilder&) = nullptr;
  KitGesture gesture = KitGesture::Drag;
  bool fitsGround = true;  // its lines depend on what is round it
  bool hasScripts = false;

  const KitOption* findOption(std::string_view key) const;
};

std::span<const KitSpec> kitTable();
const KitSpec* findKit(std::string_view name);

inline constexpr std::string_view kKitTitleKey = "title";

using KitValues = GroupValues;

struct Kit {
  std::string name;
  DVec3 from{0};
  DVec3 to{0};
  KitValues values;  // a missing option has its default; unknown keys are carried along

  std::string_view valueOf(const KitOption& option) const;
  // False while its other options leave this one without effect.
  bool uses(const KitOption& option) const;
  // What the mapper has called it, or else its kind's label.
  std::string title() const;
  bool operator==(const Kit&) const = default;
};

// An option that several kits use alike.
struct SharedOption {
  const KitOption* option = nullptr;
  std::string value;  // empty where theirs differ
};
std::vector<SharedOption> sharedOptions(std::span<const Kit> kits);

Result<void> checkKitValue(const KitOption& option, std::string_view value);
// Sets `key=value ...`, refusing keys that the kit does not have. `from` and `to` take x,y,z.
Result<void> setKitValues(Kit& kit, std::string_view assignments);
// The options as setKitValues takes them.
std::string kitValuesText(const Kit& kit);
// "NAME key=value ...", with the default for each texture whose path `drops` takes.
std::string withoutTexturesThat(std::string_view choice,
                                const std::function<bool(std::string_view)>& drops);
// "NAME X0 Y0 Z0 X1 Y1 Z1 [key=value ...]".
Result<Kit> parseKitCall(std::string_view text);

}  // namespace oz::edit
