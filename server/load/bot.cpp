#include "server/load/bot.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "proto/messages.hpp"

namespace broadside {
namespace {

// This is generous, because reconnecting to an overloaded server would add to the load being
// measured.
constexpr double silence_s = 15;

}  // namespace

LoadBot::LoadBot(LoadRun& run, bool may_direct, Client::Handler handler,
                 std::function<bool(double)> wants_ships)
    : run_(run),
      name_(fmt::format("bot-{:02}", run.bots.size() + 1)),
      began_s_(run.network.now_s()),
      handler_(std::move(handler)),
      client_(
          run.network, run.target.server, name_,
          [this](const v1::ServerMessage& message) { receive(message); },
          options(may_direct, std::move(wants_ships))) {
  run.bots.push_back(this);
}

void LoadBot::give(v1::Order order) {
  const std::uint32_t order_id = client_.give(std::move(order));
  if (order_id != 0) orders_given_s_[order_id] = run_.network.now_s();
}

void LoadBot::add_to(LoadReport& report) const {
  if (was_welcomed_) ++report.welcomed;
  if (match_id_ != 0) ++report.joined;
  if (client_.is_away() && !client_.end()) ++report.away;
  if ((client_.end() || client_.is_away()) && report.closed++ == 0) {
    report.close_cause = client_.end().value_or(drop_cause_);
  }
  report.lost_events += client_.counts().lost_events;
  report.resumes += client_.counts().resumes;
}

ClientOptions LoadBot::options(bool may_direct, std::function<bool(double)> wants_ships) {
  ClientOptions options{.on_notice = [this](const ClientNotice& notice) { take(notice); },
                        .give_up_s = run_.target.give_up_s,
                        .silence_s = silence_s,
                        .compact = run_.target.compact,
                        .wants_ships = std::move(wants_ships)};
  if (run_.target.token) {
    options.token = [this, may_direct] { return run_.target.token(name_, may_direct); };
  }
  return options;
}

void LoadBot::receive(const v1::ServerMessage& message) {
  if (!message.has_pong()) last_message_s_ = run_.network.now_s();
  if (message.has_welcome()) {
    was_welcomed_ = true;
  } else if (message.has_joined()) {
    counts_recap_ = message.joined().resumption() == v1::RESUMPTION_UNSPECIFIED;
    if (counts_recap_) counts_ = {};
    is_playing_ = is_playing_ || counts_recap_;
    match_id_ = message.joined().match_id();
    run_.matches.try_emplace(match_id_);
  } else if (message.has_join_refused()) {
    run_.report.refusal = v1::Refusal_Name(message.join_refused().refusal());
  } else if (message.has_order_result()) {
    const auto given_s = orders_given_s_.extract(message.order_result().order_id());
    if (given_s) run_.report.acks.add(run_.network.now_s() - given_s.mapped());
    if (given_s && message.order_result().refusal() != v1::REFUSAL_UNSPECIFIED) {
      ++run_.report.refused_orders;
    }
  } else if (message.has_event_batch() || (message.has_recap() && counts_recap_)) {
    count(message);
  }
  handler_(message);
}

void LoadBot::count(const v1::ServerMessage& message) {
  for (const v1::Event& event :
       message.has_recap() ? message.recap().events() : message.event_batch().events()) {
    if (event.has_shell_fired()) ++counts_.shells_fired;
    if (event.has_plate_hit()) ++counts_.plate_hits;
    if (event.has_match_ended()) is_playing_ = false;
  }
  LoadRun::EventCounts& most = run_.matches[match_id_];
  most.shells_fired = std::max(most.shells_fired, counts_.shells_fired);
  most.plate_hits = std::max(most.plate_hits, counts_.plate_hits);
}

void LoadBot::take(const ClientNotice& notice) {
  if (notice.kind == ClientNotice::Kind::dropped) drop_cause_ = notice.cause;
  if (notice.kind == ClientNotice::Kind::match_gone && std::exchange(is_playing_, false)) {
    ++run_.report.lost_seats;
  }
  run_.report.lost_results += orders_given_s_.erase(notice.order_id);
}

}  // namespace broadside
