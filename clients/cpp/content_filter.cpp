#include "clients/cpp/content_filter.hpp"

#include <utility>

namespace broadside {

bool ContentFilter::lets_through(const v1::ServerMessage& message) const {
  return message.has_closing() ||
         (waiting_.empty() && !message.has_welcome() && !message.has_joined());
}

bool ContentFilter::add(const v1::ServerMessage& message) {
  if (!has_asked_ || message.answer().query_id() != query_id) {
    waiting_.push_back(message);
    return true;
  }
  if (!message.answer().has_content()) return false;
  cache_[std::exchange(missing_hash_, {})] = message.answer().content().data();
  has_asked_ = false;
  return true;
}

std::optional<v1::ServerMessage> ContentFilter::take_message() {
  if (waiting_.empty() || !missing_hash_.empty()) return std::nullopt;
  v1::ServerMessage& first = waiting_.front();
  if (first.has_welcome() && !first.welcome().has_content()) {
    welcome_hash_ = first.welcome().content_hash();
    if (!fill(welcome_hash_, *first.mutable_welcome()->mutable_content())) {
      first.mutable_welcome()->clear_content();
      return std::nullopt;
    }
  } else if (first.has_joined() && !welcome_hash_.empty() &&
             first.joined().content_hash() != welcome_hash_) {
    if (!fill(first.joined().content_hash(), *first.mutable_joined()->mutable_content()))
      return std::nullopt;
  }
  v1::ServerMessage message = std::move(first);
  waiting_.pop_front();
  return message;
}

std::optional<v1::ClientMessage> ContentFilter::take_query() {
  if (missing_hash_.empty() || std::exchange(has_asked_, true)) return std::nullopt;
  v1::ClientMessage message;
  message.mutable_query()->set_query_id(query_id);
  message.mutable_query()->mutable_content()->set_content_hash(missing_hash_);
  return message;
}

// An entry that does not parse counts as missing, and is replaced.
bool ContentFilter::fill(const std::string& hash, v1::Content& content) {
  const auto cached = cache_.find(hash);
  if (cached != cache_.end() && content.ParseFromString(cached->second)) return true;
  missing_hash_ = hash;
  return false;
}

}  // namespace broadside
