#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <concepts>
#include <map>
#include <ranges>
#include <utility>
#include <variant>
#include <vector>

#include "server/journal/format/checks.hpp"
#include "server/journal/format/malformed.hpp"
#include "server/journal/schema/mapping.hpp"

// Converts between the structs of mapping.hpp and their Protobuf messages.
namespace broadside {

template <class Value>
concept StoredAsScalar =
    std::is_arithmetic_v<Value> || std::is_enum_v<Value> || std::same_as<Value, std::string> ||
    std::same_as<Value, Teams> || std::same_as<Value, EventBytes>;

template <class Value>
concept StoredAsList = std::ranges::range<Value> && !StoredAsScalar<Value>;

// Whether a field of the type `Stored` holds every `Number` exactly.
template <class Stored, class Number>
constexpr bool is_wide_enough =
    std::pair(std::is_integral_v<Stored>, std::is_signed_v<Stored>) ==
        std::pair(std::is_integral_v<Number>, std::is_signed_v<Number>) &&
    std::max(sizeof(Stored), sizeof(Number)) == sizeof(Stored);

// Fills an empty message. It writes default values too, so that stored data keeps its meaning when
// a default changes.
class MessageWriter {
 public:
  template <class Value>
  static void write(const Value& value, auto& message) {
    Mapping<Value>::visit_fields(value, [&message](const auto& member, const auto& field) {
      write_field(member, field, message);
    });
  }

  template <class Key, class Value>
  static void write(const std::pair<Key, Value>& pair, auto& message) {
    write_field(pair.first, BROADSIDE_FIELD(key), message);
    write_field(pair.second, BROADSIDE_FIELD(value), message);
  }

  template <class Value>
  static void write(const std::optional<Value>& list_item, auto& message) {
    write_field(list_item, BROADSIDE_FIELD(value), message);
  }

  template <class... Kinds>
  static void write(const std::variant<Kinds...>& variant, auto& message) {
    const auto write_kind = [&message]<class Kind>(const Kind& kind) {
      write(kind, KindMapping<Kind>::field().mutate(message));
    };
    std::visit(write_kind, variant);
  }

  static void write(const ExactMesh& mesh, stored::Mesh& message) {
    for (std::size_t i = 0; i < mesh.size(); ++i) add(mesh.triangle(i), message);
  }

  static void write(const Island& island, stored::Mesh& message) {
    for (const Triangle& triangle : island.triangles()) add(triangle, message);
  }

  template <class List, class Repeated>
  static void write_list(const List& list, Repeated& repeated) {
    using Stored = typename Repeated::value_type;
    for (const auto& item : list) {
      if constexpr (StoredAsScalar<std::ranges::range_value_t<List>>) {
        repeated.Add(Stored(to_scalar<Stored>(item)));
      } else {
        write(item, *repeated.Add());
      }
    }
  }

 private:
  template <class Value>
  static void write_field(const Value& value, const auto& field, auto& message) {
    if constexpr (StoredAsScalar<Value>) {
      field.set(message, to_scalar<std::remove_cvref_t<decltype(field.get(message))>>(value));
    } else if constexpr (StoredAsList<Value>) {
      write_list(value, field.mutate(message));
    } else {
      write(value, field.mutate(message));
    }
  }

  template <class Value>
  static void write_field(const std::optional<Value>& value, const auto& field, auto& message) {
    if (value) write_field(*value, field, message);
  }

  template <class Stored, class Value>
  static decltype(auto) to_scalar(const Value& value) {
    if constexpr (std::is_enum_v<Value>) {
      return Mapping<Value>::to_stored(value);
    } else if constexpr (std::same_as<Value, Teams>) {
      return Stored{value.bits};
    } else if constexpr (std::same_as<Value, EventBytes>) {
      return *value;
    } else {
      static_assert(is_wide_enough<Stored, Value>, "the field's type cannot hold the member");
      return value;
    }
  }

  static void add(const Triangle& triangle, stored::Mesh& message) {
    const auto& [corners_m, plate] = triangle;
    for (const Vec3& corner_m : corners_m) {
      for (const double m : {corner_m.x, corner_m.y, corner_m.z}) message.add_corners_m(m);
    }
    message.add_plates(plate);
  }
};

// Fills a default-constructed value. A member whose field is missing keeps its default, except that
// a vector or a map is then empty. Throws Malformed for a number that is not finite or does not fit
// its member.
class MessageReader {
 public:
  // Whether it has met an enum value, a kind of variant or an array item that this version lacks.
  bool has_unknown_value() const { return has_unknown_value_; }

  template <class Value>
  void read(const auto& message, Value& value) {
    if constexpr (StoredAsScalar<Value>) {
      from_scalar(message, value);
    } else {
      Mapping<Value>::visit_fields(value, [this, &message](auto& member, const auto& field) {
        this->read_field(message, field, member);
      });
    }
  }

  template <class Key, class Value>
  void read(const auto& message, std::pair<Key, Value>& pair) {
    read_field(message, BROADSIDE_FIELD(key), pair.first);
    read_field(message, BROADSIDE_FIELD(value), pair.second);
  }

  template <class Value>
  void read(const auto& message, std::optional<Value>& list_item) {
    read_field(message, BROADSIDE_FIELD(value), list_item);
  }

  template <class... Kinds>
  void read(const auto& message, std::variant<Kinds...>& variant) {
    if (!(read_kind<Kinds>(message, variant) || ...)) has_unknown_value_ = true;
  }

  // Snapping a triangle to the grid twice is the same as once, so the mesh is rebuilt exactly.
  static void read(const stored::Mesh& message, ExactMesh& mesh) {
    const std::vector<Triangle> triangles = triangles_of(message);
    check_mesh(triangles);
    mesh = ExactMesh(triangles);
  }

  template <class Item>
  void read_list(const auto& repeated, std::vector<Item>& list) {
    list.clear();
    list.reserve(static_cast<std::size_t>(repeated.size()));
    for (const auto& item : repeated) read(item, list.emplace_back());
  }

 private:
  template <class Item, std::size_t Size>
  void read_list(const auto& repeated, std::array<Item, Size>& list) {
    if (repeated.size() > int{Size}) has_unknown_value_ = true;
    for (int i = 0; i < std::min(repeated.size(), int{Size}); ++i) {
      read(repeated[i], list[static_cast<std::size_t>(i)]);
    }
  }

  template <class Key, class Item, class Less>
  void read_list(const auto& repeated, std::map<Key, Item, Less>& map) {
    std::vector<std::pair<Key, Item>> entries;
    read_list(repeated, entries);
    map = {entries.begin(), entries.end()};
  }

  static void read_list(const google::protobuf::RepeatedPtrField<stored::Mesh>& repeated,
                        std::vector<Island>& islands) {
    std::vector<std::vector<Triangle>> land;
    land.reserve(static_cast<std::size_t>(repeated.size()));
    for (const stored::Mesh& mesh : repeated) land.push_back(triangles_of(mesh));
    check_land(land);
    islands.reserve(land.size());
    for (std::vector<Triangle>& triangles : land) islands.emplace_back(std::move(triangles));
  }

  template <class Value>
  void read_field(const auto& message, const auto& field, Value& value) {
    if constexpr (StoredAsList<Value>) {
      read_list(field.get(message), value);
    } else if (field.has(message)) {
      read(field.get(message), value);
    }
  }

  template <class Value>
  void read_field(const auto& message, const auto& field, std::optional<Value>& value) {
    if (field.has(message)) read(field.get(message), value.emplace());
  }

  template <class Kind>
  bool read_kind(const auto& message, auto& variant) {
    const auto field = KindMapping<Kind>::field();
    if (!field.has(message)) return false;
    read(field.get(message), variant.template emplace<Kind>());
    return true;
  }

  template <class Stored, class Value>
  void from_scalar(const Stored& scalar, Value& value) {
    if constexpr (std::is_enum_v<Value>) {
      const std::optional<Value> known = Mapping<Value>::from_stored(scalar);
      value = known.value_or(value);
      if (!known) has_unknown_value_ = true;
    } else if constexpr (std::same_as<Value, Teams>) {
      from_scalar(scalar, value.bits);
    } else if constexpr (std::same_as<Value, EventBytes>) {
      value = std::make_shared<const std::string>(scalar);
    } else if constexpr (std::same_as<Value, Stored>) {
      if constexpr (std::is_floating_point_v<Value>) require(std::isfinite(scalar), "a number");
      value = scalar;
    } else {
      require(std::in_range<Value>(scalar), "a whole number");
      value = static_cast<Value>(scalar);
    }
  }

  static std::vector<Triangle> triangles_of(const stored::Mesh& message) {
    require(message.corners_m_size() == std::int64_t{9} * message.plates_size(), "a mesh's length");
    std::vector<Triangle> triangles;
    triangles.reserve(static_cast<std::size_t>(message.plates_size()));
    const double* next_m = message.corners_m().data();
    for (const std::uint32_t plate : message.plates()) {
      for (Vec3& corner_m : triangles.emplace_back(Triangle{.plate = plate}).corners_m) {
        corner_m = {next_m[0], next_m[1], next_m[2]};
        next_m += 3;
      }
    }
    return triangles;
  }

  bool has_unknown_value_ = false;
};

}  // namespace broadside
