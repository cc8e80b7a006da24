#pragma once

#include <string>

#include "server/journal/format/header.hpp"

namespace google::protobuf {
class Message;
}

// A recording lists the fields that its writer knew, so that a later version can leave newer fields
// out when it compares its own events, states and content with the recorded ones.
namespace broadside {

// The fields of events, checkpoints and content in this version.
const KnownFields& current_fields();

// Clears, at every depth, the fields that either this version or the list lacks. A message that the
// list does not name keeps all the fields that this version has.
void keep_known_fields(google::protobuf::Message& message, const KnownFields& known);

// Whether both this version and the list have the kind of event with this field number.
bool is_known_event_kind(int kind, const KnownFields& known);

// Whether two encoded messages are equal in their known fields. Each throws Malformed.
bool events_agree(const std::string& first, const std::string& second, const KnownFields& known);
bool checkpoints_agree(const std::string& first, const std::string& second,
                       const KnownFields& known);

}  // namespace broadside
