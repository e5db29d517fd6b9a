#include "language/names/key_titles.hpp"

#include <map>

#include "base/text.hpp"

namespace oz {

std::string titleOfKey(std::string_view key) {
  // The others are words already, once they are parted.
  static const std::map<std::string_view, std::string_view> titles{
      {"rot", "Turn"},
      {"yaw", "Turn"},
      {"r", "Radius"},
      {"h", "Height"},
      {"rTop", "Top radius"},
      {"rBottom", "Base radius"},
      {"slices", "Sides"},
      {"dist", "Distance"},
      {"slot", "Image slot"},
      {"texSlot", "Image slot"},
      {"tex", "Texture"},
      {"texPath", "Texture"},
      {"texOffsetU", "Shift across"},
      {"texOffsetV", "Shift along"},
      {"panU", "Flow across"},
      {"panV", "Flow along"},
      {"alpha", "Opacity"},
      {"cutoff", "Cut-off"},
      {"glowScale", "Glow power"},
      {"topTex", "Top texture"},
      {"sizeX", "Size along x"},
      {"sizeY", "Size along y"},
      {"sizeUp", "Height"},
      {"respawn", "Returns after"},
      {"next", "Next nodes"},
      {"inner", "Inner cone"},
      {"outer", "Outer cone"},
      {"terminal", "Fastest fall"},
      {"jump", "Jump speed"},
      {"swim_up", "Swim speed"},
      {"fly_mult", "Flying speed"},
      {"gravity_vector", "Pull"},
      {"applyFog", "Use the fog"},
      {"applyAmbient", "Use ambient"},
      {"ambientIntensity", "Brightness"},
      {"reverbMix", "Echo"},
      {"reverbDecay", "Echo length"},
      {"twoWay", "Two-way"},
      {"once", "Only once"},
      {"anim", "Animation"},
      {"animfile", "Clips file"},
      {"wind", "Sways"},
      {"life", "Lifetime"},
      {"sizeStart", "First size"},
      {"sizeEnd", "Last size"},
      {"maxPlayers", "Most players"},
      {"respawnSeconds", "Respawn"},
      {"timeLimitOn", "Time limit"},
      {"gametype", "Named type"},
      {"skySides", "Sky's sides"},
      {"world", "Leads to"},
      {"spare", "Unused"}};
  if (const auto title = titles.find(key); title != titles.end()) return std::string{title->second};
  std::string words;
  for (const char c : key) {
    if (c == '_' || (c >= 'A' && c <= 'Z')) words += ' ';
    if (c != '_') words += c;
  }
  words = lowerCase(trim(words));
  if (!words.empty() && words[0] >= 'a' && words[0] <= 'z')
    words[0] = static_cast<char>(words[0] - 'a' + 'A');
  return words;
}

}  // namespace oz
