#include "server/bots/load_driver.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include <fmt/format.h>

#include "server/bots/captain.hpp"

namespace broadside {
namespace {

constexpr double rejoin_after_refusal_s = 1;

}  // namespace

class LoadDriver::Bot {
 public:
  Bot(LoadDriver& driver, const Address& server, const std::string& name)
      : driver_(driver),
        client_(driver.network_, server, name,
                [this](const v1::ServerMessage& message) { receive(message); }) {
    client_.play();
  }

  const Client& client() const { return client_; }
  bool was_welcomed() const { return content_.has_value(); }
  bool has_played() const { return match_id_ != 0; }

  void rejoin_if_due() {
    if (!rejoin_at_s_ || now_s() < *rejoin_at_s_) return;
    rejoin_at_s_.reset();
    client_.play();
  }

 private:
  double now_s() const { return driver_.network_.now_s(); }

  void receive(const v1::ServerMessage& message) {
    if (message.has_welcome() && !content_) {
      content_ = message.welcome().content();
    } else if (message.has_joined() && content_) {
      match_id_ = message.joined().match_id();
      driver_.matches_.try_emplace(match_id_);
      tally_ = {};
      captain_.emplace(*content_, message.joined());
      if (driver_.spectator_ && this == driver_.bots_.front().get()) {
        driver_.spectator_->spectate(match_id_);
      }
    } else if (message.has_join_refused()) {
      rejoin_at_s_ = now_s() + rejoin_after_refusal_s;
    } else if (message.has_order_result()) {
      settle(message.order_result());
    } else if (message.has_recap()) {
      hear(message.recap().events());
    } else if (message.has_event_batch()) {
      hear(message.event_batch().events());
    } else if (message.has_snapshot() && captain_) {
      for (v1::Order& order : captain_->command(message.snapshot())) {
        orders_sent_s_[client_.give(std::move(order))] = now_s();
      }
    }
  }

  void hear(const google::protobuf::RepeatedPtrField<v1::Event>& events) {
    if (!captain_) return;
    bool ended = false;
    for (const v1::Event& event : events) {
      captain_->hear(event);
      if (event.has_shell_fired()) ++tally_.shells_fired;
      if (event.has_plate_hit()) ++tally_.plate_hits;
      if (event.has_match_ended()) ended = true;
    }
    Tally& most = driver_.matches_[match_id_];
    most.shells_fired = std::max(most.shells_fired, tally_.shells_fired);
    most.plate_hits = std::max(most.plate_hits, tally_.plate_hits);
    if (ended) {
      captain_.reset();
      client_.play();
    }
  }

  void settle(const v1::OrderResult& result) {
    const auto sent_s = orders_sent_s_.extract(result.order_id());
    if (sent_s) driver_.acks_.add(now_s() - sent_s.mapped());
    if (result.refusal() != v1::REFUSAL_UNSPECIFIED) ++driver_.refused_orders_;
  }

  LoadDriver& driver_;
  std::optional<v1::Content> content_;
  std::optional<Captain> captain_;
  std::uint32_t match_id_ = 0;
  Tally tally_;
  std::map<std::uint32_t, double> orders_sent_s_;  // By id, until answered.
  std::optional<double> rejoin_at_s_;
  Client client_;
};

LoadDriver::LoadDriver(Network& network, const Address& server, std::uint32_t clients,
                       Client::Handler watcher)
    : network_(network), began_s_(network.now_s()) {
  if (watcher) spectator_.emplace(network, server, "watcher", std::move(watcher));
  for (std::uint32_t number = 1; number <= clients; ++number) {
    bots_.push_back(std::make_unique<Bot>(*this, server, fmt::format("bot-{:02}", number)));
  }
}

LoadDriver::~LoadDriver() = default;

bool LoadDriver::tend() {
  for (const auto& bot : bots_) bot->rejoin_if_due();
  return std::ranges::any_of(bots_, [](const auto& bot) { return !bot->client().end(); });
}

LoadReport LoadDriver::report() const {
  LoadReport report{.clients = static_cast<std::uint32_t>(bots_.size()),
                    .matches = matches_.size(),
                    .refused_orders = refused_orders_,
                    .acks = acks_};
  for (const auto& [match_id, tally] : matches_) {
    report.shells_fired += tally.shells_fired;
    report.plate_hits += tally.plate_hits;
  }
  std::uint64_t bytes = 0;
  for (const auto& bot : bots_) {
    const Client& client = bot->client();
    if (bot->was_welcomed()) ++report.welcomed;
    if (bot->has_played()) ++report.joined;
    if (client.end() && report.closed++ == 0) report.close_cause = *client.end();
    report.lost_events += client.counts().lost_events;
    bytes += client.counts().bytes;
  }
  const double client_s = report.clients * (network_.now_s() - began_s_);
  if (client_s > 0) report.bytes_per_client_s = static_cast<double>(bytes) / client_s;
  return report;
}

}  // namespace broadside
