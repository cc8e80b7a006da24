#pragma once

#include <memory>

#include "proto/messages.hpp"
#include "server/host/content_set.hpp"
#include "server/host/settings.hpp"

namespace broadside {

// The immutable settings and content that a reload replaces.
struct ConfigSnapshot {
  ConfigSnapshot(HostSettings given, std::shared_ptr<ContentSet> content);

  const HostSettings settings;
  const std::shared_ptr<ContentSet> content_set;
  const v1::Welcome welcome;  // It lacks the content, which a client may not want.
};

}  // namespace broadside
