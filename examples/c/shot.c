/* One shell at a battleship. A real host would make and read the messages with its Protobuf
 * library; these few are written out, so that the example needs none. */
#include <broadside/broadside.h>
#include <stdio.h>
#include <stdlib.h>

/* Direct {
 *   directives { spawn_ship { ship_class: "iowa" } }
 *   directives { fire_shell { shell_type: "iowa_ap" from_m { x: 64 y: 1 } velocity_mps { x: -512 }
 * } } step_ticks: 30 } */
static const char direct[] =
    "\x0a\x08\x0a\x06\x0a\x04iowa"
    "\x0a\x2a\x22\x28\x0a\x07iowa_ap"
    "\x12\x12\x09\0\0\0\0\0\0\x50\x40\x11\0\0\0\0\0\0\xf0\x3f"
    "\x1a\x09\x09\0\0\0\0\0\0\x80\xc0"
    "\x10\x1e";

static void check(BroadsideStatus status) {
  if (status == BROADSIDE_OK) return;
  fprintf(stderr, "%s\n", broadside_last_error());
  exit(EXIT_FAILURE);
}

int main(void) {
  const char* const shot[] = {"shot", "iowa_ap", "iowa", "--range-m", "12000"};
  BroadsideContent content = 0;
  BroadsideBattle battle = 0;
  BroadsideBytes bytes;

  check(broadside_content_load(NULL, &content));
  check(broadside_battle_create(content, NULL, 0, &battle));
  check(broadside_battle_step(battle, (const uint8_t*)direct, sizeof direct - 1, &bytes));
  check(broadside_battle_events(battle, 0, &bytes));
  printf("The battle gave an EventBatch of %zu bytes.\n", bytes.size);
  check(broadside_battle_destroy(battle));
  check(broadside_content_destroy(content));

  check(broadside_run_tool(shot, sizeof shot / sizeof *shot, &bytes));
  printf("%s", (const char*)bytes.data);
  return EXIT_SUCCESS;
}
