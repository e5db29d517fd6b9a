#pragma once

#include <atomic>

#include "check/cost/cost.hpp"
#include "nav/reach.hpp"

// The dearest picture that a player can have.
namespace oz::check {

struct WorstView {
  std::size_t calls = 0;
  Camera camera;
};

// The spawn's eye, and a few hundred at most that are spread over the floors in reach.
std::vector<Vec3> playerEyes(const nav::Reach& reach, const WorldCost& cost);

// A search, so a view that is a little dearer may exist. The count is exact for the view given.
WorstView worstView(const WorldCost& cost, std::span<const Vec3> eyes,
                    const std::atomic<bool>& cancelled);

}  // namespace oz::check
