#pragma once

#include "state/followers.hpp"

namespace oz::editor {

// Takes in a check that has ended, and starts another if the world has changed since. The open
// world counts as it is, saved or not.
const CampaignCheck& followCampaign(Editor& editor);

}  // namespace oz::editor
