#pragma once

#include <span>
#include <vector>

#include "nav/budget.hpp"
#include "nav/slabs.hpp"
#include "play/player/player.hpp"

namespace oz::nav {

using FloorId = std::uint32_t;

using WireId = std::uint32_t;

// A box in which something happens to the player: a portal, or a trigger or zone with a script.
struct Tripwire {
  Aabb feet;           // of a standing player who sets it off
  bool byEye = false;  // so crouching, which lifts the feet, changes nothing

  bool isTrippedBy(const Profile& profile, const play::Player& player) const;
};

// The tripwires that hold a place, rising.
using Wires = std::vector<WireId>;

// Where the player's centre can be, at one height and with one zone's physics. It lies wholly
// inside or outside each tripwire.
struct Floor {
  Rect area;
  float height = 0;
  // Above 0 for a perch: a layer of water, ladder or updraught, this thick to each side, in which
  // the player can stay without standing.
  float band = 0;
  ItemId item = ItemId::None;  // the solid, the heightmap or, for a perch, the zone
  bool onRelief = false;
  bool onQuantum = false;
  std::uint32_t wiring = 0;  // floors in the same tripwires have the same; 0 is for none
  const play::Volume* zone = nullptr;

  bool isPerch() const { return band > 0; }
  Aabb box() const { return area.between(height, height); }
};

// To a floor that touches this one: on foot, or from perch to perch.
struct Passage {
  FloorId to = 0;
  bool canGo = false;
  bool canCome = false;
};

// Gravity in it is too weak to bring a jump down, so the player rises to its top.
bool isUpdraught(const play::Volume& zone);
// In such a layer, after a jump from the bottom.
float risingSpeed(const Floor& perch);
inline constexpr float kLeastGravity = 0.5F;

// Every place where the body fits, as exact rectangles.
class FloorMap {
 public:
  FloorMap(play::Course course, Budget& budget, std::vector<Tripwire> wires = {});

  const play::Course& course() const { return course_; }
  const Profile& profile() const { return course_.profile(); }
  // How far the centre stays from a wall: a touch already blocks.
  float clearance() const { return profile().bodyWidth / 2 + 0.001F; }

  std::span<const Slab> slabs() const { return slabs_; }
  const BoxTree& slabTree() const { return slabTree_; }
  std::span<const Floor> floors() const { return floors_; }
  const BoxTree& floorTree() const { return floorTree_; }
  std::span<const Passage> passages(FloorId from) const;

  std::span<const Tripwire> wires() const { return wires_; }
  // A little wider than they are, so that a way past them leaves room.
  const BoxTree& wireTree() const { return wireTree_; }
  const Wires& wiresOf(const Floor& floor) const { return wirings_[floor.wiring]; }
  Wires wiresAt(Vec3 feet) const;

  float heightAt(const Floor& floor, Vec2 point) const;
  // The floor nearest to these feet, within a step up or down and `slack` sideways.
  std::optional<FloorId> floorAt(Vec3 feet, float slack = 0.05F) const;
  // Where the feet must be to come to rest on it.
  Aabb landing(const Floor& floor) const;

 private:
  std::vector<Rect> freeParts(const Floor& floor, std::uint32_t ownSlab, Budget& budget) const;
  void addFloorsOf(std::uint32_t slab, Budget& budget);
  void addPerchesOf(const play::Volume& zone, Budget& budget);
  std::vector<float> perchHeights(const play::Volume& zone) const;
  void splitAtWires(Budget& budget);
  bool canPass(const Floor& from, const Floor& to) const;
  void joinFloors(Budget& budget);

  play::Course course_;
  std::vector<Slab> slabs_;
  BoxTree slabTree_;
  std::vector<Tripwire> wires_;
  BoxTree wireTree_;
  std::vector<Wires> wirings_{1};
  std::vector<Floor> floors_;
  BoxTree floorTree_;
  std::vector<Passage> passages_;
  std::vector<std::uint32_t> firstPassage_;
};

}  // namespace oz::nav
