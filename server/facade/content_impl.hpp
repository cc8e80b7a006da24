#pragma once

#include "broadside/content.hpp"
#include "server/battle/catalog/catalog.hpp"

namespace broadside {

struct Content::Impl {
  std::shared_ptr<const Catalog> catalog;
};

}  // namespace broadside
