#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "server/base/encoded_event.hpp"
#include "server/battle/battle.hpp"
#include "server/host/content_set.hpp"

namespace broadside {

// Content, with the hash that ties a saved battle to it.
struct HashedContent {
  explicit HashedContent(const std::shared_ptr<const Catalog>& catalog);

  const ContentSet set;
  const std::string hash;
};

// A battle that takes and gives the schema's messages as bytes. broadside.h describes each call.
// Bad input throws InputError, and changes nothing.
class MessageBattle {
 public:
  MessageBattle(std::shared_ptr<const HashedContent> content, std::string_view settings);
  MessageBattle(const MessageBattle& other);
  MessageBattle& operator=(const MessageBattle&) = delete;

  std::string describe() const;
  std::string step(std::string_view direct_bytes);
  std::string events(Team team) const;
  std::string snapshot(Team team) const;
  std::string answer(std::string_view query_bytes) const;

  std::string save() const;
  void restore(std::string_view saved);
  std::uint64_t hash() const;

 private:
  void add_event(const v1::Event& event, Teams known_to = Teams::all(), bool is_redacted = false);
  void add_events(const TickReport& report);
  std::string checksum_of(std::string_view state) const;

  std::shared_ptr<const HashedContent> content_;
  Battle battle_;
  std::string fingerprint_;           // Identifies the version, the content and the settings.
  std::vector<EncodedEvent> events_;  // Of the last step.
};

}  // namespace broadside
