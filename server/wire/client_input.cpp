#include "server/wire/client_input.hpp"

#include <fmt/format.h>

#include "server/wire/input_checks.hpp"
#include "server/wire/orders.hpp"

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
                   finite("time_scale", match.time_scale()), finite("wait_s", match.wait_s()),
                   finite("countdown_s", match.countdown_s())});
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

CheckResult check(const v1::AimQuery& aim) {
  return first_of({required("from_m", aim.has_from_m(), aim.from_m()),
                   required("target_m", aim.has_target_m(), aim.target_m()),
                   finite("target_velocity_mps", aim.target_velocity_mps())});
}

CheckResult check(const v1::Query& query) {
  switch (query.kind_case()) {
    case v1::Query::kAim:
      return check(query.aim());
    case v1::Query::kShot:
      return check_aimed(query.shot());
    case v1::Query::kPlate:
      return check_aimed(query.plate());
    case v1::Query::kPaint:
      return check_engagement(query.paint());
    case v1::Query::kArmor:
    case v1::Query::kContent:
    case v1::Query::kLand:
    case v1::Query::kRecordings:
    case v1::Query::kPlayback:
      return std::nullopt;
    case v1::Query::KIND_NOT_SET:
      break;
  }
  return bad_message("the query is empty, or of a kind that this server does not know");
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

}  // namespace broadside
