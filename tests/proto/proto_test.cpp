#include <fstream>
#include <random>
#include <regex>

#include <gtest/gtest.h>

#include "tests/proto/text_messages.hpp"

namespace broadside {
namespace {

using Status = FrameReader::Status;

Status status_of(std::string_view bytes, std::size_t limit) {
  FrameReader reader;
  reader.feed(bytes);
  return reader.next(limit).status;
}

TEST(Framing, AMessageFollowsItsLength) {
  EXPECT_EQ(test::client_frame("hello { protocol_version: 1 player_name: 'Ada' }"),
            "\x09\x0a\x07\x08\x01\x12\x03"
            "Ada");
  v1::Hello hello;
  hello.set_player_name(std::string(297, 'x'));
  EXPECT_TRUE(to_frame(hello).starts_with("\xac\x02"));
}

TEST(Framing, MessagesSurviveAnySplitting) {
  std::mt19937 random(1);
  std::vector<std::string> sent;
  std::string stream;
  for (const std::size_t size : {0, 1, 124, 125, 126, 127, 0, 0, 16380, 16381, 70000, 3}) {
    v1::Hello hello;
    hello.set_player_name(std::string(size, 'x'));
    sent.push_back(hello.SerializeAsString());
    append_frame(hello, stream);
  }
  for (const std::size_t piece_max : {1, 2, 7, 300, 200000}) {
    FrameReader reader;
    std::vector<std::string> received;
    for (std::string_view rest = stream; !rest.empty();) {
      const std::string_view piece = rest.substr(0, 1 + random() % piece_max);
      rest.remove_prefix(piece.size());
      reader.feed(piece);
      for (auto frame = reader.next(1 << 20); frame.status != Status::incomplete;
           frame = reader.next(1 << 20)) {
        ASSERT_EQ(frame.status, Status::complete);
        received.emplace_back(frame.message);
      }
    }
    EXPECT_TRUE(received == sent) << "in pieces of up to " << piece_max;
  }
}

TEST(Framing, ALengthIsJudgedBeforeItsMessageComes) {
  EXPECT_EQ(status_of("\x80\x20", 4096), Status::incomplete);
  EXPECT_EQ(status_of("\x81\x20", 4096), Status::too_large);
  EXPECT_EQ(status_of("\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01", 4096), Status::too_large);
  EXPECT_EQ(status_of("\x80\x80\x80\x80", 4096), Status::incomplete);
  EXPECT_EQ(status_of("\x80\x80\x80\x80\x80", 4096), Status::malformed);
}

TEST(Schema, EveryFieldHasACommentAndEnginesCanReadIt) {
  const std::regex field(R"(^\s+[\w ]+ = \d+;.*)");
  const std::regex unreadable(
      R"(^\s*(import|option(?! go_package)|reserved|optional|map)\b.*|.* (message|enum|oneof|option|package|import|syntax|service|rpc|stream|returns|repeated|reserved|map|to|max|public|weak) = \d+;.*)");
  std::ifstream schema(BROADSIDE_SCHEMA);
  int fields = 0;
  for (std::string line; std::getline(schema, line);) {
    EXPECT_FALSE(std::regex_match(line, unreadable)) << line;
    if (!std::regex_match(line, field)) continue;
    ++fields;
    EXPECT_NE(line.find("// "), std::string::npos) << line;
  }
  EXPECT_GT(fields, 200);
}

}  // namespace
}  // namespace broadside
