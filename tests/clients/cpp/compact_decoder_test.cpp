#include "clients/cpp/compact_decoder.hpp"

#include <fstream>
#include <iterator>

#include <gmock/gmock.h>

#include "tests/proto/text_messages.hpp"

namespace broadside::test {
namespace {

std::vector<v1::ServerMessage> transcript(const std::string& name) {
  std::ifstream file(BROADSIDE_TRANSCRIPTS "/" + name, std::ios::binary);
  return server_messages(std::string(std::istreambuf_iterator<char>(file), {}));
}

TEST(CompactDecoder, PassesTheConformanceTranscripts) {
  for (const std::string name : {"keyframe", "replaced", "fog", "resume"}) {
    CompactDecoder decoder({}, 0);
    std::vector<std::string> decoded;
    for (const v1::ServerMessage& message : transcript(name + ".compact.bin")) {
      v1::ServerMessage plain = message;
      if (message.has_welcome()) decoder = {message.welcome().compact_layout(), 1 << 20};
      if (message.has_compact_events()) decoder.decode(message.compact_events(), plain);
      if (message.has_compact_snapshot()) {
        decoder.decode(message.compact_snapshot(), *plain.mutable_snapshot());
      }
      if (message.has_compact_names()) {
        decoder.add(message.compact_names());
      } else {
        decoded.push_back(plain.SerializeAsString());
      }
    }
    const std::vector<v1::ServerMessage> expected = transcript(name + ".plain.bin");
    ASSERT_GT(expected.size(), 40) << name;
    ASSERT_EQ(decoded.size(), expected.size()) << name;
    for (std::size_t i = 0; i < expected.size(); ++i) {
      ASSERT_TRUE(decoded[i] == expected[i].SerializeAsString()) << name << ", message " << i;
    }
  }
}

CompactDecoder small_decoder() {
  return {parse<v1::CompactLayout>(R"(
            event { type: COMPACT_TYPE_UNSIGNED number: 1 scale: 1 slot: 0 }
            event { type: COMPACT_TYPE_CHOICE slot: 8 fields { type: COMPACT_TYPE_MESSAGE number: 19
              fields { type: COMPACT_TYPE_NAME number: 2 slot: 16 } } }
            ship { type: COMPACT_TYPE_UNSIGNED number: 1 scale: 1 }
            ship { type: COMPACT_TYPE_FLOAT number: 2 scale: 50 }
            ship { type: COMPACT_TYPE_LIST fields { type: COMPACT_TYPE_SIGNED number: 12 scale: 1 } })"),
          10'000};
}

// This is the example of docs/compact.md, worked out by hand.
TEST(CompactDecoder, ExtrapolatesAShipThatIsLeftOut) {
  CompactDecoder decoder = small_decoder();
  v1::Snapshot snapshot;
  decoder.decode(parse<v1::CompactSnapshot>("tick: 30 is_keyframe: true tick_hz: 30 "
                                            "changes: [7, 2, 0, 7, 0, 0, 5000, -1000]"),
                 snapshot);
  EXPECT_EQ(snapshot.ShortDebugString(), "tick: 30 time_s: 1 ships { ship_id: 7 x_m: 100 }");
  decoder.decode(parse<v1::CompactSnapshot>("tick: 33"), snapshot);
  EXPECT_EQ(snapshot.ShortDebugString(), "tick: 33 time_s: 1.1 ships { ship_id: 7 x_m: 99.06 }");
}

TEST(CompactDecoder, RefusesWhatNoServerSends) {
  const auto fault = [](const std::string& text) -> std::string {
    const auto message = parse<v1::ServerMessage>(text);
    v1::ServerMessage out;
    CompactDecoder decoder = small_decoder();
    try {
      decoder.add(message.compact_names());
      decoder.decode(message.compact_events(), out);
      decoder.decode(message.compact_snapshot(), *out.mutable_snapshot());
    } catch (const CompactDecoder::Malformed& malformed) {
      return malformed.what();
    }
    return "";
  };
  using testing::HasSubstr;
  const std::string keyframe = "compact_snapshot { is_keyframe: true tick_hz: 30 changes: ";
  EXPECT_THAT(fault("compact_names { kept: 1 }"), HasSubstr("never sent"));
  EXPECT_THAT(fault("compact_events { count: 2 changes: [2] }"), HasSubstr("too few"));
  EXPECT_THAT(fault("compact_events { count: 1 changes: [1, 18] }"), HasSubstr("choice"));
  EXPECT_THAT(fault("compact_events { count: 1 changes: [1, 17, 17] }"), HasSubstr("name"));
  EXPECT_THAT(fault("compact_snapshot { tick: 3 }"), HasSubstr("keyframe"));
  EXPECT_THAT(fault(keyframe + "[1, 1, 999999999, 1, 0] }"), HasSubstr("too much"));
  EXPECT_THAT(fault(keyframe + "[1, 1, 2, 999999999999, 0] }"), HasSubstr("too much"));
  EXPECT_EQ(fault(keyframe + "[1, 1, 2, 9, 0] }"), "");
}

}  // namespace
}  // namespace broadside::test
