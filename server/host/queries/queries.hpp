#pragma once

#include <memory>

#include "server/base/environment.hpp"
#include "server/base/match_state.hpp"
#include "server/base/rights.hpp"
#include "server/wire/catalog_queries.hpp"

namespace broadside {

// Everything besides the content that an answer may depend on.
struct QueryContext {
  BattleSettings settings;  // Those of the client's match, or else the server's defaults.
  Rights rights;
  Identity client = no_identity;
  Journal* journal = nullptr;
  bool content_changed = false;  // Whether the content differs from that of the client's welcome.
};

// Whether a query simulates shots or reads the disk. The others take under a millisecond.
bool is_slow(const v1::Query& query);

// Answers the queries about one catalog, and those about recordings. It is thread-safe.
class Queries {
 public:
  explicit Queries(const std::shared_ptr<const Catalog>& catalog)
      : catalog_(catalog), catalog_queries_(catalog) {}

  // The query's numbers must be finite.
  v1::Answer answer(const v1::Query& query, const QueryContext& context) const;

 private:
  v1::Answer work_out(const v1::Query& query, const QueryContext& context) const;

  const std::shared_ptr<const Catalog> catalog_;
  const CatalogQueries catalog_queries_;
};

}  // namespace broadside
