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

// Everything besides the content that an answer may depend on.
struct QueryContext {
  BattleSettings settings;  // Those of the client's match, or else the server's defaults.
  Rights rights;
  Journal* journal = nullptr;
  bool content_changed = false;  // Whether the content differs from that of the client's welcome.
};

// Answers clients' queries on worker threads. It is thread-safe, and may be destroyed while queries
// are pending.
class Queries {
 public:
  // The limit is for all clients together. Each query's work is limited too, so the wait for an
  // answer is bounded.
  static constexpr std::size_t waiting_max = 256;

  Queries(std::shared_ptr<const Catalog> catalog, Executor& workers);

  // Queues the query, whose answer is later sent to `link`. Returns false if the queue is full. The
  // query's numbers must be finite.
  bool ask(const v1::Query& query, QueryContext context, std::shared_ptr<Link> link);

 private:
  struct Impl;
  std::shared_ptr<Impl> impl_;
  Executor& workers_;
};

}  // namespace broadside
