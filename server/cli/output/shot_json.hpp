#pragma once

#include "server/analysis/shot/explain_shot.hpp"
#include "server/analysis/shot/torpedo_shot.hpp"
#include "server/cli/output/json.hpp"

// What `shot --json` prints. docs/tools.md lists the keys.
namespace broadside {

Json engagement_json(const Engagement& engagement);
Json shot_json(const ShotExplanation& shot);
Json shot_json(const TorpedoShot& shot);

}  // namespace broadside
