#include "server/wire/client_input.hpp"

#include <fmt/format.h>

#include "common/text.hpp"
#include "server/wire/directives.hpp"
#include "server/wire/input_checks.hpp"

namespace broadside {
namespace {

using namespace input;

bool parse(std::string_view bytes, v1::ClientMessage& message) {
#if GOOGLE_PROTOBUF_VERSION < 4022000
  // With the default handler, a client's invalid UTF-8 would block this thread on standard error.
  [[maybe_unused]] static auto* const replaced = google::protobuf::SetLogHandler(nullptr);
#endif
  return message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()));
}

CheckResult check(const v1::Hello& hello) {
  if (hello.protocol_version() != protocol_version) {
    return Violation{v1::CLOSE_REASON_WRONG_VERSION,
                     fmt::format("hello asks for protocol version {}; this server speaks {}",
                                 hello.protocol_version(), protocol_version)};
  }
  const std::string& name = hello.player_name();
  if (name.size() > name_bytes_max) {
    return bad_message(
        fmt::format("player_name has {} bytes; the limit is {}", name.size(), name_bytes_max));
  }
  if (!hello.resume_key().empty() && hello.resume_key().size() != resume_key_bytes) {
    return bad_message("resume_key did not come from a welcome; send it back unchanged, or none");
  }
  return plain_text("player_name", name);
}

CheckResult check(const v1::Join& join) {
  if (join.has_resume() && join.match_id() == 0) return bad_message("resume needs a match_id");
  if (join.role() != v1::ROLE_UNSPECIFIED && v1::Role_IsValid(join.role())) return std::nullopt;
  return bad_message(
      fmt::format("join has role {}; give ROLE_PLAYER, ROLE_SPECTATOR or ROLE_DIRECTOR",
                  static_cast<int>(join.role())));
}

CheckResult check(const v1::CreateMatch& match) {
  return first_of({plain_text("name", match.name()),
                   known("kind", match.kind(), v1::MatchKind_IsValid),
                   known("bots", match.bots(), v1::Choice_IsValid),
                   known("fog_of_war", match.fog_of_war(), v1::Choice_IsValid),
                   known("allows_spectators", match.allows_spectators(), v1::Choice_IsValid),
                   finite("duration_s", match.duration_s()), finite("tick_hz", match.tick_hz()),
                   finite("time_scale", match.time_scale())});
}

template <class Inspection>
CheckResult check_engagement(const Inspection& query) {
  return first_of({required("engagement", query.has_engagement()),
                   finite("range_m", query.engagement().range_m()),
                   finite("angle_deg", query.engagement().angle_deg())});
}

template <class Inspection>
CheckResult check_aimed(const Inspection& query) {
  return first_of({check_engagement(query),
                   required("ship_aim_m", query.has_ship_aim_m(), query.ship_aim_m())});
}

CheckResult check(const v1::Query& query) {
  if (query.kind_case() == v1::Query::KIND_NOT_SET) {
    return bad_message("the query is empty, or of a kind that this server does not know");
  }
  if (query.has_shot()) return check_aimed(query.shot());
  if (query.has_plate()) return check_aimed(query.plate());
  if (query.has_paint()) return check_engagement(query.paint());
  if (!query.has_aim()) return std::nullopt;
  const v1::AimQuery& aim = query.aim();
  return first_of({required("from_m", aim.has_from_m(), aim.from_m()),
                   required("target_m", aim.has_target_m(), aim.target_m()),
                   finite("target_velocity_mps", aim.target_velocity_mps())});
}

CheckResult check(const v1::Direct& batch) {
  for (const v1::Directive& directive : batch.directives()) {
    if (CheckResult violation = check_directive(directive)) return violation;
  }
  return std::nullopt;
}

std::variant<Command, v1::Refusal> steer_command(const v1::Steer& steer, const Ship& ship) {
  if (std::abs(steer.throttle()) > 1 || std::abs(steer.rudder()) > 1) {
    return v1::REFUSAL_OUT_OF_BOUNDS;
  }
  return Steer{ship.id, steer.throttle(), steer.rudder()};
}

std::variant<Command, v1::Refusal> aim_command(const v1::Aim& aim, const Ship& ship) {
  if (!is_in_world(from_wire(aim.aim_point_m()))) return v1::REFUSAL_OUT_OF_BOUNDS;
  return AimBattery{ship.id, aim.battery(), from_wire(aim.aim_point_m())};
}

std::variant<Command, v1::Refusal> fire_command(const v1::Fire& fire, const Ship& ship,
                                                const Catalog& catalog) {
  if (!is_in_world(from_wire(fire.aim_point_m()))) return v1::REFUSAL_OUT_OF_BOUNDS;
  const std::vector<Battery>& batteries = catalog.ship_classes[ship.ship_class].batteries;
  if (fire.battery() >= batteries.size()) return v1::REFUSAL_UNKNOWN_BATTERY;
  for (const std::uint32_t type : batteries[fire.battery()].shell_types) {
    if (fire.shell_type().empty() ||
        lowered(fire.shell_type()) == lowered(catalog.shell_types[type].name)) {
      return FireSalvo{ship.id, fire.battery(), type, from_wire(fire.aim_point_m())};
    }
  }
  return v1::REFUSAL_UNKNOWN_SHELL_TYPE;
}

}  // namespace

std::optional<Violation> read_client_message(std::string_view bytes, v1::ClientMessage& message) {
  if (!parse(bytes, message)) {
    return bad_message("the frame is not a ClientMessage, or has text that is not UTF-8");
  }
  switch (message.kind_case()) {
    case v1::ClientMessage::kHello:
      return check(message.hello());
    case v1::ClientMessage::kJoin:
      return check(message.join());
    case v1::ClientMessage::kOrder:
      if (message.order().order_id() == 0) return bad_message("order_id is 0; ids count from 1");
      return check_order(message.order());
    case v1::ClientMessage::kPing:
      return finite("client_time_s", message.ping().client_time_s());
    case v1::ClientMessage::kCreateMatch:
      return check(message.create_match());
    case v1::ClientMessage::kQuery:
      return check(message.query());
    case v1::ClientMessage::kListMatches:
    case v1::ClientMessage::kLeave:
    case v1::ClientMessage::kNote:
      return std::nullopt;
    case v1::ClientMessage::KIND_NOT_SET:
      break;
  }
  return bad_message("the message is empty, or of a kind that this server does not know");
}

std::optional<Violation> check_order(const v1::Order& order) {
  switch (order.kind_case()) {
    case v1::Order::kSteer:
      return first_of(
          {finite("throttle", order.steer().throttle()), finite("rudder", order.steer().rudder())});
    case v1::Order::kAim:
      return required("aim_point_m", order.aim().has_aim_point_m(), order.aim().aim_point_m());
    case v1::Order::kFire:
      return required("aim_point_m", order.fire().has_aim_point_m(), order.fire().aim_point_m());
    case v1::Order::kRepair:
      return std::nullopt;
    case v1::Order::kDirect:
      return check(order.direct());
    case v1::Order::KIND_NOT_SET:
      break;
  }
  return bad_message("the order is empty, or of a kind that this server does not know");
}

std::variant<Command, v1::Refusal> to_command(const v1::Order& order, const Ship& ship,
                                              const Catalog& catalog) {
  if (order.has_steer()) return steer_command(order.steer(), ship);
  if (order.has_aim()) return aim_command(order.aim(), ship);
  if (order.has_fire()) return fire_command(order.fire(), ship, catalog);
  if (order.has_repair()) return Repair{ship.id};
  return v1::REFUSAL_NOT_ALLOWED;
}

v1::Refusal to_wire(Refusal refusal) {
  switch (refusal) {
    case Refusal::unknown_ship:
      return v1::REFUSAL_NO_SHIP;
    case Refusal::unknown_ship_class:
      return v1::REFUSAL_UNKNOWN_SHIP_CLASS;
    case Refusal::not_on_target:
      return v1::REFUSAL_NOT_ON_TARGET;
    case Refusal::too_many_ships:
      return v1::REFUSAL_TOO_MANY_SHIPS;
    case Refusal::wrong_turret_count:
      return v1::REFUSAL_WRONG_TURRET_COUNT;
    case Refusal::on_land:
      return v1::REFUSAL_ON_LAND;
    case Refusal::unknown_battery:
      return v1::REFUSAL_UNKNOWN_BATTERY;
    case Refusal::unknown_shell_type:
      return v1::REFUSAL_UNKNOWN_SHELL_TYPE;
    case Refusal::sunk:
      return v1::REFUSAL_SUNK;
    case Refusal::reloading:
      return v1::REFUSAL_RELOADING;
    case Refusal::out_of_range:
      return v1::REFUSAL_OUT_OF_RANGE;
    case Refusal::too_many_shells:
      return v1::REFUSAL_TOO_MANY_SHELLS;
    case Refusal::out_of_action:
      return v1::REFUSAL_OUT_OF_ACTION;
    case Refusal::elevation_limit:
      return v1::REFUSAL_ELEVATION_LIMIT;
    case Refusal::blind_sector:
      return v1::REFUSAL_BLIND_SECTOR;
    case Refusal::too_close:
      return v1::REFUSAL_TOO_CLOSE;
    case Refusal::nothing_to_repair:
      return v1::REFUSAL_NOTHING_TO_REPAIR;
    case Refusal::repair_not_ready:
      return v1::REFUSAL_REPAIR_NOT_READY;
  }
  return v1::REFUSAL_NO_SHIP;
}

}  // namespace broadside
