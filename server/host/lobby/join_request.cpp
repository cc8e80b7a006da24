#include "server/host/lobby/join_request.hpp"

#include "common/text.hpp"
#include "server/wire/client_input.hpp"

namespace broadside {
namespace {

bool may_be(v1::Role role, const Rights& rights) {
  if (role == v1::ROLE_DIRECTOR) return rights.direct;
  return role == v1::ROLE_PLAYER ? rights.play : rights.spectate;
}

// Each of these takes what a token has fixed and what the client asks, either of which may be open.
template <class Value>
bool clash(const Value& fixed, const Value& asked) {
  return fixed != Value{} && asked != Value{} && fixed != asked;
}

template <class Value>
Value settle(const Value& fixed, const Value& asked) {
  return fixed != Value{} ? fixed : asked;
}

}  // namespace

bool may_spectate(const Rights& rights, const MatchPlan& plan) {
  return rights.spectate && plan.allows_spectators &&
         (rights.spectate_under_fog || !plan.battle.fog_of_war);
}

std::optional<v1::Refusal> Application::refusal() const {
  const Rights& rights = credentials.rights;
  if (!may_be(request.role(), rights) || clash(rights.match_id, request.match_id())) {
    return v1::REFUSAL_NOT_ALLOWED;
  }
  if (!is_player()) return std::nullopt;
  if (request.team() > team_count) return v1::REFUSAL_OUT_OF_BOUNDS;
  if (clash(rights.team, request.team()) ||
      clash(lowered(rights.ship_class), lowered(request.ship_class()))) {
    return v1::REFUSAL_NOT_ALLOWED;
  }
  return std::nullopt;
}

MatchId Application::match_id() const {
  return settle(credentials.rights.match_id, request.match_id());
}

std::variant<Guest, v1::Refusal> Application::guest_in(const MatchPlan& plan,
                                                       const Stock& stock) const {
  const Rights& rights = credentials.rights;
  const bool needs_key = !rights.match_key.empty() || (is_player() && rights.match_id == 0);
  if (needs_key && plan.key != rights.match_key) return v1::REFUSAL_NOT_ALLOWED;
  if (request.role() == v1::ROLE_SPECTATOR && !may_spectate(rights, plan)) {
    return v1::REFUSAL_NOT_ALLOWED;
  }

  Guest guest{.client_id = client_id,
              .link = link,
              .identity = credentials.identity,
              .name = credentials.name,
              .player_id = credentials.player_id,
              .role = request.role(),
              .needs_content = welcomed_with.get() != &stock};
  if (request.has_resume()) guest.resume = request.resume();
  if (!is_player()) return guest;

  guest.team = settle(rights.team, request.team());
  const std::string ship = settle(rights.ship_class, request.ship_class());
  if (ship.empty()) return guest;
  const Catalog& catalog = *stock.catalog;
  guest.ship_class = index_named(catalog.ship_classes, ship);
  if (!guest.ship_class || catalog.ship_classes[*guest.ship_class].batteries.empty()) {
    return v1::REFUSAL_UNKNOWN_SHIP_CLASS;
  }
  if (unusable_shell(catalog.ship_classes[*guest.ship_class], plan.battle.rules, catalog) !=
      nullptr) {
    return v1::REFUSAL_UNKNOWN_RULES;
  }
  return guest;
}

}  // namespace broadside
