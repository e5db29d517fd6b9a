#pragma once

#include <memory>
#include <span>
#include <vector>

#include "collision/solids.hpp"

namespace oz::play {

enum class Medium : std::uint8_t { Air, Water, Ladder };

// A zone as the player's tick sees it. The default one stands for no zone.
struct Volume {
  ItemId item = ItemId::None;
  Aabb box;
  Medium medium = Medium::Air;
  ZonePhysics physics;
};

// All that the player's tick reads. A copy is cheap, and so is making one from ready solids.
class Course {
 public:
  explicit Course(Solids solids = Solids{});

  const Solids& solids() const { return solids_; }
  const World& world() const { return solids_.world(); }
  const Profile& profile() const { return world().profile(); }

  // Smallest first.
  std::span<const Volume> volumes() const { return zones_->volumes; }
  std::vector<const Volume*> volumesTouching(const Aabb& region) const;
  // The smallest that touches the body, or else `outside`.
  const Volume& volumeAt(const Aabb& body) const;
  const Volume& outside() const { return zones_->outside; }

 private:
  struct Zones {
    std::vector<Volume> volumes;
    BoxTree tree;
    Volume outside;
  };

  Solids solids_;
  std::shared_ptr<const Zones> zones_;
};

}  // namespace oz::play
