#include "server/wire/client_input.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "armor_meshes/import/text.hpp"
#include "server/wire/vectors.hpp"

namespace broadside {
namespace {

Violation bad_message(std::string detail) {
  return {v1::CLOSE_REASON_BAD_MESSAGE, std::move(detail)};
}

bool parse(std::string_view bytes, v1::ClientMessage& message) {
#if GOOGLE_PROTOBUF_VERSION < 4022000
  // Or a client's bad UTF-8 would make this thread write to standard error, and wait for it.
  [[maybe_unused]] static auto* const replaced = google::protobuf::SetLogHandler(nullptr);
#endif
  return message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()));
}

std::optional<Violation> check(const v1::Hello& hello) {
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
  if (printable(name) != name) return bad_message("player_name has a control character");
  return std::nullopt;
}

std::optional<Violation> check(const v1::Join& join) {
  if (join.role() == v1::ROLE_PLAYER || join.role() == v1::ROLE_SPECTATOR) return std::nullopt;
  return bad_message(fmt::format("join has role {}; give ROLE_PLAYER or ROLE_SPECTATOR",
                                 static_cast<int>(join.role())));
}

std::optional<Violation> check(const v1::Steer& steer) {
  if (std::isfinite(steer.throttle()) && std::isfinite(steer.rudder())) return std::nullopt;
  return bad_message("throttle and rudder must be finite, not NaN or infinite");
}

std::optional<Violation> check(const v1::Fire& fire) {
  if (!fire.has_aim_point_m()) return bad_message("fire has no aim_point_m");
  if (is_finite(from_wire(fire.aim_point_m()))) return std::nullopt;
  return bad_message("aim_point_m must be finite, not NaN or infinite");
}

std::optional<Violation> check(const v1::Order& order) {
  if (order.order_id() == 0) return bad_message("order_id is 0; ids count from 1");
  switch (order.kind_case()) {
    case v1::Order::kSteer:
      return check(order.steer());
    case v1::Order::kFire:
      return check(order.fire());
    case v1::Order::kRepair:
      return std::nullopt;
    case v1::Order::KIND_NOT_SET:
      break;
  }
  return bad_message("the order is empty, or of a kind that this server does not know");
}

std::optional<Violation> check(const v1::Ping& ping) {
  if (std::isfinite(ping.client_time_s())) return std::nullopt;
  return bad_message("client_time_s must be finite, not NaN or infinite");
}

std::variant<Command, v1::Refusal> steer_command(const v1::Steer& steer, const Ship& ship) {
  if (std::abs(steer.throttle()) > 1 || std::abs(steer.rudder()) > 1) {
    return v1::REFUSAL_OUT_OF_BOUNDS;
  }
  return Steer{ship.id, steer.throttle(), steer.rudder()};
}

std::variant<Command, v1::Refusal> fire_command(const v1::Fire& fire, const Ship& ship,
                                                const Catalog& catalog) {
  const Vec3 aim_m = from_wire(fire.aim_point_m());
  if (std::max({std::abs(aim_m.x), std::abs(aim_m.y), std::abs(aim_m.z)}) > position_max_m) {
    return v1::REFUSAL_OUT_OF_BOUNDS;
  }
  const std::vector<Battery>& batteries = catalog.ship_classes[ship.ship_class].batteries;
  if (fire.battery() >= batteries.size()) return v1::REFUSAL_UNKNOWN_BATTERY;
  for (const std::uint32_t type : batteries[fire.battery()].shell_types) {
    if (fire.shell_type().empty() || fire.shell_type() == catalog.shell_types[type].name) {
      return FireSalvo{ship.id, fire.battery(), type, aim_m};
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
      return check(message.order());
    case v1::ClientMessage::kPing:
      return check(message.ping());
    case v1::ClientMessage::KIND_NOT_SET:
      break;
  }
  return bad_message("the message is empty, or of a kind that this server does not know");
}

std::variant<Command, v1::Refusal> to_command(const v1::Order& order, const Ship& ship,
                                              const Catalog& catalog) {
  if (order.has_repair()) return Repair{ship.id};
  return order.has_steer() ? steer_command(order.steer(), ship)
                           : fire_command(order.fire(), ship, catalog);
}

v1::Refusal to_wire(Refusal refusal) {
  switch (refusal) {
    case Refusal::unknown_ship:
    case Refusal::unknown_ship_class:
      return v1::REFUSAL_NO_SHIP;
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
    case Refusal::repair_not_ready:
      return v1::REFUSAL_REPAIR_NOT_READY;
  }
  return v1::REFUSAL_NO_SHIP;
}

}  // namespace broadside
