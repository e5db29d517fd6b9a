#pragma once

#include <span>
#include <string>

#include "assets/models/model.hpp"
#include "edit/change.hpp"

// Many brushes and props, drawn as one model.
namespace oz::edit {

std::string glbOfParts(std::span<const ModelPart> parts);

struct MergedModel {
  std::string line;  // that draws it where the items stand
  std::string path;  // as the line names it. Other bytes get another name.
  FileBytes bytes;
};

// The game cannot mirror a model, so one whose line is to be mirrored is made so.
Result<MergedModel> mergeIntoModel(std::span<const Item> items, const Assets& assets,
                                   const Profile& profile, bool isMirrored);
// The parts are given about the origin.
MergedModel modelAt(std::vector<ModelPart> parts, Vec3 origin, bool isMirrored);
// By its name, so that no file of the mapper's is taken for one.
bool isMergedModel(std::string_view path);
bool isMirroredModel(std::string_view path);

// Puts the file beside the world.
void provideModel(Change& draft, const World& world, std::string_view path, FileBytes bytes);
Path fileOfModel(const World& world, std::string_view path);

}  // namespace oz::edit
