#include "server/host/lobby/join_request.hpp"

#include "common/text.hpp"
#include "server/host/match/seat_table.hpp"
#include "server/wire/client_input.hpp"

namespace broadside {
namespace {

bool has_right_to(v1::Role role, const Rights& rights) {
  if (role == v1::ROLE_DIRECTOR) return rights.direct;
  return role == v1::ROLE_PLAYER ? rights.play : rights.spectate;
}

// These two take a value from the token and a value from the request. Either may be unset.
template <class Value>
bool conflicts(const Value& fixed, const Value& asked) {
  return fixed != Value{} && asked != Value{} && fixed != asked;
}

template <class Value>
Value fixed_or_asked(const Value& fixed, const Value& asked) {
  return fixed != Value{} ? fixed : asked;
}

}  // namespace

bool may_spectate(const Rights& rights, const MatchPlan& plan) {
  return rights.spectate && plan.allows_spectators &&
         (rights.spectate_under_fog || !plan.battle.fog_of_war);
}

std::optional<v1::Refusal> JoinRequest::refusal() const {
  const Rights& rights = credentials.rights;
  if (!has_right_to(message.role(), rights) || conflicts(rights.match_id, message.match_id())) {
    return v1::REFUSAL_NOT_ALLOWED;
  }
  if (!is_player()) return std::nullopt;
  if (message.team() > team_count) return v1::REFUSAL_OUT_OF_BOUNDS;
  if (conflicts(rights.team, message.team()) ||
      conflicts(lowered(rights.ship_class), lowered(message.ship_class()))) {
    return v1::REFUSAL_NOT_ALLOWED;
  }
  return std::nullopt;
}

MatchId JoinRequest::match_id() const {
  return fixed_or_asked(credentials.rights.match_id, message.match_id());
}

std::variant<PendingJoin, v1::Refusal> JoinRequest::pending_join_for(
    const MatchPlan& plan, const ContentSet& content_set) const {
  const Rights& rights = credentials.rights;
  const bool needs_key = !rights.match_key.empty() || (is_player() && rights.match_id == 0);
  if (needs_key && plan.key != rights.match_key) return v1::REFUSAL_NOT_ALLOWED;
  if (message.role() == v1::ROLE_SPECTATOR && !may_spectate(rights, plan)) {
    return v1::REFUSAL_NOT_ALLOWED;
  }

  PendingJoin pending_join{.client_id = client_id,
                           .link = link,
                           .identity = credentials.identity,
                           .name = credentials.name,
                           .player_id = credentials.player_id,
                           .extra_json = credentials.extra_json,
                           .role = message.role(),
                           .needs_content = !omits_content && welcome_content.get() != &content_set,
                           .wants_compact = wants_compact};
  if (message.has_resume()) pending_join.resume = message.resume();
  if (!is_player()) return pending_join;

  pending_join.team = fixed_or_asked(rights.team, message.team());
  const std::string ship = fixed_or_asked(rights.ship_class, message.ship_class());
  if (ship.empty()) return pending_join;
  const auto ship_class = playable_class(ship, plan.battle.rules, *content_set.catalog);
  if (const auto* const refusal = std::get_if<v1::Refusal>(&ship_class)) return *refusal;
  pending_join.ship_class = std::get<std::uint32_t>(ship_class);
  return pending_join;
}

}  // namespace broadside
