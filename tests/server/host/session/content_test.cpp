// Tests of how content reaches clients, and of what a reload keeps.

#include "server/host/content_set.hpp"
#include "tests/server/host/host_fixture.hpp"

namespace broadside::test {
namespace {

class ContentByHash : public HostTest {
 protected:
  v1::Answer fetch(const Peer& peer, const std::string& hash) {
    peer.say("query { content { content_hash: '" + hash + "' } }");
    world.advance(0);
    return peer.last(Kind::kAnswer).answer();
  }

  std::shared_ptr<const Catalog> with_heavier_shell() const {
    Catalog changed = *test_catalog();
    changed.shell_types[0].mass_kg += 1;
    return std::make_shared<const Catalog>(std::move(changed));
  }
};

TEST_F(ContentByHash, ASmallWelcomeNamesTheContentOfAFullOne) {
  const v1::Welcome full = greet().last(Kind::kWelcome).welcome();
  const Peer peer = connect();
  peer.say("hello { protocol_version: 1 omit_content: true }");
  const v1::Welcome small = peer.last(Kind::kWelcome).welcome();
  EXPECT_FALSE(small.has_content());
  EXPECT_EQ(small.content_hash(), full.content_hash());
  EXPECT_EQ(fetch(peer, small.content_hash()).content().data(), full.content().SerializeAsString());
  EXPECT_EQ(fetch(peer, "0").refusal(), v1::REFUSAL_UNKNOWN_CONTENT);
  for (int i = 1; i < 10; ++i) ASSERT_TRUE(fetch(peer, small.content_hash()).has_content());
  EXPECT_EQ(fetch(peer, small.content_hash()).refusal(), v1::REFUSAL_TOO_MANY_QUERIES);
}

TEST_F(ContentByHash, AMatchFromBeforeAReloadNamesItsOwn) {
  const v1::Welcome before = join().last(Kind::kWelcome).welcome();
  host().reload(settings, with_heavier_shell());
  const Peer peer = connect();
  peer.say("hello { protocol_version: 1 omit_content: true }");
  peer.say("join { role: ROLE_PLAYER match_id: 1 }");
  world.advance(0.2);
  EXPECT_NE(peer.last(Kind::kWelcome).welcome().content_hash(), before.content_hash());
  EXPECT_FALSE(peer.joined().has_content());
  EXPECT_EQ(fetch(peer, peer.joined().content_hash()).content().data(),
            before.content().SerializeAsString());
}

TEST_F(ContentByHash, AReloadSharesWhatHasNotChanged) {
  const auto old = std::make_shared<ContentSet>(catalog);
  EXPECT_EQ(update_content(old, *test_catalog()), old);
  const auto fresh = update_content(old, *with_heavier_shell());
  EXPECT_NE(fresh->bytes->hash, old->bytes->hash);
  EXPECT_EQ(fresh->catalog->maps[1].islands[0].triangles().data(),
            catalog->maps[1].islands[0].triangles().data());
}

}  // namespace
}  // namespace broadside::test
