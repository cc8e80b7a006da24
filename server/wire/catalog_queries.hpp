#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "server/battle/catalog/catalog.hpp"
#include "server/battle/settings.hpp"

namespace broadside {
namespace v1 {
class Answer;
class ArmorQuery;
class LandQuery;
class Query;
}  // namespace v1

// Answers `aim`, `armor` and `land` from the catalog alone, so that none can give away anything of
// a match. It never changes, and any number of threads may use it.
class CatalogQueries {
 public:
  explicit CatalogQueries(std::shared_ptr<const Catalog> catalog);

  // The query's numbers must be finite.
  v1::Answer answer(const v1::Query& query, const BattleSettings& settings) const;

 private:
  // Where the pages of some meshes lie, worked out once so that a page costs only its own size.
  struct Pages {
    std::vector<std::size_t> mesh_starts{0};   // Each mesh's first triangle, and then their number.
    std::vector<std::size_t> plate_starts{0};  // The same for plates, by page, while they last.
    std::size_t triangles_each = 0;
  };

  static Pages pages_of(const ShipClass& ship);
  static Pages pages_of(const Map& map);

  void answer_armor(const v1::ArmorQuery& query, v1::Answer& out) const;
  void answer_land(const v1::LandQuery& query, v1::Answer& out) const;

  std::shared_ptr<const Catalog> catalog_;
  std::vector<Pages> armor_pages_;  // One for each ship class.
  std::vector<Pages> land_pages_;   // One for each map.
};

}  // namespace broadside
