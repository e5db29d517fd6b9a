#include "check/campaign/campaign.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "check/line_findings.hpp"
#include "check/passes/checker.hpp"
#include "check/rules.hpp"
#include "format/layout.hpp"
#include "nav/verdict/judge.hpp"

namespace oz::check {

const Rules kCampaignRules{
    {"campaign-broken", kError, "The campaign stops short",
     "A mission's world or next mission does not exist, no way leads on to the next world, or a "
     "world on the way cannot be finished."},
    {"world-orphan", kWarning, "Nothing leads to a world",
     "No portal or change_world leads here from a first mission. Add one, or move the world out of "
     "GameData/Worlds."},
};

namespace {

using nav::Verdict;

class CampaignSurvey {
 public:
  CampaignSurvey(const Assets& assets, Campaign& campaign) : assets_{assets}, campaign_{campaign} {}

  void run() {
    listWays();
    campaign_.ruling = {Verdict::Finishable, ""};
    const std::vector<const ScriptFile*> firsts = firstMissions();
    for (const ScriptFile* first : firsts) followMissions(*first);
    if (firsts.empty()) followPortals();
    layOut();
    noteOrphans();
    if (campaign_.ruling.verdict != Verdict::Finishable) return;
    std::vector<std::string> spans;
    for (const std::vector<std::string>& chain : campaign_.chains)
      spans.push_back(chain.size() == 1
                          ? chain.front()
                          : fmt::format("from {} to {}", chain.front(), chain.back()));
    campaign_.ruling.reason = printable(join(spans, "; "));
  }

 private:
  std::optional<std::size_t> placeOf(std::string_view name) const {
    const auto found = std::ranges::find(campaign_.worlds, name, &CampaignWorld::name);
    return found == campaign_.worlds.end()
               ? std::nullopt
               : std::optional<std::size_t>{found - campaign_.worlds.begin()};
  }

  void listWays() {
    for (std::size_t place = 0; place < campaign_.worlds.size(); ++place) {
      CampaignWorld& each = campaign_.worlds[place];
      if (const auto mission = missionOfWorld(assets_, each.name))
        each.mission = mission->file->script.name;
      if (!each.report) continue;
      const World& world = (*each.report)->world;
      for (const nav::Passageway& way : nav::waysOutOf(world)) {
        if (way.to == each.name) continue;
        const nav::Fate fate = nav::fateBeyond(world.assets(), way);
        campaign_.ways.push_back({place, placeOf(way.to), way.to, way.entry.isOnward,
                                  way.entry.isTwoWay,
                                  fate != nav::Fate::Fine && fate != nav::Fate::WorldIsBroken});
      }
    }
  }

  // The fewest ways from these worlds to each; -1 where none leads.
  std::vector<int> depthsFrom(std::vector<std::size_t> open) const {
    std::vector<int> depths(campaign_.worlds.size(), -1);
    for (const std::size_t first : open) depths[first] = 0;
    for (std::size_t next = 0; next < open.size(); ++next) {
      for (const CampaignWay& way : campaign_.ways) {
        if (way.from != open[next] || !way.to || depths[*way.to] >= 0) continue;
        depths[*way.to] = depths[way.from] + 1;
        open.push_back(*way.to);
      }
    }
    return depths;
  }

  // Those that follow no other. A ring of missions begins anywhere.
  std::vector<const ScriptFile*> firstMissions() const {
    const std::vector<const ScriptFile*> all = scriptsOf(assets_).ofType("mission");
    std::vector<const ScriptFile*> firsts;
    std::ranges::copy_if(all, std::back_inserter(firsts), [&](const ScriptFile* mission) {
      const bool isShadowed = scriptsOf(assets_).find(mission->script.name, "mission") != mission;
      return !isShadowed && std::ranges::none_of(all, [&](const ScriptFile* other) {
        return other->script.statText("next") == mission->script.name;
      });
    });
    if (firsts.empty() && !all.empty()) firsts.push_back(all.front());
    return firsts;
  }

  void rule(Verdict verdict, std::string reason) {
    if (verdict > campaign_.ruling.verdict) campaign_.ruling = {verdict, std::move(reason)};
  }

  void noteBreak(const Path& file, int line, const std::string& why) {
    rule(Verdict::NotFinishable, why);
    campaign_.findings.push_back({.rule = "campaign-broken",
                                  .severity = Severity::Error,
                                  .place = {.file = pathText(file), .line = line},
                                  .message = "The campaign stops: " + why});
  }

  void judgeWorld(const CampaignWorld& world) {
    const nav::Ruling ruling = world.ruling();
    if (ruling.isEnd || ruling.verdict == Verdict::Finishable) return;
    const std::string why = fmt::format("{} is {}", printable(world.name), ruling.text());
    ruling.verdict == Verdict::NotProved ? rule(ruling.verdict, why)
                                         : noteBreak(world.file, 0, why);
  }

  void followMissions(const ScriptFile& first) {
    std::vector<std::string>& chain = campaign_.chains.emplace_back();
    for (const ScriptFile* file = &first; file;) {
      const Script& script = file->script;
      const auto lineOf = [&](std::string_view key) {
        return script.stat(key) ? script.stat(key)->line : script.line;
      };
      const std::string name{script.statText("world")};
      if (std::ranges::find(chain, name) != chain.end()) return;
      chain.push_back(name);
      const std::optional<std::size_t> place = placeOf(name);
      if (!place) {
        noteBreak(file->path, lineOf("world"),
                  fmt::format("the mission {} is in the world {}, which does not exist",
                              excerpt(script.name), excerpt(name)));
      } else {
        campaign_.worlds[*place].isFirst = campaign_.worlds[*place].isFirst || file == &first;
        judgeWorld(campaign_.worlds[*place]);
      }
      const std::string_view next = script.statText("next");
      const ScriptFile* later = next.empty() ? nullptr : scriptsOf(assets_).find(next, "mission");
      if (!later && !next.empty())
        noteBreak(file->path, lineOf("next"),
                  fmt::format("the mission {} leads to {}, and no mission has that name",
                              excerpt(script.name), excerpt(next)));
      const auto target = later ? placeOf(later->script.statText("world")) : std::nullopt;
      if (place && target && depthsFrom({*place})[*target] < 0) {
        noteBreak(file->path, lineOf("next"),
                  fmt::format("no portal leads from {} to {}, the world of the next mission",
                              excerpt(name), excerpt(campaign_.worlds[*target].name)));
      }
      file = later;
    }
  }

  // Without missions, the game begins in the world that leads to the most others.
  void followPortals() {
    std::size_t first = 0;
    std::ptrdiff_t most = 0;
    for (std::size_t place = 0; place < campaign_.worlds.size(); ++place) {
      const std::ptrdiff_t count =
          std::ranges::count_if(depthsFrom({place}), [](int depth) { return depth >= 0; });
      if (count > most) first = place;
      most = std::max(most, count);
    }
    campaign_.worlds[first].isFirst = true;
    const std::vector<int> depths = depthsFrom({first});
    std::vector<std::string>& chain = campaign_.chains.emplace_back();
    for (int depth = 0; depth < most; ++depth) {
      for (std::size_t place = 0; place < depths.size(); ++place) {
        if (depths[place] != depth) continue;
        chain.push_back(campaign_.worlds[place].name);
        judgeWorld(campaign_.worlds[place]);
      }
    }
    for (const CampaignWay& way : campaign_.ways) {
      if (way.to || depths[way.from] < 0) continue;
      const CampaignWorld& from = campaign_.worlds[way.from];
      noteBreak(from.file, 0,
                fmt::format("{} leads to the world {}, which does not exist", excerpt(from.name),
                            excerpt(way.target)));
    }
  }

  // What nothing leads to stands in rows of its own, below.
  void layOut() {
    std::vector<CampaignWorld>& worlds = campaign_.worlds;
    std::vector<bool> isPlaced(worlds.size());
    int top = 0;
    const auto placeFrom = [&](std::size_t first) {
      const std::vector<int> depths = depthsFrom({first});
      std::vector<int> rows(worlds.size(), top);
      for (std::size_t place = 0; place < worlds.size() && !isPlaced[first]; ++place) {
        if (depths[place] < 0 || isPlaced[place] || place == first) continue;
        worlds[place].column = depths[place];
        worlds[place].row = rows[depths[place]]++;
        worlds[place].isLedTo = worlds[first].isFirst;
        isPlaced[place] = true;
      }
      if (isPlaced[first]) return;
      worlds[first].row = rows[0]++;
      worlds[first].isLedTo = worlds[first].isFirst;
      isPlaced[first] = true;
      top = *std::ranges::max_element(rows);
    };
    const auto isTarget = [&](std::size_t place) {
      return std::ranges::find(campaign_.ways, place, &CampaignWay::to) != campaign_.ways.end();
    };
    for (const int round : {0, 1, 2}) {
      for (std::size_t place = 0; place < worlds.size(); ++place) {
        if (round == 2 || (round == 0 ? worlds[place].isFirst : !isTarget(place))) placeFrom(place);
      }
    }
  }

  void noteOrphans() {
    for (const CampaignWorld& world : campaign_.worlds) {
      const bool isMeant = world.report && isAllowed((*world.report)->world.document(),
                                                     ItemId::None, "world-orphan");
      if (world.isLedTo || isMeant) continue;
      campaign_.findings.push_back(
          {.rule = "world-orphan",
           .place = {.file = pathText(world.file)},
           .message = fmt::format("Nothing leads to the world {} from the start of the campaign",
                                  excerpt(world.name))});
    }
  }

  const Assets& assets_;
  Campaign& campaign_;
};

}  // namespace

nav::Ruling CampaignWorld::ruling() const {
  if (!report) return {Verdict::NotFinishable, std::string{report.error().cause()}};
  return (*report)->ruling.value_or(nav::Ruling{});
}

Result<Campaign> checkCampaign(const Path& root, const FileSourcePtr& files, JobControl& control) {
  const Assets assets{files, {.root = absolutePath(root)}};
  const std::vector<std::string> names = nav::worldsOfRoot(assets);
  if (names.empty())
    return fileError(worldsFolderOf(root), "it holds no folder with a World.ozone");
  Campaign campaign;
  for (const std::string& name : names) {
    if (control.cancelled()) return Error{"The check was stopped"};
    const Path file = worldsFolderOf(*assets.place().root) / pathFromText(name) / kWorldFileName;
    Result<World> world = loadWorld(file, assets.place().root, files);
    campaign.worlds.push_back(
        {name, file,
         world ? Result<ReportPtr>{checkWorld(*std::move(world), control.cancelled())}
               : world.error()});
    control.setProgress(static_cast<float>(campaign.worlds.size()) /
                        static_cast<float>(names.size()));
  }
  CampaignSurvey{assets, campaign}.run();
  return campaign;
}

}  // namespace oz::check
