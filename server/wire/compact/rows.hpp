#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "server/wire/compact/layout.hpp"

namespace broadside::compact {

// The text that one audience has been sent. A name's number counts from 1, and "" is 0.
class NameTable {
 public:
  std::size_t number_of(const std::string& name);
  const std::vector<std::string>& names() const { return names_; }
  std::size_t bytes() const { return bytes_; }

 private:
  std::vector<std::string> names_;
  std::unordered_map<std::string, std::size_t> numbers_;
  std::size_t bytes_ = 0;
};

// One number of a row.
struct Cell {
  const Field* field;
  std::uint32_t slot;
  double steps;  // The exact value, in steps of the field's precision.

  std::int64_t rounded() const;
};

// Replaces `row` with the numbers of a message.
void flatten(const google::protobuf::Message& message, const std::vector<Field>& fields,
             NameTable& names, std::vector<Cell>& row);

}  // namespace broadside::compact
