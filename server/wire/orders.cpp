#include "server/wire/orders.hpp"

#include <cmath>

#include "common/text.hpp"
#include "server/wire/directives.hpp"
#include "server/wire/enums.hpp"
#include "server/wire/input_checks.hpp"

namespace broadside {
namespace {

using namespace input;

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

std::variant<Command, v1::Refusal> consumable_command(const v1::UseConsumable& use,
                                                      const Ship& ship, const Catalog& catalog) {
  const std::vector<Consumable>& consumables = catalog.ship_classes[ship.ship_class].consumables;
  const auto index = index_named(consumables, use.name());
  if (!index) return v1::REFUSAL_UNKNOWN_CONSUMABLE;
  return UseConsumable{ship.id, consumables[*index].name};
}

struct OrderWriter {
  std::span<const std::string> shell_names;
  v1::Order& order;

  ShipId operator()(const Steer& steer) const {
    order.mutable_steer()->set_throttle(steer.throttle);
    order.mutable_steer()->set_rudder(steer.rudder);
    return steer.ship_id;
  }

  ShipId operator()(const AimBattery& aim) const {
    order.mutable_aim()->set_battery(aim.battery);
    write(aim.aim_point_m, order.mutable_aim()->mutable_aim_point_m());
    return aim.ship_id;
  }

  ShipId operator()(const FireSalvo& fire) const {
    if (fire.shell_type >= shell_names.size()) return no_ship;
    order.mutable_fire()->set_battery(fire.battery);
    order.mutable_fire()->set_shell_type(shell_names[fire.shell_type]);
    write(fire.aim_point_m, order.mutable_fire()->mutable_aim_point_m());
    return fire.ship_id;
  }

  ShipId operator()(const Repair& repair) const {
    order.mutable_repair();
    return repair.ship_id;
  }

  ShipId operator()(const UseConsumable& use) const {
    order.mutable_use_consumable()->set_name(use.name);
    return use.ship_id;
  }

  ShipId operator()(const SetSecondaries& secondaries) const {
    order.mutable_set_secondaries()->set_target_id(secondaries.target_id);
    order.mutable_set_secondaries()->set_hold_fire(secondaries.hold_fire);
    return secondaries.ship_id;
  }

  // Only the host and directors give these commands.
  ShipId operator()(const SpawnShip&) const { return no_ship; }
  ShipId operator()(const HoldStart&) const { return no_ship; }
  ShipId operator()(const StartBattle&) const { return no_ship; }
  ShipId operator()(const LaunchShell&) const { return no_ship; }
  ShipId operator()(const LaunchTorpedo&) const { return no_ship; }
  ShipId operator()(const LaySmoke&) const { return no_ship; }
  ShipId operator()(const AddEffect&) const { return no_ship; }
  ShipId operator()(const RemoveEffect&) const { return no_ship; }
  ShipId operator()(const PoseShip&) const { return no_ship; }
  ShipId operator()(const RemoveShip&) const { return no_ship; }
  ShipId operator()(const DamageShip&) const { return no_ship; }
  ShipId operator()(const HealShip&) const { return no_ship; }
  ShipId operator()(const TuneShip&) const { return no_ship; }
};

}  // namespace

std::optional<Violation> check_order(const v1::Order& order) {
  switch (order.kind_case()) {
    case v1::Order::kSteer:
      return first_of(
          {finite("throttle", order.steer().throttle()), finite("rudder", order.steer().rudder())});
    case v1::Order::kAim:
      return required("aim_point_m", order.aim().has_aim_point_m(), order.aim().aim_point_m());
    case v1::Order::kFire:
      return required("aim_point_m", order.fire().has_aim_point_m(), order.fire().aim_point_m());
    case v1::Order::kUseConsumable:
    case v1::Order::kSetSecondaries:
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
  switch (order.kind_case()) {
    case v1::Order::kSteer:
      return steer_command(order.steer(), ship);
    case v1::Order::kAim:
      return aim_command(order.aim(), ship);
    case v1::Order::kFire:
      return fire_command(order.fire(), ship, catalog);
    case v1::Order::kRepair:
      return Repair{ship.id};
    case v1::Order::kUseConsumable:
      return consumable_command(order.use_consumable(), ship, catalog);
    case v1::Order::kSetSecondaries:
      return SetSecondaries{ship.id, order.set_secondaries().target_id(),
                            order.set_secondaries().hold_fire()};
    case v1::Order::kDirect:
    case v1::Order::KIND_NOT_SET:
      break;
  }
  return v1::REFUSAL_NOT_ALLOWED;
}

ShipOrder to_order(const Command& command, std::span<const std::string> shell_names) {
  ShipOrder result;
  result.ship_id = std::visit(OrderWriter{shell_names, result.order}, command);
  return result;
}

template <>
constexpr std::string_view wire_name<Refusal::unknown_ship> = "no_ship";
template <>
constexpr std::string_view wire_name<Refusal::battle_ending> = "match_ending";

v1::Refusal to_wire(Refusal refusal) { return wire_enum<v1::Refusal>(refusal); }

}  // namespace broadside
