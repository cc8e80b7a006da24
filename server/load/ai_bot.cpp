#include "server/load/ai_bot.hpp"

#include <optional>
#include <utility>

#include "server/bots/bot_controller.hpp"

namespace broadside {
namespace {

constexpr double rejoin_after_refusal_s = 1;

class AiBot final : public BotGroup {
 public:
  AiBot(LoadRun& run, Client* spectator)
      : network_(run.network),
        spectator_(spectator),
        bot_(run, false, [this](const v1::ServerMessage& message) { receive(message); }) {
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
    } else if (message.has_snapshot() && controller_) {
      for (v1::Order& order : controller_->command(message.snapshot())) bot_.give(std::move(order));
    }
  }

  void on_joined(const v1::Joined& joined) {
    if (joined.resumption() == v1::RESUMPTION_CONTINUED) return;
    controller_.reset();
    match_content_ = joined.has_content() ? std::make_shared<const v1::Content>(joined.content())
                                          : server_content_;
    controller_.emplace(*match_content_, joined);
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
  Client* spectator_;
  std::shared_ptr<const v1::Content> server_content_;
  std::shared_ptr<const v1::Content> match_content_;  // A new welcome does not replace it.
  std::optional<BotController> controller_;
  std::unique_ptr<Timer> rejoin_;
  LoadBot bot_;
};

}  // namespace

std::unique_ptr<BotGroup> launch_ai_bot(LoadRun& run, Client* spectator) {
  return std::make_unique<AiBot>(run, spectator);
}

}  // namespace broadside
