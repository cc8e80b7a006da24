#pragma once

#include <memory>
#include <string>

#include "proto/messages.hpp"
#include "server/host/queries/queries.hpp"

namespace broadside {

// A serialized v1::Content, and the hash by which clients cache it.
struct ContentBytes {
  std::string data;
  std::string hash;
};

// A catalog, with its wire form and its query handler. A match keeps the set that it began with.
struct ContentSet {
  explicit ContentSet(std::shared_ptr<const Catalog> given);

  const std::shared_ptr<const Catalog> catalog;
  const v1::Content content;
  const std::shared_ptr<const ContentBytes> bytes;
  const Queries queries;
};

// Returns the old set if the catalog equals its own. Otherwise the new set shares the meshes of
// each ship class and map that has not changed.
std::shared_ptr<ContentSet> update_content(const std::shared_ptr<ContentSet>& old,
                                           const Catalog& catalog);

}  // namespace broadside
