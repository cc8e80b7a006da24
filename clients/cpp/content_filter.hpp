#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>

#include "broadside/client.hpp"
#include "proto/messages.hpp"

namespace broadside {

// Puts the content back into the `welcome` and `joined` of a connection that left it out. Messages
// wait here, in order, while content that the cache lacks is fetched.
class ContentFilter {
 public:
  static constexpr std::uint32_t query_id = UINT32_MAX;

  explicit ContentFilter(ContentCache& cache) : cache_(cache) {}

  // Whether a message may skip the filter.
  bool lets_through(const v1::ServerMessage& message) const;

  // Returns false if the message refuses the query for content.
  [[nodiscard]] bool add(const v1::ServerMessage& message);

  std::optional<v1::ServerMessage> take_message();
  std::optional<v1::ClientMessage> take_query();

 private:
  bool fill(const std::string& hash, v1::Content& content);

  ContentCache& cache_;
  std::deque<v1::ServerMessage> waiting_;
  std::string welcome_hash_;
  std::string missing_hash_;
  bool has_asked_ = false;
};

}  // namespace broadside
