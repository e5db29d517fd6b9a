#pragma once

#include "edit/kits/builder.hpp"

// The small models of the gameplay kits. A brush cannot lean, and each would cost a draw call.
namespace oz::edit {

// Rods and blocks of plain colours. Points are forward, across and up from its foot.
class Figure {
 public:
  Figure(DVec3 foot, DVec2 forward) : foot_{foot}, forward_{forward} {}

  // `radii` are those at its start and its end.
  void addRod(DVec3 start, DVec3 end, Range radii, Vec3 colour, int sides = 6);
  void addBlock(DVec3 low, DVec3 high, Vec3 colour);
  void addTo(KitBuilder& builder) const;

 private:
  void addPrism(std::span<const DVec3> start, std::span<const DVec3> end, Vec3 colour);

  DVec3 foot_;
  DVec2 forward_;
  std::vector<ModelPart> parts_;
};

void addLever(KitBuilder& builder, DVec3 foot, DVec2 forward);
void addSign(KitBuilder& builder, DVec3 foot);
void addFlag(KitBuilder& builder, DVec3 foot);
void addPortcullis(KitBuilder& builder, DVec3 foot, DVec2 forward, double width, double height);
// A disc with sparks over it, which says "step here".
void addPad(KitBuilder& builder, DVec3 foot, double radius);

}  // namespace oz::edit
