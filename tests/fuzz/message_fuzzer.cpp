#include <cmath>

#include "common/check.hpp"
#include "common/text.hpp"
#include "server/wire/client_input.hpp"

namespace broadside::test {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

// By reflection, so that a field added to the schema and forgotten in the checks is found.
void check_finite(const Message& message) {
  const auto& reflection = *message.GetReflection();
  std::vector<const FieldDescriptor*> fields;
  reflection.ListFields(message, &fields);
  for (const FieldDescriptor* field : fields) {
    const bool repeats = field->is_repeated();
    for (int index = 0; index < (repeats ? reflection.FieldSize(message, field) : 1); ++index) {
      double number = 0;
      if (field->cpp_type() == FieldDescriptor::CPPTYPE_MESSAGE) {
        check_finite(repeats ? reflection.GetRepeatedMessage(message, field, index)
                             : reflection.GetMessage(message, field));
      } else if (field->cpp_type() == FieldDescriptor::CPPTYPE_DOUBLE) {
        number = repeats ? reflection.GetRepeatedDouble(message, field, index)
                         : reflection.GetDouble(message, field);
      } else if (field->cpp_type() == FieldDescriptor::CPPTYPE_FLOAT) {
        number = repeats ? reflection.GetRepeatedFloat(message, field, index)
                         : reflection.GetFloat(message, field);
      }
      BROADSIDE_CHECK(std::isfinite(number));
    }
  }
}

// Bytes are refused in plain text, or give a message that is fit to use and would pass again.
void check(std::string_view bytes) {
  v1::ClientMessage message;
  if (const std::optional<Violation> violation = read_client_message(bytes, message)) {
    BROADSIDE_CHECK(!violation->detail.empty() &&
                    printable(violation->detail) == violation->detail);
    return;
  }
  check_finite(message);
  v1::ClientMessage again;
  BROADSIDE_CHECK(!read_client_message(message.SerializeAsString(), again));
}

}  // namespace
}  // namespace broadside::test

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  broadside::test::check({reinterpret_cast<const char*>(data), size});
  return 0;
}
