#pragma once

#include <cstdlib>
#include <optional>

#include <boost/preprocessor/cat.hpp>
#include <boost/preprocessor/seq/enum.hpp>
#include <boost/preprocessor/seq/for_each.hpp>
#include <boost/preprocessor/seq/transform.hpp>
#include <boost/preprocessor/variadic/to_seq.hpp>

// The declarations that mapping.hpp is written in. They are macros because only a macro can turn
// the name of a member into the names of its generated Protobuf accessors.
namespace broadside {

// How a struct or an enum is stored. To store a type that has none does not compile.
template <class Type>
struct Mapping;

// Which field of a `oneof` stores one alternative of a variant.
template <class Type>
struct KindMapping;

// The accessors of one Protobuf field. Each takes the message, and is compiled only if it is used.
template <class Has, class Get, class Set, class Mutate>
struct FieldAccessors {
  Has has;
  Get get;
  Set set;
  Mutate mutate;
};

template <class... Accessors>
FieldAccessors(Accessors...) -> FieldAccessors<Accessors...>;

}  // namespace broadside

// NOLINTBEGIN(bugprone-macro-parentheses)
#define BROADSIDE_FIELD(name)                                                \
  FieldAccessors {                                                           \
    [](const auto& owner) { return owner.has_##name(); },                    \
        [](const auto& owner) -> decltype(auto) { return owner.name(); },    \
        [](auto& owner, const auto& content) { owner.set_##name(content); }, \
        [](auto& owner) -> auto& { return *owner.mutable_##name(); }         \
  }

#define BROADSIDE_NAMES(...) BOOST_PP_VARIADIC_TO_SEQ(__VA_ARGS__)
#define BROADSIDE_BINDING(step, data, name) BOOST_PP_CAT(member_, name)
#define BROADSIDE_VISIT_MEMBER(step, data, name) visit(value.name, BROADSIDE_FIELD(name));

// Members are matched by name. The structured binding compiles only if `all_names` has one name for
// each member, and no name twice.
#define BROADSIDE_MAPPING(Type, all_names, stored_names)                     \
  template <>                                                                \
  struct Mapping<Type> {                                                     \
    static void visit_fields(auto& value, const auto& visit) {               \
      [[maybe_unused]] auto& [BOOST_PP_SEQ_ENUM(                             \
          BOOST_PP_SEQ_TRANSFORM(BROADSIDE_BINDING, ~, all_names))] = value; \
      BOOST_PP_SEQ_FOR_EACH(BROADSIDE_VISIT_MEMBER, ~, stored_names)         \
    }                                                                        \
  }

// A struct, and all of its members.
#define BROADSIDE_STORED(Type, ...) \
  BROADSIDE_MAPPING(Type, BROADSIDE_NAMES(__VA_ARGS__), BROADSIDE_NAMES(__VA_ARGS__))

// A struct, the members that are not stored in parentheses, and then all the others.
#define BROADSIDE_STORED_EXCEPT(Type, unstored, ...)                             \
  BROADSIDE_MAPPING(Type, BROADSIDE_NAMES unstored BROADSIDE_NAMES(__VA_ARGS__), \
                    BROADSIDE_NAMES(__VA_ARGS__))

// An alternative of a variant, its field in the message's `oneof kind`, and all of its members.
#define BROADSIDE_STORED_KIND(Type, kind_name, ...)            \
  template <>                                                  \
  struct KindMapping<Type> {                                   \
    static auto field() { return BROADSIDE_FIELD(kind_name); } \
  };                                                           \
  BROADSIDE_STORED(Type, __VA_ARGS__)

#define BROADSIDE_STORED_VALUE(Enum, name) stored::Enum##_##name
#define BROADSIDE_CASE_TO_STORED(step, Enum, name) \
  case Enum::name:                                 \
    return BROADSIDE_STORED_VALUE(Enum, name);
#define BROADSIDE_CASE_FROM_STORED(step, Enum, name) \
  case BROADSIDE_STORED_VALUE(Enum, name):           \
    return Enum::name;

// An enum, and all of its values. The schema calls the value `name` of `Enum` `Enum_name`.
#define BROADSIDE_STORED_ENUM(Enum, ...)                                                      \
  template <>                                                                                 \
  struct Mapping<Enum> {                                                                      \
    static stored::Enum to_stored(Enum value) {                                               \
      switch (value) {                                                                        \
        BOOST_PP_SEQ_FOR_EACH(BROADSIDE_CASE_TO_STORED, Enum, BROADSIDE_NAMES(__VA_ARGS__))   \
      }                                                                                       \
      std::abort();                                                                           \
    }                                                                                         \
    static std::optional<Enum> from_stored(int number) {                                      \
      switch (number) {                                                                       \
        BOOST_PP_SEQ_FOR_EACH(BROADSIDE_CASE_FROM_STORED, Enum, BROADSIDE_NAMES(__VA_ARGS__)) \
        default:                                                                              \
          return std::nullopt;                                                                \
      }                                                                                       \
    }                                                                                         \
  }
// NOLINTEND(bugprone-macro-parentheses)
