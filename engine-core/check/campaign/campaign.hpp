#pragma once

#include "check/passes/report.hpp"
#include "system/job.hpp"

// Every world and mission of a game root, together.
namespace oz::check {

struct CampaignWorld {
  std::string name;
  Path file;
  Result<ReportPtr> report;
  std::string mission;  // the first that names it; may be empty
  bool isFirst = false;
  bool isLedTo = false;  // from a first world
  // In a picture: the fewest ways from a first world, and a place among those as far.
  int column = 0;
  int row = 0;

  nav::Ruling ruling() const;
};

struct CampaignWay {
  std::size_t from = 0;
  std::optional<std::size_t> to;  // none for a world that does not exist
  std::string target;
  bool isOnward = false;
  bool isTwoWay = false;
  bool isBroken = false;  // the arrival holds the player
};

struct Campaign {
  std::vector<CampaignWorld> worlds;  // by name
  std::vector<CampaignWay> ways;
  std::vector<std::vector<std::string>> chains;  // the worlds of each, from its first mission on
  std::vector<Finding> findings;                 // besides the worlds' own
  nav::Ruling ruling;
};

// `root` holds GameData/.
Result<Campaign> checkCampaign(const Path& root, const FileSourcePtr& files, JobControl& control);

}  // namespace oz::check
