#pragma once

#include "assets/scripts.hpp"
#include "world/world.hpp"

// What a world's scripts join up.
namespace oz::language {

// The script that has a zone's, trigger's, light's, pickup's or NPC's name. Null for none.
const ScriptFile* scriptOf(const World& world, const Item& item);

struct ScriptTeleport {
  Vec3 eye{0};
  ByteRange numbers;  // in the script
};
// In the order of the text.
std::vector<ScriptTeleport> teleportsIn(const ScriptFile& file);

struct TeleportLink {
  ItemId from = ItemId::None;
  Vec3 eye{0};
};

struct FlagLink {
  std::string flag;
  std::vector<ItemId> setters;
  std::vector<ItemId> readers;
};

struct Links {
  std::vector<TeleportLink> teleports;
  std::vector<FlagLink> flags;
};
Links linksOf(const World& world);

}  // namespace oz::language
