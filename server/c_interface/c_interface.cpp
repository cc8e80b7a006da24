#include <climits>
#include <span>

#include "broadside/broadside.h"
#include "server/c_interface/handle_table.hpp"
#include "server/c_interface/message_battle.hpp"
#include "server/cli/commands/commands.hpp"
#include "server/cli/output/output.hpp"
#include "server/content/library.hpp"

namespace broadside {
namespace {

struct LockedBattle {
  std::mutex mutex;
  MessageBattle battle;

  template <class... Arguments>
  explicit LockedBattle(const Arguments&... arguments) : battle(arguments...) {}
};

// The tables are never destroyed, because a host's threads may still call while it exits.
HandleTable<const HashedContent>& contents() {
  static auto& table = *new HandleTable<const HashedContent>("content");
  return table;
}

HandleTable<LockedBattle>& battles() {
  static auto& table = *new HandleTable<LockedBattle>("battle");
  return table;
}

thread_local std::array<char, 4096> last_error{};  // Storing an error must not fail.
thread_local std::string last_bytes;

BroadsideStatus fail_with(BroadsideStatus status, std::string_view cause) noexcept {
  last_error[cause.copy(last_error.data(), last_error.size() - 1)] = '\0';
  return status;
}

template <class Work>
BroadsideStatus guarded(const Work& work) noexcept {
  try {
    work();
    return BROADSIDE_OK;
  } catch (const InputError& error) {
    return fail_with(BROADSIDE_BAD_ARGUMENT, error.what());
  } catch (const BadHandle& error) {
    return fail_with(BROADSIDE_BAD_HANDLE, error.what());
  } catch (const std::exception& error) {
    return fail_with(BROADSIDE_FAILED, error.what());
  }
}

template <class Value>
Value& required(Value* pointer, const std::string& name) {
  if (pointer == nullptr) throw InputError(name + " is null");
  return *pointer;
}

std::string_view view_of(const std::uint8_t* data, std::size_t size) {
  if (size > INT_MAX) throw InputError("the size is over the limit of 2 GiB");
  if (size == 0) return {};
  return {reinterpret_cast<const char*>(&required(data, "the pointer to the bytes")), size};
}

template <class Make>
BroadsideStatus store_result(std::uint64_t* out, const Make& make) noexcept {
  return guarded([&] {
    std::uint64_t& result = required(out, "the pointer for the result");
    result = make();
  });
}

template <class Make>
BroadsideStatus store_result(BroadsideBytes* out, const Make& make) noexcept {
  return guarded([&] {
    BroadsideBytes& result = required(out, "the pointer for the result");
    last_bytes = make();
    result = {reinterpret_cast<const std::uint8_t*>(last_bytes.c_str()), last_bytes.size()};
  });
}

template <class Work, class... Arguments>
auto with_battle(BroadsideBattle handle, Work work, const Arguments&... arguments) {
  const std::shared_ptr<LockedBattle> locked = battles().at(handle);
  const std::scoped_lock lock(locked->mutex);
  return std::invoke(work, locked->battle, arguments...);
}

std::string run_tool(const char* const* arguments, std::size_t count) {
  std::vector<const char*> words{"broadside"};
  for (const char* const word : std::span(&required(arguments, "arguments"), count)) {
    words.push_back(&required(word, "an argument"));
  }
  if (count > 0) words.insert(words.begin() + 2, "--json");
  return capture_output([&] {
    const ExitStatus status =
        run_command_line(analysis_commands(), static_cast<int>(words.size()), words.data());
    if (status != ExitStatus::success)
      throw std::runtime_error("the tool failed; see standard error");
  });
}

}  // namespace
}  // namespace broadside

using namespace broadside;

const char* broadside_version() { return BROADSIDE_VERSION; }

const char* broadside_last_error() { return last_error.data(); }

BroadsideStatus broadside_content_load(const char* content_dir, BroadsideContent* content) {
  return store_result(content, [&] {
    ContentSource source;
    if (content_dir != nullptr) source.content_dir = content_dir;
    return contents().add(std::make_shared<const HashedContent>(load_catalog(source)));
  });
}

BroadsideStatus broadside_content_destroy(BroadsideContent content) {
  return guarded([&] { contents().remove(content); });
}

BroadsideStatus broadside_battle_create(BroadsideContent content, const uint8_t* settings,
                                        size_t size, BroadsideBattle* battle) {
  return store_result(battle, [&] {
    return battles().add(
        std::make_shared<LockedBattle>(contents().at(content), view_of(settings, size)));
  });
}

BroadsideStatus broadside_battle_copy(BroadsideBattle battle, BroadsideBattle* copy) {
  const auto add_copy = [](const MessageBattle& original) {
    return battles().add(std::make_shared<LockedBattle>(original));
  };
  return store_result(copy, [&] { return with_battle(battle, add_copy); });
}

BroadsideStatus broadside_battle_destroy(BroadsideBattle battle) {
  return guarded([&] { battles().remove(battle); });
}

BroadsideStatus broadside_battle_describe(BroadsideBattle battle, BroadsideBytes* joined) {
  return store_result(joined, [&] { return with_battle(battle, &MessageBattle::describe); });
}

BroadsideStatus broadside_battle_step(BroadsideBattle battle, const uint8_t* direct, size_t size,
                                      BroadsideBytes* order_result) {
  return store_result(order_result, [&] {
    return with_battle(battle, &MessageBattle::step, view_of(direct, size));
  });
}

BroadsideStatus broadside_battle_events(BroadsideBattle battle, uint32_t team,
                                        BroadsideBytes* event_batch) {
  return store_result(event_batch,
                      [&] { return with_battle(battle, &MessageBattle::events, team); });
}

BroadsideStatus broadside_battle_snapshot(BroadsideBattle battle, uint32_t team,
                                          BroadsideBytes* snapshot) {
  return store_result(snapshot,
                      [&] { return with_battle(battle, &MessageBattle::snapshot, team); });
}

BroadsideStatus broadside_battle_query(BroadsideBattle battle, const uint8_t* query, size_t size,
                                       BroadsideBytes* answer) {
  return store_result(
      answer, [&] { return with_battle(battle, &MessageBattle::answer, view_of(query, size)); });
}

BroadsideStatus broadside_battle_save(BroadsideBattle battle, BroadsideBytes* saved) {
  return store_result(saved, [&] { return with_battle(battle, &MessageBattle::save); });
}

BroadsideStatus broadside_battle_restore(BroadsideBattle battle, const uint8_t* saved,
                                         size_t size) {
  return guarded([&] { with_battle(battle, &MessageBattle::restore, view_of(saved, size)); });
}

BroadsideStatus broadside_battle_hash(BroadsideBattle battle, uint64_t* hash) {
  return store_result(hash, [&] { return with_battle(battle, &MessageBattle::hash); });
}

BroadsideStatus broadside_run_tool(const char* const* arguments, size_t count,
                                   BroadsideBytes* json) {
  return store_result(json, [&] { return run_tool(arguments, count); });
}
