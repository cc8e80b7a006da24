/* The C interface to the simulation: C99, in libbroadside.so. docs/c-interface.md explains it.
 *
 * Messages are those of broadside/v1/broadside.proto, serialized, with no length before them. Any
 * thread may call any function, and calls for one battle take turns. */
#ifndef BROADSIDE_BROADSIDE_H
#define BROADSIDE_BROADSIDE_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming) */
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Handles. 0 is never one, and none is used twice, so a stale handle is only an error. */
typedef uint64_t BroadsideContent;
typedef uint64_t BroadsideBattle;

/* Bytes that the library owns. They stay valid until this thread's next call that returns bytes,
 * and may be passed to that call. A 0 follows them, so text is a C string too. */
typedef struct BroadsideBytes {
  const uint8_t* data;
  size_t size;
} BroadsideBytes;

/* A function that fails changes nothing, and `broadside_last_error` says why. */
typedef enum BroadsideStatus {
  BROADSIDE_OK = 0,
  BROADSIDE_BAD_ARGUMENT = 1, /* A null pointer, bad bytes, or a wrong name, file or number. */
  BROADSIDE_BAD_HANDLE = 2,   /* It is destroyed, of another kind, or was never one. */
  BROADSIDE_FAILED = 3        /* Anything else, such as lack of memory. Destroy the battle. */
} BroadsideStatus;

/* Such as "1.0.0". */
const char* broadside_version(void);

/* The cause of this thread's last failure, in UTF-8. It stays valid until its next failure. */
const char* broadside_last_error(void);

/* Loads the bundled ships, shells and maps, and those of `content_dir` unless it is null. */
BroadsideStatus broadside_content_load(const char* content_dir, BroadsideContent* content);

/* Its battles stay valid. */
BroadsideStatus broadside_content_destroy(BroadsideContent content);

/* Takes a `BattleSettings`. With a size of 0, all have their defaults. */
BroadsideStatus broadside_battle_create(BroadsideContent content, const uint8_t* settings,
                                        size_t size, BroadsideBattle* battle);

/* Makes an independent battle that goes on as this one would. */
BroadsideStatus broadside_battle_copy(BroadsideBattle battle, BroadsideBattle* copy);

BroadsideStatus broadside_battle_destroy(BroadsideBattle battle);

/* Gives a `Joined` with the battle's `settings` and `content`. */
BroadsideStatus broadside_battle_describe(BroadsideBattle battle, BroadsideBytes* joined);

/* Takes a `Direct`, applies its directives, runs its ticks, and gives an `OrderResult`. A directive
 * that is refused is no failure: its result says why. With a size of 0, it runs one tick. */
BroadsideStatus broadside_battle_step(BroadsideBattle battle, const uint8_t* direct, size_t size,
                                      BroadsideBytes* order_result);

/* Gives the `EventBatch` of the last step, and the present `Snapshot`, as team 1 or 2 may know
 * them. Team 0 sees everything. The batch has no `first_number`. */
BroadsideStatus broadside_battle_events(BroadsideBattle battle, uint32_t team,
                                        BroadsideBytes* event_batch);
BroadsideStatus broadside_battle_snapshot(BroadsideBattle battle, uint32_t team,
                                          BroadsideBytes* snapshot);

/* Takes a `Query`, such as `aim`, `armor` or `shot`, and gives its `Answer`. */
BroadsideStatus broadside_battle_query(BroadsideBattle battle, const uint8_t* query, size_t size,
                                       BroadsideBytes* answer);

/* Saved bytes can be restored into any battle with the same content, settings and version of the
 * library, on any machine. Others are refused. */
BroadsideStatus broadside_battle_save(BroadsideBattle battle, BroadsideBytes* saved);
BroadsideStatus broadside_battle_restore(BroadsideBattle battle, const uint8_t* saved, size_t size);

/* It is equal for equal battles. */
BroadsideStatus broadside_battle_hash(BroadsideBattle battle, uint64_t* hash);

/* Runs an offline tool, such as {"table", "iowa_ap"}, and gives what its `--json` prints. */
BroadsideStatus broadside_run_tool(const char* const* arguments, size_t count,
                                   BroadsideBytes* json);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming) */

#endif
