#include "server/wire/event_json.hpp"

#include <google/protobuf/util/json_util.h>

#include "common/check.hpp"
#include "server/wire/events.hpp"

namespace broadside {

std::string event_json(const v1::Event& event) {
  google::protobuf::util::JsonPrintOptions options;
  options.preserve_proto_field_names = true;
#if GOOGLE_PROTOBUF_VERSION >= 5026000
  options.always_print_fields_with_no_presence = true;
#else
  options.always_print_primitive_fields = true;
#endif
  std::string line;
  const auto status = google::protobuf::util::MessageToJsonString(event, &line, options);
  BROADSIDE_CHECK(status.ok());
  return line;
}

std::string event_json(const Event& event, const Battle& battle) {
  return event_json(to_wire(event, battle));
}

}  // namespace broadside
