#pragma once

#include <cstdint>

#include "proto/messages.hpp"

// Builds the messages that refuse a request.
namespace broadside {

inline v1::ServerMessage join_refused(v1::Refusal refusal) {
  v1::ServerMessage message;
  message.mutable_join_refused()->set_refusal(refusal);
  return message;
}

inline v1::ServerMessage order_refused(std::uint32_t order_id, v1::Refusal refusal) {
  v1::ServerMessage message;
  message.mutable_order_result()->set_order_id(order_id);
  message.mutable_order_result()->set_refusal(refusal);
  return message;
}

inline v1::ServerMessage note_refused(v1::Refusal refusal) {
  v1::ServerMessage message;
  message.mutable_note_refused()->set_refusal(refusal);
  return message;
}

inline v1::ServerMessage query_refused(std::uint32_t query_id, v1::Refusal refusal) {
  v1::ServerMessage message;
  message.mutable_answer()->set_query_id(query_id);
  message.mutable_answer()->set_refusal(refusal);
  return message;
}

// Returns the refusal for an order from a client that is not in a running match.
inline v1::Refusal refusal_without_match(const v1::Order& order) {
  return order.has_direct() ? v1::REFUSAL_NO_SUCH_MATCH : v1::REFUSAL_NO_SHIP;
}

}  // namespace broadside
