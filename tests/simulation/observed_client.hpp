#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "ballistics/random.hpp"
#include "broadside/client.hpp"

namespace broadside::test {

// One client, and everything that it received.
struct ObservedClient {
  ObservedClient(Network& network, v1::Role as, bool compact)
      : role(as),
        is_compact(compact),
        client(network, {}, "Ada",
               [this](const v1::ServerMessage& message) { on_message(message); },
               {.on_notice =
                    [this](const ClientNotice& notice) {
                      if (notice.kind == ClientNotice::Kind::match_gone) is_disconnected = true;
                    },
                .compact = compact}) {}

  void on_message(const v1::ServerMessage& message) {
    if (message.has_joined()) {
      joined = message.joined();
      if (joined.resumption() == v1::RESUMPTION_CONTINUED) return;
      fresh_starts += first_number != 0 ? 1 : 0;
      first_number = 0;
      events.clear();
    }
    if (message.has_recap()) recap_leads_to = message.recap().next_event_number();
    if (message.has_snapshot() && first_number == 0) first_number = recap_leads_to;
    if (message.has_snapshot())
      snapshots[{joined.epoch(), message.snapshot().tick()}] = message.snapshot();
    std::ranges::copy(message.event_batch().events(), std::back_inserter(events));
    if (message.has_order_result() && message.order_result().refusal() == v1::REFUSAL_UNSPECIFIED) {
      carried_out.insert(marks[message.order_result().order_id()]);
    }
  }

  // The mark is a unique number that identifies this order among the battle's commands.
  void give_order(double mark, std::uint32_t step_ticks, Random& random) {
    v1::Order order;
    if (role == v1::ROLE_DIRECTOR) {
      v1::HealShip& heal = *order.mutable_direct()->add_directives()->mutable_heal_ship();
      heal.set_ship_id(1);
      heal.set_amount(mark);
      order.mutable_direct()->set_step_ticks(step_ticks);
      if (step_ticks > 0) add_a_shot(*order.mutable_direct(), random);
    } else {
      v1::Vec3& aim_m = *order.mutable_fire()->mutable_aim_point_m();
      aim_m.set_x(joined.team() == 1 ? 1000 : -1000);
      aim_m.set_y(mark);
      aim_m.set_z(15 * client.match_time_s().value_or(0) + random.uniform(-200, 200));
    }
    marks[client.give(order)] = mark;
  }

  // A stepped match has no players to make events.
  static void add_a_shot(v1::Direct& batch, Random& random) {
    for (int shell = 0; shell < 3; ++shell) {
      auto& shot = *batch.add_directives()->mutable_fire_shell();
      shot.set_shell_type("heavy_ap");
      shot.mutable_from_m()->set_y(random.uniform(1, 100));
      shot.mutable_velocity_mps()->set_x(300);
    }
  }

  const v1::Role role;
  const bool is_compact;
  v1::Joined joined;
  std::uint64_t recap_leads_to = 0;
  std::uint64_t first_number = 0;
  std::vector<v1::Event> events;  // Counted since the client last got a fresh state.
  std::map<std::pair<std::uint64_t, std::uint32_t>, v1::Snapshot> snapshots;  // By epoch and tick.
  int fresh_starts = 0;
  bool is_disconnected = false;
  std::map<std::uint32_t, double> marks;  // By order id.
  std::set<double> carried_out;
  Client client;
};

}  // namespace broadside::test
