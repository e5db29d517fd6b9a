#pragma once

#include <optional>
#include <string>
#include <string_view>

// How a script that a kit has written is known: by its name, and by a stamp in its first line.
namespace oz {

// `kit_gate_3fa2c1_lever`. Save as may have added the world's name.
struct KitScriptName {
  std::string_view stem;  // `kit_gate_3fa2c1`, which all scripts of one kit share
  std::string_view role;
};
std::optional<KitScriptName> kitScriptName(std::string_view name);
// The same seed gives the same stem.
std::string kitScriptStem(std::string_view kit, std::string_view seed);

// Adds the stamp, or renews it.
std::string stampedKitScript(std::string_view bytes);
// False once someone has changed a word of it. Line ends and indents do not count.
bool isAsKitWroteIt(std::string_view bytes);

}  // namespace oz
