#include "server/host/config_snapshot.hpp"

#include "server/battle/commands/command_bounds.hpp"
#include "server/wire/client_input.hpp"

namespace broadside {
namespace {

v1::Welcome make_welcome(const HostSettings& settings, const ContentSet& content) {
  v1::Welcome welcome;
  welcome.set_protocol_version(protocol_version);
  welcome.set_server_version(BROADSIDE_VERSION);
  welcome.set_tick_hz(settings.match.battle.tick_hz);
  welcome.set_flush_hz(settings.match.flush_hz);
  v1::Limits& limits = *welcome.mutable_limits();
  limits.set_frame_bytes_max(settings.limits.frame_bytes);
  limits.set_name_bytes_max(name_bytes_max);
  limits.set_orders_per_tick_max(settings.limits.orders_per_tick);
  limits.set_outbox_bytes_max(settings.limits.outbox_bytes);
  limits.set_seats_per_match_max(settings.limits.seats_per_match);
  limits.set_director_frame_bytes_max(settings.limits.director_frame_bytes);
  limits.set_queries_per_s_max(settings.limits.queries_per_s);
  limits.set_note_bytes_max(settings.limits.note_bytes);
  limits.set_messages_per_s_max(settings.limits.messages_per_s);
  limits.set_idle_s_max(settings.limits.idle_s);
  limits.set_resume_s_max(settings.limits.resume_s);
  limits.set_position_max_m(position_max_m);
  welcome.set_content_hash(content.bytes->hash);
  return welcome;
}

}  // namespace

ConfigSnapshot::ConfigSnapshot(HostSettings given, std::shared_ptr<ContentSet> content)
    : settings(std::move(given)),
      content_set(std::move(content)),
      welcome(make_welcome(settings, *content_set)) {}

}  // namespace broadside
