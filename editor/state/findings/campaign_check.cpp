#include "state/findings/campaign_check.hpp"

namespace oz::editor {

const CampaignCheck& followCampaign(Editor& editor) {
  CampaignCheck& campaign = editor.followers->campaign;
  if (auto done = campaign.job.takeIfDone()) campaign.latest = std::move(done);
  const std::uint64_t revision = editor.workspace.settledRevision();
  if (campaign.job.isBusy() || std::exchange(campaign.revision, revision) == revision)
    return campaign;
  const auto run =
      [world = editor.workspace.settledWorld()](JobControl& control) -> Result<check::Campaign> {
    const WorldPlace& place = world.assets().place();
    if (!place.root || place.file.empty())
      return Error{"Save this world under GameData/Worlds of a game root"};
    const FileSourcePtr files =
        memoryFiles({{place.file, world.document().text()}}, world.assets().source());
    return check::checkCampaign(*place.root, files, control);
  };
  campaign.job.add(run, editor.host.wake);
  return campaign;
}

}  // namespace oz::editor
