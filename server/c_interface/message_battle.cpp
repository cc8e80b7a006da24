#include "server/c_interface/message_battle.hpp"

#include <fmt/format.h>
#include <google/protobuf/unknown_field_set.h>

#include "ballistics/constants.hpp"
#include "server/battle/state_hash.hpp"
#include "server/battle/vision/event_cursor.hpp"
#include "server/facade/battle_settings.hpp"
#include "server/host/replication/audience.hpp"
#include "server/host/settings.hpp"
#include "server/journal/format/checks.hpp"
#include "server/journal/format/content_file.hpp"
#include "server/journal/format/malformed.hpp"
#include "server/journal/schema/codec.hpp"
#include "server/wire/client_input.hpp"
#include "server/wire/content.hpp"
#include "server/wire/directives.hpp"
#include "server/wire/events.hpp"
#include "server/wire/orders.hpp"
#include "server/wire/progress.hpp"
#include "server/wire/snapshot.hpp"

namespace broadside {
namespace {

template <class Message>
Message parse_as(std::string_view bytes) {
  Message message;
  if (!message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) {
    throw InputError(
        fmt::format("the bytes are not a {}", std::string(Message::descriptor()->name())));
  }
  return message;
}

void refuse_if(const std::optional<Violation>& violation) {
  if (violation) throw InputError(violation->detail);
}

Team checked_team(Team team) {
  return static_cast<Team>(checked("team", team, no_team, team_count));
}

SimulationSettings read_settings(std::string_view bytes) {
  const auto given = parse_as<v1::BattleSettings>(bytes);
  SimulationSettings settings{.map_name = given.map_name(),
                              .fog_of_war = given.fog_of_war(),
                              .duration_s = given.duration_s()};
  if (!given.rules().empty()) settings.rules = given.rules();
  if (given.tick_hz() != 0) settings.tick_hz = given.tick_hz();
  if (given.time_scale() != 0) settings.time_scale = given.time_scale();
  if (given.seed() != 0) settings.seed = given.seed();
  if (!given.mode().empty()) settings.mode = given.mode();
  for (const v1::Constant& constant : given.constants()) {
    settings.constants[constant.name()] = constant.value();
  }
  return settings;
}

std::string fingerprint_of(BattleSettings settings, const HashedContent& content) {
  std::string fingerprint = fmt::format(
      "{} {} {} {} {} {} {} {} {} {}", BROADSIDE_VERSION, content.hash,
      settings.rules.ruleset->name, settings.map.value_or(UINT32_MAX), settings.tick_hz,
      settings.time_scale, settings.seed, settings.fog_of_war, settings.mode, settings.duration_s);
  for (const RuleConstant& constant : constants_in(settings.rules)) {
    fingerprint += fmt::format(" {}", *constant.value);
  }
  return fingerprint;
}

}  // namespace

HashedContent::HashedContent(const std::shared_ptr<const Catalog>& catalog)
    : set(catalog), hash(hash_catalog(*catalog).whole) {}

MessageBattle::MessageBattle(std::shared_ptr<const HashedContent> content,
                             std::string_view settings)
    : content_(std::move(content)),
      battle_(battle_settings(read_settings(settings), *content_->set.catalog),
              content_->set.catalog),
      fingerprint_(fingerprint_of(battle_.settings(), *content_)) {}

MessageBattle::MessageBattle(const MessageBattle& other)
    : content_(other.content_),
      battle_(other.battle_.settings(), content_->set.catalog, other.battle_.state()),
      fingerprint_(other.fingerprint_),
      events_(other.events_) {}

std::string MessageBattle::describe() const {
  v1::Joined joined;
  *joined.mutable_settings() = to_wire(battle_.settings(), battle_.catalog());
  *joined.mutable_content() = content_->set.content;
  return joined.SerializeAsString();
}

std::string MessageBattle::step(std::string_view direct_bytes) {
  const auto direct = parse_as<v1::Direct>(direct_bytes);
  checked("step_ticks", direct.step_ticks(), 0, HostLimits{}.step_ticks);
  v1::OrderResult result;
  result.set_tick(battle_.state().tick);
  std::vector<Command> commands;
  std::vector<int> directive_indices;  // One for each command.
  for (int i = 0; i < direct.directives_size(); ++i) {
    refuse_if(check_directive(direct.directives(i)));
    DirectorAction action = to_director_action(direct.directives(i), battle_);
    v1::DirectiveResult& outcome = *result.add_results();
    if (auto* const command = std::get_if<Command>(&action)) {
      commands.push_back(std::move(*command));
      directive_indices.push_back(i);
    } else {
      const auto* const refusal = std::get_if<v1::Refusal>(&action);
      outcome.set_refusal(refusal != nullptr ? *refusal : v1::REFUSAL_NOT_ALLOWED);
    }
  }

  events_.clear();
  for (std::uint32_t tick = 0; tick < std::max(direct.step_ticks(), 1U); ++tick) {
    const bool had_ended = battle_.state().progress.ending.has_value();
    const TickReport& report = battle_.step(std::exchange(commands, {}));
    for (std::size_t i = 0; i < report.receipts.size(); ++i) {
      const Receipt& receipt = report.receipts[i];
      const v1::Directive& directive = direct.directives(directive_indices[i]);
      v1::DirectiveResult& outcome = *result.mutable_results(directive_indices[i]);
      outcome.set_id(receipt.id);
      if (receipt.refusal) {
        outcome.set_refusal(to_wire(*receipt.refusal));
      } else if (directive.has_spawn_ship()) {
        const RosterLine line{.player_name = directive.spawn_ship().name(),
                              .joined_tick = result.tick()};
        add_event(joined_event(receipt.id, line, battle_));
      }
    }
    add_events(report);
    if (const auto& ending = battle_.state().progress.ending; ending && !had_ended) {
      add_event(to_wire(*ending, battle_));
      break;
    }
  }
  return result.SerializeAsString();
}

void MessageBattle::add_event(const v1::Event& event, Teams known_to, bool is_redacted) {
  events_.push_back(
      {std::make_shared<const std::string>(event.SerializeAsString()), known_to, is_redacted});
}

void MessageBattle::add_events(const TickReport& report) {
  for (EventCursor cursor(report); !cursor.is_at_end();) {
    const auto [event, is_redacted] = cursor.next();
    add_event(to_wire(event, battle_), event.known_to, is_redacted);
  }
}

// The events are already serialized, so each only needs its tag and its length.
std::string MessageBattle::events(Team team) const {
  google::protobuf::UnknownFieldSet batch;
  for (const EventBytes& event : events_for({checked_team(team)}, events_)) {
    batch.AddLengthDelimited(v1::EventBatch::kEventsFieldNumber, *event);
  }
  std::string bytes;
  batch.SerializeToString(&bytes);
  return bytes;
}

std::string MessageBattle::snapshot(Team team) const {
  v1::Snapshot snapshot;
  write_snapshot(battle_, checked_team(team), snapshot);
  return snapshot.SerializeAsString();
}

std::string MessageBattle::answer(std::string_view query_bytes) const {
  v1::ClientMessage message;
  *message.mutable_query() = parse_as<v1::Query>(query_bytes);
  refuse_if(read_client_message(message.SerializeAsString(), message));
  return content_->set.queries.answer(message.query(), {battle_.settings()}).SerializeAsString();
}

// Saved bytes are a checkpoint, after a checksum that also covers the fingerprint.
std::string MessageBattle::checksum_of(std::string_view state) const {
  return hash_content(fingerprint_ + hash_content(state));
}

std::string MessageBattle::save() const {
  const std::string state = encode_checkpoint(battle_.state());
  return checksum_of(state) + state;
}

void MessageBattle::restore(std::string_view saved) try {
  const std::string_view checkpoint = saved.substr(std::min(saved.size(), content_->hash.size()));
  if (!saved.starts_with(checksum_of(checkpoint))) {
    throw InputError(
        "the bytes are damaged, or were saved with other content or settings, or by another "
        "version");
  }
  BattleState state = decode_checkpoint(checkpoint);
  check_battle_state(state, battle_.settings(), battle_.catalog());
  battle_ = {battle_.settings(), content_->set.catalog, std::move(state)};
  events_.clear();
} catch (const Malformed& error) {
  throw InputError(fmt::format("the saved battle is damaged: {}", error.what()));
}

std::uint64_t MessageBattle::hash() const { return hash_state(battle_.state()); }

}  // namespace broadside
