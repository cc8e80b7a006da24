#pragma once

#include <memory>

#include "proto/messages.hpp"
#include "server/host/queries/queries.hpp"
#include "server/host/settings.hpp"

namespace broadside {

// A catalog, with its wire form and its query handler. A match keeps the set that it began with.
struct ContentSet {
  ContentSet(std::shared_ptr<const Catalog> given, Executor& workers);

  const std::shared_ptr<const Catalog> catalog;
  const v1::Content content;
  Queries queries;
};

// The immutable settings and content that a reload replaces.
struct ConfigSnapshot {
  ConfigSnapshot(HostSettings given, std::shared_ptr<const Catalog> catalog, Executor& workers);

  const HostSettings settings;
  const std::shared_ptr<ContentSet> content_set;
  const v1::Welcome welcome;
};

}  // namespace broadside
