#pragma once

#include <atomic>
#include <memory>

#include "check/report.hpp"

namespace oz::check {

// Checks one state of a world after another, and does again only what an edit can have changed.
// Each step gives the findings that a new Checker would give. It belongs to one thread.
class Checker {
 public:
  Checker();
  ~Checker();
  Checker(const Checker&) = delete;
  Checker& operator=(const Checker&) = delete;

  // The rules about a line or its neighbours. Call this first, for each world.
  ReportPtr checkLocal(World world);
  // The rules about the whole world that need no route.
  ReportPtr checkWhole();
  // The last step. Nothing comes back once it is cancelled.
  ReportPtr checkRoutes(const std::atomic<bool>& cancelled);

  // How many items the last checkLocal looked at again.
  std::size_t itemsChecked() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

enum class Routes : std::uint8_t { Skip, Follow };

// Every rule, from scratch.
ReportPtr checkWorld(World world, Routes routes = Routes::Follow);

}  // namespace oz::check
