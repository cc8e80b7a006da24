#include "server/load/ai_bot.hpp"

#include <optional>
#include <utility>

#include "server/bots/bot_controller.hpp"
#include "server/load/mouse.hpp"

namespace broadside {
namespace {

constexpr double rejoin_after_refusal_s = 1;
constexpr double look_without_ship_s = 0.5;

class AiBot final : public BotGroup {
 public:
  AiBot(LoadRun& run, Client* spectator)
      : network_(run.network),
        charts_(run.charts),
        spectator_(spectator),
        bot_(
            run, false, [this](const v1::ServerMessage& message) { receive(message); },
            [this](double time_s) { return wants_snapshot(time_s); }) {
    if (run.aim_pacer) run.aim_pacer->add([this](double now_s) { aim(now_s); });
    bot_.client().play();
  }

  bool update() override { return !bot_.client().end(); }

 private:
  void receive(const v1::ServerMessage& message) {
    if (message.has_welcome()) {
      server_content_ = std::make_shared<const v1::Content>(message.welcome().content());
    } else if (message.has_joined() && server_content_) {
      on_joined(message.joined());
    } else if (message.has_join_refused()) {
      controller_.reset();
      rejoin_ = network_.call_at(network_.now_s() + rejoin_after_refusal_s,
                                 [this] { bot_.client().play(); });
    } else if (message.has_recap()) {
      on_events(message.recap().events());
    } else if (message.has_event_batch()) {
      on_events(message.event_batch().events());
    } else if (message.has_snapshot()) {
      on_snapshot(message.snapshot());
    }
  }

  std::shared_ptr<const bots::Chart> chart_for(const v1::MatchSettings& settings) {
    std::shared_ptr<const bots::Chart>& chart = charts_[settings.sea_map().SerializeAsString()];
    if (!chart) chart = bots::chart_of(settings);
    return chart;
  }

  bool wants_snapshot(double time_s) const {
    return controller_ && controller_->is_due(time_s) && time_s >= next_look_s_;
  }

  void on_snapshot(const v1::Snapshot& snapshot) {
    if (!controller_ || !wants_snapshot(snapshot.time_s())) return;
    for (v1::Order& order : controller_->command(snapshot)) {
      mouse_.follow(order);
      bot_.give(std::move(order));
    }
    if (controller_->is_due(snapshot.time_s())) {
      next_look_s_ = snapshot.time_s() + look_without_ship_s;
      mouse_ = {};
    } else {
      const bots::ObservedShip* const target = controller_->current_target();
      mouse_.track(target != nullptr ? std::optional(target->velocity_mps) : std::nullopt);
    }
  }

  void aim(double now_s) {
    if (!controller_ || bot_.client().is_away()) return;
    if (std::optional<v1::Order> order = mouse_.move(now_s, network_.random_share())) {
      bot_.give(std::move(*order));
    }
  }

  void on_joined(const v1::Joined& joined) {
    if (joined.resumption() == v1::RESUMPTION_CONTINUED) return;
    controller_.reset();
    match_content_ = joined.has_content() ? std::make_shared<const v1::Content>(joined.content())
                                          : server_content_;
    v1::Joined kept = joined;
    drop_islands(*kept.mutable_settings());
    controller_.emplace(*match_content_, std::move(kept), chart_for(joined.settings()));
    next_look_s_ = 0;
    mouse_ = {};
    if (spectator_ != nullptr && joined.resumption() == v1::RESUMPTION_UNSPECIFIED) {
      spectator_->spectate(joined.match_id());
    }
  }

  void on_events(const google::protobuf::RepeatedPtrField<v1::Event>& events) {
    if (!controller_) return;
    for (const v1::Event& event : events) controller_->on_event(event);
    if (!bot_.is_playing()) {
      controller_.reset();
      bot_.client().play();
    }
  }

  Network& network_;
  LoadRun::Charts& charts_;
  Client* spectator_;
  std::shared_ptr<const v1::Content> server_content_;
  std::shared_ptr<const v1::Content> match_content_;  // A new welcome does not replace it.
  std::optional<BotController> controller_;
  double next_look_s_ = 0;
  Mouse mouse_;
  std::unique_ptr<Timer> rejoin_;
  LoadBot bot_;
};

}  // namespace

std::unique_ptr<BotGroup> launch_ai_bot(LoadRun& run, Client* spectator) {
  return std::make_unique<AiBot>(run, spectator);
}

}  // namespace broadside
