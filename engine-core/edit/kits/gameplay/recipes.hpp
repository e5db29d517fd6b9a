#pragma once

#include "edit/kits/builder.hpp"

// The kits that make something happen. They write only the patterns that the game runs soundly.
namespace oz::edit {

std::vector<KitSpec> gameplayKits();

Result<void> buildMessage(KitBuilder& builder);
Result<void> buildTeleporter(KitBuilder& builder);
Result<void> buildPit(KitBuilder& builder);
Result<void> buildHazard(KitBuilder& builder);
Result<void> buildGate(KitBuilder& builder);
Result<void> buildAmbush(KitBuilder& builder);
Result<void> buildGoal(KitBuilder& builder);
Result<void> buildExit(KitBuilder& builder);
Result<void> buildSound(KitBuilder& builder);

inline constexpr std::string_view kKeyImage = "GameData/Tex/Scenery/key.png";

}  // namespace oz::edit
