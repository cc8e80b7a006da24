#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <limits>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "server/journal/format/malformed.hpp"

// Values as bytes. A whole number, flag or enum is a varint, and a double its 8 bytes, lowest
// first. A text or list is its length and its items, an optional a flag and its value, and a
// variant its index and its value. Anything else is its fields, as a `visit_fields` gives them.
namespace broadside {

static_assert(std::endian::native == std::endian::little);

class Packer {
 public:
  void operator()(const auto&... values) { (put(values), ...); }

  std::string bytes;

 private:
  template <class Value>
  void put(const Value& value) {
    if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
      auto rest = static_cast<std::uint64_t>(value);
      for (; rest >= 0x80; rest >>= 7) bytes.push_back(static_cast<char>(rest | 0x80));
      bytes.push_back(static_cast<char>(rest));
    } else {
      visit_fields(value, *this);
    }
  }

  void put(double value) { bytes.append(reinterpret_cast<const char*>(&value), sizeof value); }

  void put(const std::string& text) {
    put(text.size());
    bytes += text;
  }

  template <class Value>
  void put(const std::optional<Value>& value) {
    put(value.has_value());
    if (value) put(*value);
  }

  template <class... Kinds>
  void put(const std::variant<Kinds...>& value) {
    put(value.index());
    std::visit([this](const auto& kind) { this->put(kind); }, value);
  }

  template <class First, class Second>
  void put(const std::pair<First, Second>& pair) {
    (*this)(pair.first, pair.second);
  }

  template <class Value, std::size_t Size>
  void put(const std::array<Value, Size>& values) {
    for (const Value& value : values) put(value);
  }

  template <class List>
    requires requires(List list) { list.size(), list.begin(), list.end(); }
  void put(const List& values) {
    put(values.size());
    for (const auto& value : values) put(value);
  }
};

// It throws Malformed, also for a double that is not finite and an enum past its `last_of`.
class Unpacker {
 public:
  void operator()(auto&... values) { (get(values), ...); }

  template <class Value>
  Value take() {
    Value value{};
    get(value);
    return value;
  }

  std::string_view bytes;  // What is left.

 private:
  std::string_view take_bytes(std::uint64_t count) {
    require(count <= bytes.size(), "a length");
    const std::string_view taken = bytes.substr(0, count);
    bytes.remove_prefix(count);
    return taken;
  }

  std::uint64_t take_whole(std::uint64_t max) {
    std::uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
      const auto byte = static_cast<std::uint8_t>(take_bytes(1).front());
      value |= std::uint64_t{byte & 0x7FU} << shift;
      if (byte < 0x80) break;
    }
    require(value <= max, "a whole number");
    return value;
  }

  template <class Value>
  void get(Value& value) {
    if constexpr (std::is_enum_v<Value>) {
      value = static_cast<Value>(take_whole(static_cast<std::uint64_t>(last_of(Value{}))));
    } else if constexpr (std::is_integral_v<Value>) {
      value = static_cast<Value>(take_whole(std::numeric_limits<Value>::max()));
    } else {
      visit_fields(value, *this);
    }
  }

  void get(double& value) {
    std::memcpy(&value, take_bytes(sizeof value).data(), sizeof value);
    require(std::isfinite(value), "a number");
  }

  void get(std::string& text) { text = take_bytes(take<std::uint64_t>()); }

  template <class Value>
  void get(std::optional<Value>& value) {
    value.reset();
    if (take<bool>()) value = take<Value>();
  }

  template <class... Kinds>
  void get(std::variant<Kinds...>& value) {
    const std::uint64_t index = take_whole(sizeof...(Kinds) - 1);
    std::uint64_t kind = 0;
    ((kind++ == index ? void(value = take<Kinds>()) : void()), ...);
  }

  template <class First, class Second>
  void get(std::pair<First, Second>& pair) {
    (*this)(pair.first, pair.second);
  }

  template <class Value, std::size_t Size>
  void get(std::array<Value, Size>& values) {
    for (Value& value : values) get(value);
  }

  // It grows item by item, so a length that lies runs out of bytes before it runs out of memory.
  template <class Value>
  void get(std::vector<Value>& values) {
    values.clear();
    for (auto left = take<std::uint64_t>(); left > 0; --left) get(values.emplace_back());
  }

  template <class Value>
  void get(std::map<std::string, Value, std::less<>>& values) {
    for (auto left = take<std::uint64_t>(); left > 0; --left) get(values[take<std::string>()]);
  }
};

std::string pack(const auto&... values) {
  Packer packer;
  packer(values...);
  return std::move(packer.bytes);
}

template <class Value>
Value unpack(std::string_view bytes) {
  Unpacker unpacker{bytes};
  auto value = unpacker.take<Value>();
  require(unpacker.bytes.empty(), "a length");
  return value;
}

template <class Value, class... Types>
concept OneOf = (std::same_as<std::remove_const_t<Value>, Types> || ...);

// Calls `visit` with all fields of a value, const or not, in the order of their declaration. A
// field that is added to a type stops it from compiling, and calls for a new version of the format.
template <std::size_t Count>
void visit_all(auto& value, auto& visit) {
  if constexpr (Count == 1) {
    auto& [a] = value;
    visit(a);
  } else if constexpr (Count == 2) {
    auto& [a, b] = value;
    visit(a, b);
  } else if constexpr (Count == 3) {
    auto& [a, b, c] = value;
    visit(a, b, c);
  } else if constexpr (Count == 4) {
    auto& [a, b, c, d] = value;
    visit(a, b, c, d);
  } else if constexpr (Count == 5) {
    auto& [a, b, c, d, e] = value;
    visit(a, b, c, d, e);
  } else if constexpr (Count == 6) {
    auto& [a, b, c, d, e, f] = value;
    visit(a, b, c, d, e, f);
  } else if constexpr (Count == 7) {
    auto& [a, b, c, d, e, f, g] = value;
    visit(a, b, c, d, e, f, g);
  } else {
    static_assert(Count == 8);
    auto& [a, b, c, d, e, f, g, h] = value;
    visit(a, b, c, d, e, f, g, h);
  }
}

}  // namespace broadside
