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

// Answers `aim`, `armor` and `land` from the catalog alone, so no answer can leak match state. It
// is immutable and thread-safe.
class CatalogQueries {
 public:
  explicit CatalogQueries(std::shared_ptr<const Catalog> catalog);

  // The query's numbers must be finite.
  v1::Answer answer(const v1::Query& query, const BattleSettings& settings) const;

 private:
  // The page boundaries of a group of meshes. They are computed once, so a query's cost depends
  // only on the size of its page.
  struct Pages {
    std::vector<std::size_t> mesh_starts{0};  // The first triangle of each mesh, then the total.
    // The first plate of each page that has any, then the total.
    std::vector<std::size_t> plate_starts{0};
    std::size_t triangles_each = 0;
  };

  static Pages pages_of(const ShipClass& ship);
  static Pages pages_of(const Map& map);

  void answer_armor(const v1::ArmorQuery& query, v1::Answer& out) const;
  void answer_land(const v1::LandQuery& query, v1::Answer& out) const;

  std::shared_ptr<const Catalog> catalog_;
  std::vector<Pages> armor_pages_;  // Indexed by ship class.
  std::vector<Pages> land_pages_;   // Indexed by map.
};

}  // namespace broadside
