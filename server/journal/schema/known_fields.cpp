#include "server/journal/schema/known_fields.hpp"

#include <algorithm>

#include <storage.pb.h>

#include "proto/messages.hpp"
#include "server/journal/format/malformed.hpp"

namespace broadside {
namespace {

using google::protobuf::FieldDescriptor;

// libbroadside.so gives the wire's package a prefix, which is not stored.
std::string stored_name(const google::protobuf::Descriptor& type) {
  const std::string_view name = type.full_name();
  return std::string(name.substr(name.find("broadside.")));
}

void list_fields(const google::protobuf::Descriptor& type, KnownFields& known) {
  const auto [entry, is_new] = known.try_emplace(stored_name(type));
  for (int i = 0; is_new && i < type.field_count(); ++i) {
    const FieldDescriptor& field = *type.field(i);
    entry->second.push_back(static_cast<std::uint32_t>(field.number()));
    if (field.message_type() != nullptr) list_fields(*field.message_type(), known);
  }
}

bool is_listed(const FieldDescriptor& field, const KnownFields& known) {
  const auto entry = known.find(stored_name(*field.containing_type()));
  return entry == known.end() ||
         std::ranges::count(entry->second, static_cast<std::uint32_t>(field.number())) > 0;
}

template <class Message>
std::string known_part(const std::string& bytes, const KnownFields& known, const char* what) {
  Message message;
  require(message.ParseFromString(bytes), what);
  keep_known_fields(message, known);
  return message.SerializeAsString();
}

template <class Message>
bool agree(const std::string& first, const std::string& second, const KnownFields& known,
           const char* what) {
  return first == second ||
         known_part<Message>(first, known, what) == known_part<Message>(second, known, what);
}

}  // namespace

const KnownFields& current_fields() {
  static const KnownFields fields = [] {
    KnownFields known;
    for (const auto* const type : {v1::Event::descriptor(), stored::BattleState::descriptor(),
                                   stored::Catalog::descriptor()}) {
      list_fields(*type, known);
    }
    return known;
  }();
  return fields;
}

void keep_known_fields(google::protobuf::Message& message, const KnownFields& known) {
  const google::protobuf::Reflection& reflection = *message.GetReflection();
  reflection.MutableUnknownFields(&message)->Clear();
  std::vector<const FieldDescriptor*> fields;
  reflection.ListFields(message, &fields);
  for (const FieldDescriptor* const field : fields) {
    if (!is_listed(*field, known)) {
      reflection.ClearField(&message, field);
    } else if (field->message_type() != nullptr && field->is_repeated()) {
      for (int i = 0; i < reflection.FieldSize(message, field); ++i) {
        keep_known_fields(*reflection.MutableRepeatedMessage(&message, field, i), known);
      }
    } else if (field->message_type() != nullptr) {
      keep_known_fields(*reflection.MutableMessage(&message, field), known);
    }
  }
}

bool is_known_event_kind(int kind, const KnownFields& known) {
  const FieldDescriptor* const field = v1::Event::descriptor()->FindFieldByNumber(kind);
  return field != nullptr && is_listed(*field, known);
}

bool events_agree(const std::string& first, const std::string& second, const KnownFields& known) {
  return agree<v1::Event>(first, second, known, "an event");
}

bool checkpoints_agree(const std::string& first, const std::string& second,
                       const KnownFields& known) {
  return agree<stored::BattleState>(first, second, known, "a checkpoint");
}

}  // namespace broadside
