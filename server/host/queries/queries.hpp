#pragma once

#include <cstddef>
#include <memory>

#include "server/base/environment.hpp"
#include "server/base/rights.hpp"
#include "server/base/transport.hpp"
#include "server/battle/catalog/catalog.hpp"
#include "server/battle/settings.hpp"

namespace broadside {
namespace v1 {
class Query;
}

// All that an answer may depend on besides the content.
struct QueryContext {
  BattleSettings settings;  // Of its match, or else the server's.
  Rights rights;
  Journal* journal = nullptr;
  bool content_changed = false;  // Whether its welcome had other content than that which answers.
};

// Answers clients' queries on threads that run no ticks. Any thread may ask, and it may be
// destroyed while queries wait.
class Queries {
 public:
  // Of all clients together. With the bound on one query's work, it bounds the wait for an answer.
  static constexpr std::size_t waiting_max = 256;

  Queries(std::shared_ptr<const Catalog> catalog, Executor& workers);

  // Sends the link an answer later, or returns false if too many queries wait. The query's numbers
  // must be finite.
  bool ask(const v1::Query& query, QueryContext context, std::shared_ptr<Link> link);

 private:
  struct Impl;
  std::shared_ptr<Impl> impl_;
  Executor& workers_;
};

}  // namespace broadside
