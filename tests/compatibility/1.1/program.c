/* Written against broadside.h of 1.1, and naming all that it has. */

#include <broadside/broadside.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(holds) expect(holds, __LINE__)
#define OK(call) EXPECT((call) == BROADSIDE_OK)

static void expect(int holds, int line) {
  if (holds) return;
  fprintf(stderr, "line %d does not hold; the last error: %s\n", line, broadside_last_error());
  exit(1);
}

static int contains(BroadsideBytes bytes, const char* text) {
  for (size_t at = 0; at + strlen(text) <= bytes.size; ++at) {
    if (memcmp(bytes.data + at, text, strlen(text)) == 0) return 1;
  }
  return 0;
}

static uint64_t hash_of(BroadsideBattle battle) {
  uint64_t hash = 0;
  OK(broadside_battle_hash(battle, &hash));
  return hash;
}

int main(void) {
  /* rules: "detailed" */
  static const uint8_t settings[] = "\012\010detailed";
  /* directives { spawn_ship { ship_class: "iowa" team: 1 } } */
  static const uint8_t direct[] = "\012\012\012\010\012\004iowa\020\001";
  /* armor { ship_class: "iowa" } */
  static const uint8_t query[] = "\032\006\012\004iowa";
  const char* const arguments[] = {"table", "iowa_ap"};
  BroadsideContent content = 0;
  BroadsideBattle battle = 0;
  BroadsideBattle copy = 0;
  BroadsideBytes bytes = {NULL, 0};

  /* Bindings in other languages have these numbers built in. */
  const BroadsideStatus failed = BROADSIDE_FAILED;
  EXPECT(BROADSIDE_OK == 0 && BROADSIDE_BAD_ARGUMENT == 1 && BROADSIDE_BAD_HANDLE == 2);
  EXPECT(failed == 3 && sizeof content == 8 && sizeof battle == 8);
  EXPECT(strchr(broadside_version(), '.') != NULL);

  OK(broadside_content_load(NULL, &content));
  OK(broadside_battle_create(content, settings, sizeof settings - 1, &battle));
  OK(broadside_content_destroy(content));
  OK(broadside_battle_describe(battle, &bytes));
  EXPECT(contains(bytes, "detailed"));
  OK(broadside_battle_query(battle, query, sizeof query - 1, &bytes));
  EXPECT(contains(bytes, "belt"));

  OK(broadside_battle_copy(battle, &copy));
  OK(broadside_battle_step(battle, direct, sizeof direct - 1, &bytes));
  OK(broadside_battle_events(battle, 0, &bytes));
  EXPECT(contains(bytes, "iowa") && hash_of(copy) != hash_of(battle));
  OK(broadside_battle_snapshot(battle, 1, &bytes));
  EXPECT(bytes.size > 0 && bytes.data[bytes.size] == 0);
  OK(broadside_battle_save(battle, &bytes));
  OK(broadside_battle_restore(copy, bytes.data, bytes.size));
  EXPECT(hash_of(copy) == hash_of(battle));

  OK(broadside_battle_destroy(copy));
  OK(broadside_battle_destroy(battle));
  EXPECT(broadside_battle_destroy(battle) == BROADSIDE_BAD_HANDLE);
  EXPECT(broadside_content_load(NULL, NULL) == BROADSIDE_BAD_ARGUMENT);
  OK(broadside_run_tool(arguments, 2, &bytes));
  EXPECT(contains(bytes, "\"range_m\""));
  return 0;
}
