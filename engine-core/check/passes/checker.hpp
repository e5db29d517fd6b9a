#pragma once

#include <memory>

#include "check/passes/global_pass.hpp"

namespace oz::check {

enum class Routes : std::uint8_t { Skip, Follow };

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
  // The rules about the whole world.
  ReportPtr checkGlobal(Routes routes);

  // The same in two halves, so that the pass can run elsewhere. It may come back after its first
  // step, and after later edits.
  GlobalPass globalPass() const;
  ReportPtr take(GlobalPass pass);
  // Of the latest pass that followed routes. May be none.
  std::shared_ptr<const nav::Reach> reach() const;

  // How many items the last checkLocal looked at again.
  std::size_t itemsChecked() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

// Every rule, from scratch.
ReportPtr checkWorld(World world, Routes routes = Routes::Follow);
// Once it is cancelled, the report lacks the routes.
ReportPtr checkWorld(World world, const std::atomic<bool>& cancelled);

}  // namespace oz::check
