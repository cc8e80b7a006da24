# Generated from broadside.proto by scripts/generate-godot. Do not edit.
class_name Broadside
## The messages and enums of the protocol.

# Fields keep their names, though Godot has `seed` and `is_connected`.
@warning_ignore_start("shadowed_global_identifier")
@warning_ignore_start("shadowed_variable_base_class")

## How events and snapshots are sent. A director always gets them plain.
enum Encoding {
	## The same as ENCODING_PLAIN, as is a value that the server lacks.
	UNSPECIFIED = 0,
	## As `recap`, `event_batch` and `snapshot`.
	PLAIN = 1,
	## Rounded, and as differences: about a tenth of the bytes.
	COMPACT = 2,
}

## Why a server closed a connection.
enum CloseReason {
	## Never sent.
	UNSPECIFIED = 0,
	## Unreadable, empty, out of order, or invalid (NaN).
	BAD_MESSAGE = 1,
	## Longer than `frame_bytes_max`.
	FRAME_TOO_LARGE = 2,
	## The version in the hello is not supported.
	WRONG_VERSION = 3,
	## No hello came in time.
	HELLO_TIMEOUT = 4,
	## The client did not read what it was sent.
	TOO_SLOW = 5,
	## The server is shutting down.
	SERVER_STOPPING = 6,
	## The token is missing, forged, malformed or expired.
	BAD_TOKEN = 7,
	## Nothing came for `idle_s_max`.
	IDLE = 8,
	## More than `messages_per_s_max`.
	TOO_MANY_MESSAGES = 9,
	## Too many in total, or from this address.
	TOO_MANY_CONNECTIONS = 10,
	## The same client opened a newer connection.
	REPLACED = 11,
}

## The purpose of a compartment. Turrets, engines, steering and magazines are modules.
enum CompartmentKind {
	## Never sent.
	UNSPECIFIED = 0,
	## A hit here does full damage.
	CITADEL = 1,
	## A hit does full damage, and it can explode.
	MAGAZINE = 2,
	## A hit does full damage, and losing it slows the ship.
	ENGINE = 3,
	## While it is out of action, the rudder is stuck.
	STEERING = 4,
	## Any other space in the hull.
	HULL = 5,
	## Any other space above the hull.
	SUPERSTRUCTURE = 6,
	## While it is out of action, its guns do not fire.
	TURRET = 7,
}

## What a battery is, and who fires it.
enum BatteryKind {
	## In a recording of release 1.0. Take it as guns.
	UNSPECIFIED = 0,
	## The player aims and fires it.
	GUNS = 1,
	## It aims and fires by itself, and makes no flash.
	SECONDARY = 2,
	## The player launches torpedoes from it, one turret for each order.
	TUBES = 3,
}

## How a shell does its damage.
enum ShellKind {
	## Never sent.
	UNSPECIFIED = 0,
	## Armor-piercing: it bursts after a delay.
	AP = 1,
	## High explosive: it bursts at the first plate.
	HE = 2,
	## Semi-armor-piercing: as HE, but it can ricochet.
	SAP = 3,
	## It runs straight, under water. It has no drags, and suits any ruleset.
	TORPEDO = 4,
}

## A standard curve of drag coefficient against Mach number.
enum DragTable {
	## Never sent.
	UNSPECIFIED = 0,
	## 1 at every speed.
	NONE = 1,
	## For blunt shells.
	G1 = 2,
	## For long, boat-tailed shells.
	G7 = 3,
}

## A yes-or-no setting that may be left to the server config.
enum Choice {
	## Use the server default.
	UNSPECIFIED = 0,
	## On.
	YES = 1,
	## Off.
	NO = 2,
}

## Who controls a match.
enum MatchKind {
	## The same as MATCH_KIND_PLAYERS.
	UNSPECIFIED = 0,
	## Players command its ships.
	PLAYERS = 1,
	## It has no seats, and its clock runs. Only directors create it.
	DIRECTED = 2,
	## Like a directed match, but it ticks only when a director steps it.
	STEPPED = 3,
}

## What a client does in a match.
enum Role {
	## Not allowed.
	UNSPECIFIED = 0,
	## Takes a seat, and commands its ship.
	PLAYER = 1,
	## Watches both teams.
	SPECTATOR = 2,
	## Watches both teams, and gives `direct` orders. It must be trusted.
	DIRECTOR = 3,
}

## The result of a `resume`.
enum Resumption {
	## None was asked for. A recap follows.
	UNSPECIFIED = 0,
	## No recap: the events that the client missed follow, in batches.
	CONTINUED = 1,
	## The missed events are unavailable. Reset the state; a recap follows.
	FRESH = 2,
}

## Whether other teams see a ship.
enum Visibility {
	## Unchanged.
	UNSPECIFIED = 0,
	## Seen according to range and line of sight.
	NORMAL = 1,
	## Always seen.
	REVEALED = 2,
	## Seen only just after a hit or a collision.
	HIDDEN = 3,
}

## The players who get a value. Spectators and directors get every value.
enum ValueAudience {
	## The same as VALUE_AUDIENCE_NO_PLAYERS.
	UNSPECIFIED = 0,
	## Only spectators and directors.
	NO_PLAYERS = 1,
	## The players of team 1.
	TEAM_1 = 2,
	## The players of team 2.
	TEAM_2 = 3,
	## All players.
	EVERYONE = 4,
}

## Why a request was refused. The connection stays open.
enum Refusal {
	## It was not refused.
	UNSPECIFIED = 0,
	## Join: the client is in a match, or is joining one.
	ALREADY_JOINED = 1,
	## The match has ended or never existed, or none is joined.
	NO_SUCH_MATCH = 2,
	## Join: no room in that role or team.
	MATCH_FULL = 3,
	## No more matches may begin for now.
	SERVER_FULL = 4,
	## The client has no ship, or the named ship does not exist.
	NO_SHIP = 5,
	## Order: the client has used this id, or a higher one.
	STALE_ID = 6,
	## Order or note: more than `orders_per_tick_max`.
	TOO_MANY_ORDERS = 7,
	## A number or a length is outside what its field allows.
	OUT_OF_BOUNDS = 8,
	## The ship has sunk.
	SUNK = 9,
	## Aim or fire: the ship has no such battery.
	UNKNOWN_BATTERY = 10,
	## There is no such shell, or none for this battery and ruleset.
	UNKNOWN_SHELL_TYPE = 11,
	## Fire: no turret is loaded yet.
	RELOADING = 12,
	## Fire or query: the guns do not reach the aim point.
	OUT_OF_RANGE = 13,
	## The match is at its limit of shells in flight.
	TOO_MANY_SHELLS = 14,
	## Fire: every turret of the battery is out of action.
	OUT_OF_ACTION = 15,
	## Repair: the cooldown is not over.
	REPAIR_NOT_READY = 16,
	## Fire: no loaded turret bears on the aim point.
	NOT_ON_TARGET = 17,
	## The client lacks the role or the right.
	NOT_ALLOWED = 18,
	## There is no such class, or players cannot have it.
	UNKNOWN_SHIP_CLASS = 19,
	## There is no such map.
	UNKNOWN_MAP = 20,
	## There is no such ruleset, or the ships cannot fight under it.
	UNKNOWN_RULES = 21,
	## The match has reached its limit of spawned ships.
	TOO_MANY_SHIPS = 22,
	## More than `queries_per_s_max`, or the server is busy.
	TOO_MANY_QUERIES = 23,
	## Note: no recipient is connected.
	NO_RECIPIENT = 24,
	## The server is about to stop. A resume may succeed after that.
	DRAINING = 25,
	## Join: the client has resumed too often. It may try later.
	TOO_MANY_RESUMES = 26,
	## No readable recording of a finished match has that id.
	NO_SUCH_RECORDING = 27,
	## The playback position was dropped. Start again at page 0.
	PLAYBACK_EXPIRED = 28,
	## Pose: the ship of a player would be stuck on land.
	ON_LAND = 29,
	## Pose: `turret_turn_deg` has the wrong length.
	WRONG_TURRET_COUNT = 30,
	## Fire: the guns cannot be raised or lowered far enough.
	ELEVATION_LIMIT = 40,
	## Fire: the ship itself is in the line of fire.
	BLIND_SECTOR = 41,
	## Fire: the aim point is too near for the barrels.
	TOO_CLOSE = 42,
	## Repair: there is no fire, hole or disabled module.
	NOTHING_TO_REPAIR = 43,
	## The ship has no such consumable.
	UNKNOWN_CONSUMABLE = 44,
	## The consumable is used up.
	NO_CHARGES = 45,
	## Its effect or its cooldown is not over.
	CONSUMABLE_NOT_READY = 46,
	## The consumable only heals, and `healable` is 0.
	NOTHING_TO_HEAL = 47,
	## Aim or fire: a secondary battery does both by itself.
	AUTOMATIC_BATTERY = 48,
	## The ship has no such effect, or its class no such upgrade.
	UNKNOWN_EFFECT = 49,
	## The ship is at its limit of effects.
	TOO_MANY_EFFECTS = 50,
	## The match is at its limit of puffs from directors.
	TOO_MUCH_SMOKE = 51,
	## Weapons and consumables are held until `match_started`.
	NOT_STARTED = 60,
	## The battle is over, and waits only for what is in flight.
	MATCH_ENDING = 61,
	## Hold or start: the battle has started.
	ALREADY_STARTED = 62,
	## There is no such mode, or it needs zones that the map lacks.
	UNKNOWN_MODE = 63,
	## Nobody has had a seat with that id.
	NO_SUCH_SEAT = 64,
	## Its player is connected, or it got a ship in this tick.
	SEAT_IN_USE = 65,
	## No bot can command that ship.
	NOT_A_BOT = 66,
	## The match has as many values as it may keep.
	TOO_MANY_VALUES = 67,
	## The hash is not that of the welcome or of the match.
	UNKNOWN_CONTENT = 68,
}

## The kind of steel. Only the ruleset "detailed" tells them apart.
enum ArmorKind {
	## In a recording of release 1.0. Take it as homogeneous.
	UNSPECIFIED = 0,
	## Equally tough throughout.
	HOMOGENEOUS = 1,
	## Its hard face takes off caps and breaks shells.
	FACE_HARDENED = 2,
}

## The outcome of a shot. Only the first three do damage.
enum ShotOutcome {
	## Never sent.
	UNSPECIFIED = 0,
	## It did citadel damage.
	CITADEL = 1,
	## It did penetration damage.
	PENETRATION = 2,
	## It did overpenetration damage.
	OVERPENETRATION = 3,
	## The last plate that it did not penetrate deflected it.
	RICOCHET = 4,
	## The last plate that it did not penetrate stopped it.
	STOPPED = 5,
	## It got through every plate that it met.
	PASSED = 6,
	## It hit no plate.
	MISS = 7,
}

## What a plate did to a shell.
enum PlateOutcome {
	## Never sent.
	UNSPECIFIED = 0,
	## The shell got through.
	PENETRATED = 1,
	## It bounced, and flies on.
	RICOCHET = 2,
	## It ends here.
	STOPPED = 3,
}

## The rule that decided the outcome at a plate.
enum PlateReason {
	## Never sent.
	UNSPECIFIED = 0,
	## Penetrated: its penetration exceeded the armor.
	BEATEN = 1,
	## Penetrated: the plate was too thin to deflect it.
	OVERMATCHED = 2,
	## Stopped: it had too little penetration.
	TOO_THICK = 3,
	## Ricochet: it came in at too flat an angle.
	TOO_OBLIQUE = 4,
	## Stopped: it would bounce, but had just passed a plate.
	NO_ROOM_TO_TURN = 5,
	## Stopped: it had bounced as often as the rules allow.
	TOO_MANY_RICOCHETS = 6,
}

## How a shell ended.
enum EndReason {
	## Never sent.
	UNSPECIFIED = 0,
	## It went off, out of the water.
	BURST = 1,
	## A plate stopped it.
	STOPPED = 2,
	## It ended in the water.
	SPLASH = 3,
	## It struck land.
	TERRAIN = 4,
	## It outlived `shell_lifetime_s`.
	EXPIRED = 5,
	## Its fuze time ran out, but it did not burst.
	DUD = 6,
}

## Which share of the damage of a shell applies.
enum DamageClass {
	## The cause is not a shell.
	UNSPECIFIED = 0,
	## It ended in a citadel, a magazine or an engine room.
	CITADEL = 1,
	## It ended in another compartment.
	PENETRATION = 2,
	## It entered a compartment, and ended outside.
	OVERPENETRATION = 3,
}

## What did damage.
enum DamageCause {
	## Never sent.
	UNSPECIFIED = 0,
	## A direct hit.
	SHELL = 1,
	## Sent about once a second for each fire.
	FIRE = 2,
	## A magazine exploded, and took all remaining hit points.
	DETONATION = 3,
	## A collision with the attacker.
	RAMMING = 4,
	## A `damage_ship` directive.
	DIRECTOR = 5,
	## The ship foundered or capsized, and lost all that was left.
	FLOODING = 6,
	## The `torpedo_ended` before it explains the amount.
	TORPEDO = 7,
}

## What can happen to a compartment. Each fire and each flooding that starts also ends, at the
## latest just after its ship sinks; or, with no event, at `ship_removed` or `match_ended`.
enum CompartmentChange {
	## Never sent.
	UNSPECIFIED = 0,
	## By a shell, or by the heat of its neighbors.
	FIRE_STARTED = 1,
	## It burnt out, or water or a repair put it out.
	FIRE_ENDED = 2,
	## It has its first hole below the waterline.
	FLOODING_STARTED = 3,
	## Its holes are plugged. Pumping out takes longer.
	FLOODING_ENDED = 4,
	## It is out of action for a time.
	MODULE_DISABLED = 5,
	## It is permanently out of action.
	MODULE_DESTROYED = 6,
	## It works again.
	MODULE_RESTORED = 7,
}

## Why a ship sank.
enum SinkingCause {
	## In a recording of release 1.0. Take it as damage.
	UNSPECIFIED = 0,
	## It lost its last hit points.
	DAMAGE = 1,
	## It took in more water than it could carry.
	FOUNDERED = 2,
	## It listed too far.
	CAPSIZED = 3,
}

## How far a match has come. It is in the battle unless an event says otherwise.
enum Phase {
	## Never sent.
	UNSPECIFIED = 0,
	## For players or a director. Ships and weapons are held.
	WAITING = 1,
	## Ships and weapons are still held.
	COUNTDOWN = 2,
	## It begins with `match_started`.
	BATTLE = 3,
	## Weapons are held, and the verdict waits for what is in flight.
	ENDING = 4,
}

## Why a match ended.
enum MatchEndReason {
	## Never sent.
	UNSPECIFIED = 0,
	## A team has no ship afloat.
	SUNK = 1,
	## No player or director has been connected for a while.
	ABANDONED = 2,
	## The team that leads wins: on points, or else on hit points.
	TIME = 3,
	## A director ended it.
	DIRECTOR = 4,
	## A team reached `points_to_win`, or fell to 0.
	POINTS = 5,
	## Nobody has commanded the ships of one team for a while.
	FORFEIT = 6,
}

## What a field takes from a row. Each type but MESSAGE first takes one number, n.
enum CompactType {
	## Never sent.
	UNSPECIFIED = 0,
	## A message with all of `fields`.
	MESSAGE = 1,
	## The nth of `fields`, counting from 1; or nothing if n is 0.
	CHOICE = 2,
	## The only one of `fields`, n times.
	LIST = 3,
	## The nth name, counting from 1; or the empty string if n is 0.
	NAME = 4,
	## n times `scale`, as an unsigned integer, a bool or an enum.
	UNSIGNED = 5,
	## n times `scale`, as a zigzag integer.
	SIGNED = 6,
	## n divided by `scale`, as a float.
	FLOAT = 7,
	## n divided by `scale`, as a double.
	DOUBLE = 8,
}


## A message from a client. The first must be `hello`.
class PbClientMessage extends BroadsideMessage:
	## The name of the field of this `oneof` that is set, or empty.
	var kind: StringName
	## Answered with `welcome`.
	var hello: PbHello:
		set(new):
			hello = new
			kind = &"hello"
	## Answered with `joined` or `join_refused`.
	var join: PbJoin:
		set(new):
			join = new
			kind = &"join"
	## Answered with `order_result`.
	var order: PbOrder:
		set(new):
			order = new
			kind = &"order"
	## Answered with `pong`.
	var ping: PbPing:
		set(new):
			ping = new
			kind = &"ping"
	## Answered with `match_list`.
	var list_matches: PbListMatches:
		set(new):
			list_matches = new
			kind = &"list_matches"
	## Answered with `match_created`.
	var create_match: PbCreateMatch:
		set(new):
			create_match = new
			kind = &"create_match"
	## Answered with `left_match`.
	var leave: PbLeave:
		set(new):
			leave = new
			kind = &"leave"
	## Answered with `answer`.
	var query: PbQuery:
		set(new):
			query = new
			kind = &"query"
	## Answered only if it is refused, with `note_refused`.
	var note: PbNote:
		set(new):
			note = new
			kind = &"note"
	const _FIELDS := {
		1: [&"hello", Type.MESSAGE, false, &"kind", PbHello],
		2: [&"join", Type.MESSAGE, false, &"kind", PbJoin],
		3: [&"order", Type.MESSAGE, false, &"kind", PbOrder],
		4: [&"ping", Type.MESSAGE, false, &"kind", PbPing],
		5: [&"list_matches", Type.MESSAGE, false, &"kind", PbListMatches],
		6: [&"create_match", Type.MESSAGE, false, &"kind", PbCreateMatch],
		7: [&"leave", Type.MESSAGE, false, &"kind", PbLeave],
		8: [&"query", Type.MESSAGE, false, &"kind", PbQuery],
		9: [&"note", Type.MESSAGE, false, &"kind", PbNote],
	}
	func field_table() -> Dictionary: return _FIELDS


## A message from the server. A client skips kinds that it does not know.
class PbServerMessage extends BroadsideMessage:
	## The name of the field of this `oneof` that is set, or empty.
	var kind: StringName
	## Sent once, as the first message.
	var welcome: PbWelcome:
		set(new):
			welcome = new
			kind = &"welcome"
	## Followed by `recap` and `snapshot`: the whole state.
	var joined: PbJoined:
		set(new):
			joined = new
			kind = &"joined"
	## The client may try again.
	var join_refused: PbJoinRefused:
		set(new):
			join_refused = new
			kind = &"join_refused"
	## The history that a joining client needs; may repeat.
	var recap: PbRecap:
		set(new):
			recap = new
			kind = &"recap"
	## One for each order.
	var order_result: PbOrderResult:
		set(new):
			order_result = new
			kind = &"order_result"
	## Never dropped.
	var event_batch: PbEventBatch:
		set(new):
			event_batch = new
			kind = &"event_batch"
	## Skipped when a newer one is ready before it is sent.
	var snapshot: PbSnapshot:
		set(new):
			snapshot = new
			kind = &"snapshot"
	## Sent at once, not with the next flush.
	var pong: PbPong:
		set(new):
			pong = new
			kind = &"pong"
	## Sent once, as the last message.
	var closing: PbClosing:
		set(new):
			closing = new
			kind = &"closing"
	## One for each `list_matches`.
	var match_list: PbMatchList:
		set(new):
			match_list = new
			kind = &"match_list"
	## One for each `create_match`.
	var match_created: PbMatchCreated:
		set(new):
			match_created = new
			kind = &"match_created"
	## No more messages of that match follow.
	var left_match: PbLeftMatch:
		set(new):
			left_match = new
			kind = &"left_match"
	## One for each query, in any order.
	var answer: PbAnswer:
		set(new):
			answer = new
			kind = &"answer"
	## From a director to a player, or the reverse.
	var note: PbNote:
		set(new):
			note = new
			kind = &"note"
	## The note was not delivered.
	var note_refused: PbNoteRefused:
		set(new):
			note_refused = new
			kind = &"note_refused"
	## Only to directors: a player came, went or changed ships.
	var player_status: PbPlayerStatus:
		set(new):
			player_status = new
			kind = &"player_status"
	## It comes before the messages that use its names.
	var compact_names: PbCompactNames:
		set(new):
			compact_names = new
			kind = &"compact_names"
	## In place of `event_batch` or `recap`.
	var compact_events: PbCompactEvents:
		set(new):
			compact_events = new
			kind = &"compact_events"
	## In place of `snapshot`.
	var compact_snapshot: PbCompactSnapshot:
		set(new):
			compact_snapshot = new
			kind = &"compact_snapshot"
	const _FIELDS := {
		1: [&"welcome", Type.MESSAGE, false, &"kind", PbWelcome],
		2: [&"joined", Type.MESSAGE, false, &"kind", PbJoined],
		3: [&"join_refused", Type.MESSAGE, false, &"kind", PbJoinRefused],
		4: [&"recap", Type.MESSAGE, false, &"kind", PbRecap],
		5: [&"order_result", Type.MESSAGE, false, &"kind", PbOrderResult],
		6: [&"event_batch", Type.MESSAGE, false, &"kind", PbEventBatch],
		7: [&"snapshot", Type.MESSAGE, false, &"kind", PbSnapshot],
		8: [&"pong", Type.MESSAGE, false, &"kind", PbPong],
		9: [&"closing", Type.MESSAGE, false, &"kind", PbClosing],
		10: [&"match_list", Type.MESSAGE, false, &"kind", PbMatchList],
		11: [&"match_created", Type.MESSAGE, false, &"kind", PbMatchCreated],
		12: [&"left_match", Type.MESSAGE, false, &"kind", PbLeftMatch],
		13: [&"answer", Type.MESSAGE, false, &"kind", PbAnswer],
		14: [&"note", Type.MESSAGE, false, &"kind", PbNote],
		15: [&"note_refused", Type.MESSAGE, false, &"kind", PbNoteRefused],
		20: [&"player_status", Type.MESSAGE, false, &"kind", PbPlayerStatus],
		16: [&"compact_names", Type.MESSAGE, false, &"kind", PbCompactNames],
		17: [&"compact_events", Type.MESSAGE, false, &"kind", PbCompactEvents],
		18: [&"compact_snapshot", Type.MESSAGE, false, &"kind", PbCompactSnapshot],
	}
	func field_table() -> Dictionary: return _FIELDS


## Opens a connection.
class PbHello extends BroadsideMessage:
	## 1 for this schema. Additions to the schema do not raise it.
	var protocol_version: int
	## Shown to others, if there is no token. No control characters.
	var player_name: String
	## A join token, if the server has a secret.
	var token: String
	## The key from an earlier welcome, to resume; or empty.
	var resume_key: PackedByteArray
	## How it wants events and snapshots.
	var encoding: Broadside.Encoding
	## Leaves `content` out of `welcome` and `joined`. A query gets it.
	var omit_content: bool
	const _FIELDS := {
		1: [&"protocol_version", Type.UNSIGNED, false, &"", null],
		2: [&"player_name", Type.STRING, false, &"", null],
		3: [&"token", Type.STRING, false, &"", null],
		4: [&"resume_key", Type.BYTES, false, &"", null],
		5: [&"encoding", Type.UNSIGNED, false, &"", null],
		6: [&"omit_content", Type.BOOL, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## Tells a client what it needs before it joins a match.
class PbWelcome extends BroadsideMessage:
	## The version that this connection uses.
	var protocol_version: int
	## Such as "1.0.0", for display.
	var server_version: String
	## Identifies this connection in the server log.
	var client_id: int
	## Ticks per second in the matches that this server creates.
	var tick_hz: float
	## How often order results, events and snapshots are sent.
	var flush_hz: float
	## The limits that the client must stay within.
	var limits: PbLimits
	## The ships, shells and maps that other messages name.
	var content: PbContent
	## Keep it secret: without tokens, it proves who owns a seat.
	var resume_key: PackedByteArray
	## Hexadecimal digits that identify `content`, sent or omitted.
	var content_hash: String
	## Present if the compact encoding is used.
	var compact_layout: PbCompactLayout
	const _FIELDS := {
		1: [&"protocol_version", Type.UNSIGNED, false, &"", null],
		2: [&"server_version", Type.STRING, false, &"", null],
		3: [&"client_id", Type.UNSIGNED, false, &"", null],
		4: [&"tick_hz", Type.DOUBLE, false, &"", null],
		5: [&"flush_hz", Type.DOUBLE, false, &"", null],
		6: [&"limits", Type.MESSAGE, false, &"", PbLimits],
		7: [&"content", Type.MESSAGE, false, &"", PbContent],
		8: [&"resume_key", Type.BYTES, false, &"", null],
		9: [&"content_hash", Type.STRING, false, &"", null],
		10: [&"compact_layout", Type.MESSAGE, false, &"", PbCompactLayout],
	}
	func field_table() -> Dictionary: return _FIELDS


## The limits that the server enforces on each client.
class PbLimits extends BroadsideMessage:
	## A longer message from the client closes the connection.
	var frame_bytes_max: int
	## The longest player or match name, in UTF-8 bytes.
	var name_bytes_max: int
	## More from one client within a tick are refused.
	var orders_per_tick_max: int
	## A client that falls this far behind is closed.
	var outbox_bytes_max: int
	## The most seats in both teams together.
	var seats_per_match_max: int
	## The largest coordinate of a point in an order.
	var position_max_m: float
	## Replaces `frame_bytes_max` for a director.
	var director_frame_bytes_max: int
	## The average rate; a burst may use one second of it.
	var queries_per_s_max: float
	## The longest payload of a note.
	var note_bytes_max: int
	## The average rate. Up to `idle_s_max` of it is saved.
	var messages_per_s_max: float
	## A client that sends nothing for this long is closed.
	var idle_s_max: float
	## How long missed events are kept for a resume.
	var resume_s_max: float
	const _FIELDS := {
		1: [&"frame_bytes_max", Type.UNSIGNED, false, &"", null],
		2: [&"name_bytes_max", Type.UNSIGNED, false, &"", null],
		3: [&"orders_per_tick_max", Type.UNSIGNED, false, &"", null],
		4: [&"outbox_bytes_max", Type.UNSIGNED, false, &"", null],
		5: [&"seats_per_match_max", Type.UNSIGNED, false, &"", null],
		6: [&"position_max_m", Type.DOUBLE, false, &"", null],
		7: [&"director_frame_bytes_max", Type.UNSIGNED, false, &"", null],
		8: [&"queries_per_s_max", Type.DOUBLE, false, &"", null],
		9: [&"note_bytes_max", Type.UNSIGNED, false, &"", null],
		10: [&"messages_per_s_max", Type.DOUBLE, false, &"", null],
		11: [&"idle_s_max", Type.DOUBLE, false, &"", null],
		12: [&"resume_s_max", Type.DOUBLE, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## Asks for the match time.
class PbPing extends BroadsideMessage:
	## Any finite number, such as the local clock.
	var client_time_s: float
	const _FIELDS := {
		1: [&"client_time_s", Type.DOUBLE, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## Answers a ping. Add half the round trip to `time_s` to get the match time on arrival.
class PbPong extends BroadsideMessage:
	## Copied from the ping.
	var client_time_s: float
	## The match that the client is in, or 0.
	var match_id: int
	## The time in that match when the ping was read.
	var time_s: float
	const _FIELDS := {
		1: [&"client_time_s", Type.DOUBLE, false, &"", null],
		2: [&"match_id", Type.UNSIGNED, false, &"", null],
		3: [&"time_s", Type.DOUBLE, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## The last message on a connection.
class PbClosing extends BroadsideMessage:
	## The reason as a code.
	var reason: Broadside.CloseReason
	## The reason as text. Its wording may change.
	var detail: String
	## Whether to reconnect. Rely on this, since reasons may be added.
	var may_resume: bool
	const _FIELDS := {
		1: [&"reason", Type.UNSIGNED, false, &"", null],
		2: [&"detail", Type.STRING, false, &"", null],
		3: [&"may_resume", Type.BOOL, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## The ships, shells and maps that a server has.
class PbContent extends BroadsideMessage:
	## Their names are unique.
	var ship_classes: Array[PbShipClass]
	## Their names are unique.
	var shell_types: Array[PbShellType]
	## The map of a match is in its settings.
	var map_names: Array[String]
	## The names of the rulesets.
	var rulesets: Array[String]
	## The names of the game modes.
	var modes: Array[String]
	const _FIELDS := {
		1: [&"ship_classes", Type.MESSAGE, true, &"", PbShipClass],
		2: [&"shell_types", Type.MESSAGE, true, &"", PbShellType],
		3: [&"map_names", Type.STRING, true, &"", null],
		4: [&"rulesets", Type.STRING, true, &"", null],
		20: [&"modes", Type.STRING, true, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## A kind of ship.
class PbShipClass extends BroadsideMessage:
	## Such as "iowa".
	var name: String
	## The initial hit points; 0 if it cannot sink.
	var hit_points: float
	## The lowest corner of the bounds of its armor.
	var ship_min_m: Vector3
	## The opposite corner.
	var ship_max_m: Vector3
	## How it moves.
	var handling: PbHandling
	## Orders refer to them by index, from 0.
	var batteries: Array[PbBattery]
	## The [extra] table of its file, or empty.
	var extra_json: String
	## Snapshots refer to them by index, from 0.
	var compartments: Array[PbCompartment]
	## Snapshots list them in this order.
	var turrets: Array[PbTurret]
	## It is seen from this far, unless it has just fired.
	var detection_m: float
	## Snapshots list them in this order.
	var consumables: Array[PbConsumable]
	## Lasting effects that it has, or may be given.
	var upgrades: Array[PbUpgrade]
	## Just after it fires, smoke hides it only beyond this.
	var smoke_firing_detection_m: float
	const _FIELDS := {
		1: [&"name", Type.STRING, false, &"", null],
		2: [&"hit_points", Type.DOUBLE, false, &"", null],
		3: [&"ship_min_m", Type.VECTOR, false, &"", null],
		4: [&"ship_max_m", Type.VECTOR, false, &"", null],
		5: [&"handling", Type.MESSAGE, false, &"", PbHandling],
		6: [&"batteries", Type.MESSAGE, true, &"", PbBattery],
		7: [&"extra_json", Type.STRING, false, &"", null],
		8: [&"compartments", Type.MESSAGE, true, &"", PbCompartment],
		9: [&"turrets", Type.MESSAGE, true, &"", PbTurret],
		10: [&"detection_m", Type.DOUBLE, false, &"", null],
		11: [&"consumables", Type.MESSAGE, true, &"", PbConsumable],
		12: [&"upgrades", Type.MESSAGE, true, &"", PbUpgrade],
		13: [&"smoke_firing_detection_m", Type.DOUBLE, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## What an effect does to a ship while it lasts. A scale that is absent is 1. Of several
## effects, the scales multiply, the healing adds up, and the largest of each other value
## counts.
class PbModifiers extends BroadsideMessage:
	## The name of the field of this `oneof` that is set, or empty.
	var speed: StringName
	## The name of the field of this `oneof` that is set, or empty.
	var reload: StringName
	## The name of the field of this `oneof` that is set, or empty.
	var gun_range: StringName
	## The name of the field of this `oneof` that is set, or empty.
	var dispersion: StringName
	## The name of the field of this `oneof` that is set, or empty.
	var damage: StringName
	## The name of the field of this `oneof` that is set, or empty.
	var detection: StringName
	## Multiplies its top speed; from 0 to 10.
	var speed_scale: float:
		set(new):
			speed_scale = new
			speed = &"speed_scale"
	## Multiplies its reload times; from 0.01 to 100.
	var reload_scale: float:
		set(new):
			reload_scale = new
			reload = &"reload_scale"
	## Multiplies `range_max_m` of its guns; from 0 to 10.
	var range_scale: float:
		set(new):
			range_scale = new
			gun_range = &"range_scale"
	## Multiplies the dispersion of its guns; from 0 to 10.
	var dispersion_scale: float:
		set(new):
			dispersion_scale = new
			dispersion = &"dispersion_scale"
	## Multiplies the damage of what it fires; from 0 to 100.
	var damage_scale: float:
		set(new):
			damage_scale = new
			damage = &"damage_scale"
	## Multiplies its `detection_m`; from 0 to 10.
	var detection_scale: float:
		set(new):
			detection_scale = new
			detection = &"detection_scale"
	## It regains this share of its full hit points, up to `healable`.
	var heal_share_per_s: float
	## It sees every ship this near, through smoke and land.
	var ship_sight_m: float
	## It sees every torpedo this near, through land.
	var torpedo_sight_m: float
	## It lays puffs of smoke of this radius; up to 5,000.
	var smoke_radius_m: float
	## Each puff lasts this long; up to 3,600.
	var smoke_life_s: float
	const _FIELDS := {
		1: [&"speed_scale", Type.DOUBLE, false, &"speed", null],
		2: [&"reload_scale", Type.DOUBLE, false, &"reload", null],
		3: [&"range_scale", Type.DOUBLE, false, &"gun_range", null],
		4: [&"dispersion_scale", Type.DOUBLE, false, &"dispersion", null],
		5: [&"damage_scale", Type.DOUBLE, false, &"damage", null],
		6: [&"detection_scale", Type.DOUBLE, false, &"detection", null],
		7: [&"heal_share_per_s", Type.DOUBLE, false, &"", null],
		8: [&"ship_sight_m", Type.DOUBLE, false, &"", null],
		9: [&"torpedo_sight_m", Type.DOUBLE, false, &"", null],
		10: [&"smoke_radius_m", Type.DOUBLE, false, &"", null],
		11: [&"smoke_life_s", Type.DOUBLE, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## An effect that a player starts. Its modifiers say what it is: smoke, a heal, radar and so
## on.
class PbConsumable extends BroadsideMessage:
	## Such as "smoke", "heal", "radar", "hydrophone" or "engine_boost".
	var name: String
	## How often it can be used.
	var charges: int
	## How long its effect lasts.
	var duration_s: float
	## The time from the end of its effect until it can be used again.
	var cooldown_s: float
	## Its effect.
	var modifiers: PbModifiers
	const _FIELDS := {
		1: [&"name", Type.STRING, false, &"", null],
		2: [&"charges", Type.UNSIGNED, false, &"", null],
		3: [&"duration_s", Type.DOUBLE, false, &"", null],
		4: [&"cooldown_s", Type.DOUBLE, false, &"", null],
		5: [&"modifiers", Type.MESSAGE, false, &"", PbModifiers],
	}
	func field_table() -> Dictionary: return _FIELDS


## An effect with no end.
class PbUpgrade extends BroadsideMessage:
	## The name that `add_effect` and `remove_effect` use.
	var name: String
	## Its effect.
	var modifiers: PbModifiers
	## Whether each ship of the class starts with it.
	var fitted: bool
	const _FIELDS := {
		1: [&"name", Type.STRING, false, &"", null],
		2: [&"modifiers", Type.MESSAGE, false, &"", PbModifiers],
		3: [&"fitted", Type.BOOL, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## A space in a ship.
class PbCompartment extends BroadsideMessage:
	## The name that events use.
	var name: String
	## Its purpose.
	var kind: Broadside.CompartmentKind
	## The center of its bounds, in the ship frame.
	var ship_center_m: Vector3
	const _FIELDS := {
		1: [&"name", Type.STRING, false, &"", null],
		2: [&"kind", Type.UNSIGNED, false, &"", null],
		3: [&"ship_center_m", Type.VECTOR, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## How a ship responds to throttle and rudder.
class PbHandling extends BroadsideMessage:
	## The speed at full throttle.
	var speed_max_mps: float
	## The top speed astern, as a share of that ahead.
	var astern_share: float
	## How fast the speed approaches the ordered one.
	var acceleration_mps2: float
	## The radius at full rudder.
	var turning_radius_m: float
	## The time from amidships to hard over.
	var rudder_shift_s: float
	## The share of its speed that full rudder costs.
	var turn_speed_loss_share: float
	## The outward heel at full speed and full rudder.
	var heel_deg: float
	const _FIELDS := {
		1: [&"speed_max_mps", Type.DOUBLE, false, &"", null],
		2: [&"astern_share", Type.DOUBLE, false, &"", null],
		3: [&"acceleration_mps2", Type.DOUBLE, false, &"", null],
		4: [&"turning_radius_m", Type.DOUBLE, false, &"", null],
		5: [&"rudder_shift_s", Type.DOUBLE, false, &"", null],
		6: [&"turn_speed_loss_share", Type.DOUBLE, false, &"", null],
		7: [&"heel_deg", Type.DOUBLE, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## Turrets that are aimed and fired together.
class PbBattery extends BroadsideMessage:
	## Such as "main".
	var name: String
	## The names of what it can fire; the first is its default.
	var shell_types: Array[String]
	## The time between two salvos of a turret.
	var reload_s: float
	## An order to fire guns farther is refused.
	var range_max_m: float
	## What it is.
	var kind: Broadside.BatteryKind
	## For tubes: the angle between neighboring torpedoes.
	var spread_deg: float
	const _FIELDS := {
		1: [&"name", Type.STRING, false, &"", null],
		2: [&"shell_types", Type.STRING, true, &"", null],
		3: [&"reload_s", Type.DOUBLE, false, &"", null],
		4: [&"range_max_m", Type.DOUBLE, false, &"", null],
		5: [&"kind", Type.UNSIGNED, false, &"", null],
		6: [&"spread_deg", Type.DOUBLE, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## Guns that turn together. A bearing is an angle about +Y in the ship frame: 0 is ahead and 90
## is to port.
class PbTurret extends BroadsideMessage:
	## The name that `plate_hit.part` uses.
	var name: String
	## An index into `ShipClass.batteries`.
	var battery: int
	## A point on the vertical axis that it turns about.
	var ship_pivot_m: Vector3
	## One for each gun, while it is at rest.
	var ship_muzzles_m: Array[Vector3]
	## The bearing of its guns as it is modeled.
	var rest_deg: float
	## How fast it turns.
	var traverse_dps: float
	## The start of its arc, which includes `rest_deg`.
	var arc_from_deg: float
	## The end of its arc. With an arc of 360 it turns freely.
	var arc_to_deg: float
	## The lowest elevation of its guns, in the ship frame.
	var elevation_min_deg: float
	## The highest elevation.
	var elevation_max_deg: float
	## In rising order, within its arc.
	var blind_sectors: Array[PbBlindSector]
	const _FIELDS := {
		1: [&"name", Type.STRING, false, &"", null],
		2: [&"battery", Type.UNSIGNED, false, &"", null],
		3: [&"ship_pivot_m", Type.VECTOR, false, &"", null],
		4: [&"ship_muzzles_m", Type.VECTOR, true, &"", null],
		5: [&"rest_deg", Type.DOUBLE, false, &"", null],
		6: [&"traverse_dps", Type.DOUBLE, false, &"", null],
		7: [&"arc_from_deg", Type.DOUBLE, false, &"", null],
		8: [&"arc_to_deg", Type.DOUBLE, false, &"", null],
		9: [&"elevation_min_deg", Type.DOUBLE, false, &"", null],
		10: [&"elevation_max_deg", Type.DOUBLE, false, &"", null],
		11: [&"blind_sectors", Type.MESSAGE, true, &"", PbBlindSector],
	}
	func field_table() -> Dictionary: return _FIELDS


## Bearings on which the ship itself is in the line of fire of a turret. They are sampled every
## 2 degrees with the other turrets at rest, so they are only a guide: the server tests each
## shot.
class PbBlindSector extends BroadsideMessage:
	## The first bearing, counted as `arc_from_deg` is.
	var from_deg: float
	## The last bearing, which is higher.
	var to_deg: float
	## From this elevation up, the line is clear.
	var clear_elevation_deg: float
	const _FIELDS := {
		1: [&"from_deg", Type.FLOAT, false, &"", null],
		2: [&"to_deg", Type.FLOAT, false, &"", null],
		3: [&"clear_elevation_deg", Type.FLOAT, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## A kind of shell.
class PbShellType extends BroadsideMessage:
	## Such as "iowa_ap".
	var name: String
	## AP, HE or SAP.
	var kind: Broadside.ShellKind
	## Its diameter.
	var caliber_mm: float
	## Its mass.
	var mass_kg: float
	## Its speed as it leaves the gun.
	var muzzle_speed_mps: float
	## The hit points that a citadel hit takes.
	var damage: float
	## One for each ruleset that it can be used with.
	var drags: Array[PbShellDrag]
	## The [extra] table of its file as a JSON object, or empty.
	var extra_json: String
	## Only for a torpedo.
	var torpedo: PbTorpedoType
	const _FIELDS := {
		1: [&"name", Type.STRING, false, &"", null],
		2: [&"kind", Type.UNSIGNED, false, &"", null],
		3: [&"caliber_mm", Type.DOUBLE, false, &"", null],
		4: [&"mass_kg", Type.DOUBLE, false, &"", null],
		5: [&"muzzle_speed_mps", Type.DOUBLE, false, &"", null],
		6: [&"damage", Type.DOUBLE, false, &"", null],
		7: [&"drags", Type.MESSAGE, true, &"", PbShellDrag],
		8: [&"extra_json", Type.STRING, false, &"", null],
		9: [&"torpedo", Type.MESSAGE, false, &"", PbTorpedoType],
	}
	func field_table() -> Dictionary: return _FIELDS


## How a torpedo runs. Unlike a shell, it lives in match time.
class PbTorpedoType extends BroadsideMessage:
	## The same over its whole run.
	var speed_mps: float
	## It expires after this distance.
	var range_m: float
	## Before this distance it is a dud.
	var arming_m: float
	## It passes under a ship that draws less.
	var depth_m: float
	## An enemy ship sees it from this far.
	var detection_m: float
	const _FIELDS := {
		1: [&"speed_mps", Type.DOUBLE, false, &"", null],
		2: [&"range_m", Type.DOUBLE, false, &"", null],
		3: [&"arming_m", Type.DOUBLE, false, &"", null],
		4: [&"depth_m", Type.DOUBLE, false, &"", null],
		5: [&"detection_m", Type.DOUBLE, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## Drag slows a shell by area_per_mass * table(Mach) * density * speed^2. A client needs this
## only to lead a target by itself; arcs are drawn from their knots.
class PbShellDrag extends BroadsideMessage:
	## The ruleset that this applies to.
	var rules: String
	## It includes the drag coefficient of the shell.
	var area_per_mass_m2_per_kg: float
	## The curve that it follows.
	var table: Broadside.DragTable
	const _FIELDS := {
		1: [&"rules", Type.STRING, false, &"", null],
		2: [&"area_per_mass_m2_per_kg", Type.DOUBLE, false, &"", null],
		3: [&"table", Type.UNSIGNED, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## A rectangle of sea, centered on the origin.
class PbMap extends BroadsideMessage:
	## Such as "archipelago".
	var name: String
	## The distance between the borders along X.
	var size_x_m: float
	## The distance between the borders along Z.
	var size_z_m: float
	## A `land` query gives their meshes.
	var islands: Array[PbIsland]
	## The [extra] table of its file as a JSON object, or empty.
	var extra_json: String
	## They count only in the mode "domination".
	var zones: Array[PbZone]
	const _FIELDS := {
		1: [&"name", Type.STRING, false, &"", null],
		2: [&"size_x_m", Type.DOUBLE, false, &"", null],
		3: [&"size_z_m", Type.DOUBLE, false, &"", null],
		4: [&"islands", Type.MESSAGE, true, &"", PbIsland],
		5: [&"extra_json", Type.STRING, false, &"", null],
		20: [&"zones", Type.MESSAGE, true, &"", PbZone],
	}
	func field_table() -> Dictionary: return _FIELDS


## A circle of sea that a team can capture. A ship is inside when its origin is.
class PbZone extends BroadsideMessage:
	## Such as "A"; unique within its map.
	var name: String
	## The X of its center.
	var x_m: float
	## The Z of its center.
	var z_m: float
	## Its radius.
	var radius_m: float
	const _FIELDS := {
		1: [&"name", Type.STRING, false, &"", null],
		2: [&"x_m", Type.DOUBLE, false, &"", null],
		3: [&"z_m", Type.DOUBLE, false, &"", null],
		4: [&"radius_m", Type.DOUBLE, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## The rough shape of an island, for steering and for drawing a chart.
class PbIsland extends BroadsideMessage:
	## x, z of each corner of a convex polygon round its shore.
	var outline_m: Array[float]
	## The height of its highest point.
	var height_m: float
	const _FIELDS := {
		1: [&"outline_m", Type.FLOAT, true, &"", null],
		2: [&"height_m", Type.FLOAT, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## Asks which matches are running.
class PbListMatches extends BroadsideMessage:
	## Lists only higher ids, to get the next page.
	var after_match_id: int
	const _FIELDS := {
		1: [&"after_match_id", Type.UNSIGNED, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## Running matches, oldest first.
class PbMatchList extends BroadsideMessage:
	## At most 200.
	var matches: Array[PbMatchInfo]
	## Whether there are others after the last.
	var more: bool
	const _FIELDS := {
		1: [&"matches", Type.MESSAGE, true, &"", PbMatchInfo],
		2: [&"more", Type.BOOL, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## The public details of a match. They say nothing about any ship.
class PbMatchInfo extends BroadsideMessage:
	## The id to join it with.
	var match_id: int
	## As its creator gave it; it may be empty.
	var name: String
	## The name of the map.
	var map_name: String
	## The name of the ruleset.
	var rules: String
	## In both teams together; 0 if it is directed or stepped.
	var seats: int
	## For each team, how many more players it takes.
	var free_seats: Array[int]
	## How many are connected.
	var players: int
	## How long it has run.
	var time_s: float
	## The longest that its battle lasts; 0 if there is no limit.
	var duration_s: float
	## Whether the client that asked may watch it.
	var allows_spectators: bool
	## The name of the game mode.
	var mode: String
	## How far it has come.
	var phase: Broadside.Phase
	const _FIELDS := {
		1: [&"match_id", Type.UNSIGNED, false, &"", null],
		2: [&"name", Type.STRING, false, &"", null],
		3: [&"map_name", Type.STRING, false, &"", null],
		4: [&"rules", Type.STRING, false, &"", null],
		5: [&"seats", Type.UNSIGNED, false, &"", null],
		6: [&"free_seats", Type.UNSIGNED, true, &"", null],
		7: [&"players", Type.UNSIGNED, false, &"", null],
		8: [&"time_s", Type.DOUBLE, false, &"", null],
		9: [&"duration_s", Type.DOUBLE, false, &"", null],
		10: [&"allows_spectators", Type.BOOL, false, &"", null],
		20: [&"mode", Type.STRING, false, &"", null],
		21: [&"phase", Type.UNSIGNED, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## Creates a match, which the client may then join. A field that is 0 or empty takes the server
## default.
class PbCreateMatch extends BroadsideMessage:
	## Shown in lists. It has no control characters.
	var name: String
	## Who controls the match.
	var kind: Broadside.MatchKind
	## One of `Content.map_names`.
	var map_name: String
	## One of `Content.rulesets`.
	var rules: String
	## In both teams together.
	var seats: int
	## A directed or stepped match has no limit unless this is set.
	var duration_s: float
	## Whether bots fill the seats, and give them up to players.
	var bots: Broadside.Choice
	## Whether a team is sent only the ships that it has spotted.
	var fog_of_war: Broadside.Choice
	## It cannot allow what the server forbids.
	var allows_spectators: Broadside.Choice
	## Whether players who join match 0 may be seated in it.
	var is_public: bool
	## One of `Content.modes`. With no seats, the default is "sandbox".
	var mode: String
	## It waits until this many players are connected.
	var players_to_start: int
	## It waits no longer than this; up to 3,600.
	var wait_s: float
	## The time from then to the start; up to 3,600.
	var countdown_s: float
	## It waits until a director sends `start_match`.
	var hold_start: bool
	## From 5 to 240.
	var tick_hz: float
	## From 0.1 to 10.
	var time_scale: float
	## The same seed and orders give the same match.
	var seed: int
	const _FIELDS := {
		1: [&"name", Type.STRING, false, &"", null],
		2: [&"kind", Type.UNSIGNED, false, &"", null],
		3: [&"map_name", Type.STRING, false, &"", null],
		4: [&"rules", Type.STRING, false, &"", null],
		5: [&"seats", Type.UNSIGNED, false, &"", null],
		6: [&"duration_s", Type.DOUBLE, false, &"", null],
		7: [&"bots", Type.UNSIGNED, false, &"", null],
		8: [&"fog_of_war", Type.UNSIGNED, false, &"", null],
		9: [&"allows_spectators", Type.UNSIGNED, false, &"", null],
		13: [&"is_public", Type.BOOL, false, &"", null],
		20: [&"mode", Type.STRING, false, &"", null],
		21: [&"players_to_start", Type.UNSIGNED, false, &"", null],
		22: [&"wait_s", Type.DOUBLE, false, &"", null],
		23: [&"countdown_s", Type.DOUBLE, false, &"", null],
		24: [&"hold_start", Type.BOOL, false, &"", null],
		10: [&"tick_hz", Type.DOUBLE, false, &"", null],
		11: [&"time_scale", Type.DOUBLE, false, &"", null],
		12: [&"seed", Type.UNSIGNED, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## The result of `create_match`.
class PbMatchCreated extends BroadsideMessage:
	## 0 if it was refused.
	var match_id: int
	## Unspecified if the match was created.
	var refusal: Broadside.Refusal
	const _FIELDS := {
		1: [&"match_id", Type.UNSIGNED, false, &"", null],
		2: [&"refusal", Type.UNSIGNED, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## Asks to enter a match. A client is in one at a time, and may join another after
## `match_ended`.
class PbJoin extends BroadsideMessage:
	## Required.
	var role: Broadside.Role
	## 0 for the oldest with room; a player gets a public or a new one.
	var match_id: int
	## For a player: 1 or 2, or 0 for the team with fewer players.
	var team: int
	## For a player: a class that has guns, or empty for the default.
	var ship_class: String
	## Continues in `match_id` where an earlier connection stopped.
	var resume: PbResume
	const _FIELDS := {
		1: [&"role", Type.UNSIGNED, false, &"", null],
		2: [&"match_id", Type.UNSIGNED, false, &"", null],
		3: [&"team", Type.UNSIGNED, false, &"", null],
		4: [&"ship_class", Type.STRING, false, &"", null],
		5: [&"resume", Type.MESSAGE, false, &"", PbResume],
	}
	func field_table() -> Dictionary: return _FIELDS


## The position in a match from which a client resumes.
class PbResume extends BroadsideMessage:
	## Copied from the last `joined`.
	var epoch: int
	## The first event that it lacks; 0 if it has no whole recap.
	var next_event_number: int
	const _FIELDS := {
		1: [&"epoch", Type.FIXED64, false, &"", null],
		2: [&"next_event_number", Type.UNSIGNED, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## Confirms that the client is in a match.
class PbJoined extends BroadsideMessage:
	## Counts from 1 on each server.
	var match_id: int
	## The role that was requested.
	var role: Broadside.Role
	## Counts from 1 in each match; 0 unless a player.
	var seat_id: int
	## 1 or 2; 0 unless a player.
	var team: int
	## The ship of its seat, until a `ship_joined` names that seat.
	var ship_id: int
	## Fixed for the whole match.
	var settings: PbMatchSettings
	## It changes when a restarted server recovers the match.
	var epoch: int
	## Whether the client continues where it stopped.
	var resumption: Broadside.Resumption
	## The last order of this client that the match has received.
	var last_order_id: int
	## If present, it replaces `Welcome.content` for this match.
	var content: PbContent
	## Identifies the content of this match, as in `Welcome`.
	var content_hash: String
	const _FIELDS := {
		1: [&"match_id", Type.UNSIGNED, false, &"", null],
		2: [&"role", Type.UNSIGNED, false, &"", null],
		3: [&"seat_id", Type.UNSIGNED, false, &"", null],
		4: [&"team", Type.UNSIGNED, false, &"", null],
		5: [&"ship_id", Type.UNSIGNED, false, &"", null],
		6: [&"settings", Type.MESSAGE, false, &"", PbMatchSettings],
		7: [&"epoch", Type.FIXED64, false, &"", null],
		8: [&"resumption", Type.UNSIGNED, false, &"", null],
		9: [&"last_order_id", Type.UNSIGNED, false, &"", null],
		10: [&"content", Type.MESSAGE, false, &"", PbContent],
		11: [&"content_hash", Type.STRING, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## Leaves the match, and keeps the connection. A player keeps its seat, and can join by id
## again.
class PbLeave extends BroadsideMessage:
	const _FIELDS := {
	}
	func field_table() -> Dictionary: return _FIELDS


## Confirms that the client is in no match.
class PbLeftMatch extends BroadsideMessage:
	const _FIELDS := {
	}
	func field_table() -> Dictionary: return _FIELDS


## The join was refused, and nothing has changed.
class PbJoinRefused extends BroadsideMessage:
	## The reason.
	var refusal: Broadside.Refusal
	const _FIELDS := {
		1: [&"refusal", Type.UNSIGNED, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## The settings that are fixed when a match begins.
class PbMatchSettings extends BroadsideMessage:
	## The name of the ruleset, such as "arcade".
	var rules: String
	## Tick n runs from n / tick_hz to (n + 1) / tick_hz.
	var tick_hz: float
	## Seconds of shell time to each second of the match.
	var time_scale: float
	## The air that shells fly through.
	var atmosphere: PbAtmosphere
	## The shell time after which a shell expires.
	var shell_lifetime_s: float
	## Absent if the sea is empty and endless.
	var sea_map: PbMap
	## Whether a team is sent only the ships that it has spotted.
	var fog_of_war: bool
	## A turret fires when it bears this near to its aim point.
	var on_target_deg: float
	## The longest that the battle lasts; 0 if there is no limit.
	var duration_s: float
	## Who controls the match.
	var kind: Broadside.MatchKind
	## How long a wreck takes to go down, and so stops shells.
	var sinking_s: float
	## Ships this near see each other through smoke and land.
	var close_spotting_m: float
	## Scales all harm between allies.
	var friendly_fire_share: float
	## The name of the game mode, such as "domination".
	var mode: String
	## 0 if the mode has no points. A team loses at 0 points.
	var points_to_win: int
	const _FIELDS := {
		1: [&"rules", Type.STRING, false, &"", null],
		2: [&"tick_hz", Type.DOUBLE, false, &"", null],
		3: [&"time_scale", Type.DOUBLE, false, &"", null],
		4: [&"atmosphere", Type.MESSAGE, false, &"", PbAtmosphere],
		5: [&"shell_lifetime_s", Type.DOUBLE, false, &"", null],
		6: [&"sea_map", Type.MESSAGE, false, &"", PbMap],
		7: [&"fog_of_war", Type.BOOL, false, &"", null],
		8: [&"on_target_deg", Type.DOUBLE, false, &"", null],
		9: [&"duration_s", Type.DOUBLE, false, &"", null],
		10: [&"kind", Type.UNSIGNED, false, &"", null],
		11: [&"sinking_s", Type.DOUBLE, false, &"", null],
		12: [&"close_spotting_m", Type.DOUBLE, false, &"", null],
		13: [&"friendly_fire_share", Type.DOUBLE, false, &"", null],
		20: [&"mode", Type.STRING, false, &"", null],
		21: [&"points_to_win", Type.UNSIGNED, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## An ideal gas that cools with height up to the tropopause.
class PbAtmosphere extends BroadsideMessage:
	## The same at every height.
	var gravity_mps2: float
	## At y = 0.
	var sea_temperature_k: float
	## At y = 0.
	var sea_pressure_pa: float
	## The cooling with each meter of height.
	var lapse_k_per_m: float
	## Pressure over density and temperature.
	var gas_constant_j_per_kg_k: float
	## Above this the temperature stays as it is.
	var tropopause_m: float
	## Below it, pressure follows this power of temperature.
	var pressure_exponent: float
	## Above it, pressure falls by a factor of e in this height.
	var stratosphere_scale_m: float
	## The speed of sound over the root of the temperature.
	var sound_mps_per_root_k: float
	const _FIELDS := {
		1: [&"gravity_mps2", Type.DOUBLE, false, &"", null],
		2: [&"sea_temperature_k", Type.DOUBLE, false, &"", null],
		3: [&"sea_pressure_pa", Type.DOUBLE, false, &"", null],
		4: [&"lapse_k_per_m", Type.DOUBLE, false, &"", null],
		5: [&"gas_constant_j_per_kg_k", Type.DOUBLE, false, &"", null],
		6: [&"tropopause_m", Type.DOUBLE, false, &"", null],
		7: [&"pressure_exponent", Type.DOUBLE, false, &"", null],
		8: [&"stratosphere_scale_m", Type.DOUBLE, false, &"", null],
		9: [&"sound_mps_per_root_k", Type.DOUBLE, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## The past events that still matter. They have no numbers. Beyond a megabyte, they go on in
## further recaps; the snapshot follows the last.
class PbRecap extends BroadsideMessage:
	## The roster, what is in flight, and the state of the match.
	var events: Array[PbEvent]
	## The `first_number` of the batch that comes next.
	var next_event_number: int
	const _FIELDS := {
		1: [&"events", Type.MESSAGE, true, &"", PbEvent],
		2: [&"next_event_number", Type.UNSIGNED, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## An order takes effect at the start of the next tick. A player commands only its own ship.
class PbOrder extends BroadsideMessage:
	## The name of the field of this `oneof` that is set, or empty.
	var kind: StringName
	## At least 1, and higher than every earlier id of this client in the match.
	var order_id: int
	## Applies until the next `steer`.
	var steer: PbSteer:
		set(new):
			steer = new
			kind = &"steer"
	## Fires one salvo.
	var fire: PbFire:
		set(new):
			fire = new
			kind = &"fire"
	## A cooldown follows.
	var repair: PbRepair:
		set(new):
			repair = new
			kind = &"repair"
	## Applies until the next `aim` or `fire` for that battery.
	var aim: PbAim:
		set(new):
			aim = new
			kind = &"aim"
	## Only for a director, which may give no other kind.
	var direct: PbDirect:
		set(new):
			direct = new
			kind = &"direct"
	## A cooldown follows its effect.
	var use_consumable: PbUseConsumable:
		set(new):
			use_consumable = new
			kind = &"use_consumable"
	## Applies until the next `set_secondaries`.
	var set_secondaries: PbSetSecondaries:
		set(new):
			set_secondaries = new
			kind = &"set_secondaries"
	const _FIELDS := {
		1: [&"order_id", Type.UNSIGNED, false, &"", null],
		2: [&"steer", Type.MESSAGE, false, &"kind", PbSteer],
		3: [&"fire", Type.MESSAGE, false, &"kind", PbFire],
		4: [&"repair", Type.MESSAGE, false, &"kind", PbRepair],
		5: [&"aim", Type.MESSAGE, false, &"kind", PbAim],
		6: [&"direct", Type.MESSAGE, false, &"kind", PbDirect],
		7: [&"use_consumable", Type.MESSAGE, false, &"kind", PbUseConsumable],
		8: [&"set_secondaries", Type.MESSAGE, false, &"kind", PbSetSecondaries],
	}
	func field_table() -> Dictionary: return _FIELDS


## Sets the helm.
class PbSteer extends BroadsideMessage:
	## From -1, full astern, to 1.
	var throttle: float
	## From -1, hard to port, to 1.
	var rudder: float
	const _FIELDS := {
		1: [&"throttle", Type.DOUBLE, false, &"", null],
		2: [&"rudder", Type.DOUBLE, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## Turns the turrets of a battery toward a point in the world, and keeps them on it.
class PbAim extends BroadsideMessage:
	## An index into `ShipClass.batteries`.
	var battery: int
	## Required.
	var aim_point_m: Vector3
	const _FIELDS := {
		1: [&"battery", Type.UNSIGNED, false, &"", null],
		2: [&"aim_point_m", Type.VECTOR, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## Aims a battery, and fires those of its turrets that are loaded and already on target. The
## server sets the elevation and adds dispersion. If it is refused as too early, it has still
## aimed. Of tubes, only the first such turret launches, in a fan about the bearing of the aim
## point.
class PbFire extends BroadsideMessage:
	## An index into `ShipClass.batteries`.
	var battery: int
	## One of `Battery.shell_types`, or empty for the first.
	var shell_type: String
	## Required. The client leads a moving target itself.
	var aim_point_m: Vector3
	const _FIELDS := {
		1: [&"battery", Type.UNSIGNED, false, &"", null],
		2: [&"shell_type", Type.STRING, false, &"", null],
		3: [&"aim_point_m", Type.VECTOR, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## Puts out every fire, plugs every hole, and restores every module that is not destroyed.
class PbRepair extends BroadsideMessage:
	const _FIELDS := {
	}
	func field_table() -> Dictionary: return _FIELDS


## Uses one charge of a consumable.
class PbUseConsumable extends BroadsideMessage:
	## One of `ShipClass.consumables`.
	var name: String
	const _FIELDS := {
		1: [&"name", Type.STRING, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## Instructs the secondary batteries. Each fires at the nearest enemy that its team sees and
## that it can reach, unless it can fire at the named target.
class PbSetSecondaries extends BroadsideMessage:
	## The ship to prefer, or 0 for none.
	var target_id: int
	## Silences them.
	var hold_fire: bool
	const _FIELDS := {
		1: [&"target_id", Type.UNSIGNED, false, &"", null],
		2: [&"hold_fire", Type.BOOL, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## A batch of directives. They apply in order within one tick, and each succeeds or fails by
## itself.
class PbDirect extends BroadsideMessage:
	## There may be none.
	var directives: Array[PbDirective]
	## In a stepped match, how many ticks to run; 0 means 1.
	var step_ticks: int
	const _FIELDS := {
		1: [&"directives", Type.MESSAGE, true, &"", PbDirective],
		2: [&"step_ticks", Type.UNSIGNED, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## One command of a director.
class PbDirective extends BroadsideMessage:
	## The name of the field of this `oneof` that is set, or empty.
	var kind: StringName
	## Its result has the id of the ship.
	var spawn_ship: PbSpawnShip:
		set(new):
			spawn_ship = new
			kind = &"spawn_ship"
	## It can move the ship of a player, which then sails on.
	var pose_ship: PbPoseShip:
		set(new):
			pose_ship = new
			kind = &"pose_ship"
	## It vanishes, without sinking.
	var remove_ship: PbRemoveShip:
		set(new):
			remove_ship = new
			kind = &"remove_ship"
	## Its result has the id of the shell.
	var fire_shell: PbFireShell:
		set(new):
			fire_shell = new
			kind = &"fire_shell"
	## It can sink the ship.
	var damage_ship: PbDamageShip:
		set(new):
			damage_ship = new
			kind = &"damage_ship"
	## It cannot restore a sunk ship.
	var heal_ship: PbHealShip:
		set(new):
			heal_ship = new
			kind = &"heal_ship"
	## Applies until the next `tune_ship`.
	var tune_ship: PbTuneShip:
		set(new):
			tune_ship = new
			kind = &"tune_ship"
	## The match ends after this tick.
	var end_match: PbEndMatch:
		set(new):
			end_match = new
			kind = &"end_match"
	## Its result has the id of the torpedo.
	var launch_torpedo: PbLaunchTorpedo:
		set(new):
			launch_torpedo = new
			kind = &"launch_torpedo"
	## One puff.
	var lay_smoke: PbLaySmoke:
		set(new):
			lay_smoke = new
			kind = &"lay_smoke"
	## It replaces an effect of the same name.
	var add_effect: PbAddEffect:
		set(new):
			add_effect = new
			kind = &"add_effect"
	## It ends an effect early.
	var remove_effect: PbRemoveEffect:
		set(new):
			remove_effect = new
			kind = &"remove_effect"
	## Its result has the id of the ship.
	var spawn_bot: PbSpawnBot:
		set(new):
			spawn_bot = new
			kind = &"spawn_bot"
	## Applies until the next `send_bot` for that ship.
	var send_bot: PbSendBot:
		set(new):
			send_bot = new
			kind = &"send_bot"
	## Its result is that of the order.
	var order_ship: PbOrderShip:
		set(new):
			order_ship = new
			kind = &"order_ship"
	## Its result has the id of the new ship.
	var respawn_seat: PbRespawnSeat:
		set(new):
			respawn_seat = new
			kind = &"respawn_seat"
	## Refused while the player is connected.
	var refill_seat: PbRefillSeat:
		set(new):
			refill_seat = new
			kind = &"refill_seat"
	## Its audience gets `value_changed`.
	var set_value: PbSetValue:
		set(new):
			set_value = new
			kind = &"set_value"
	## Refused once the battle has started.
	var hold_start: PbHoldStart:
		set(new):
			hold_start = new
			kind = &"hold_start"
	## Refused once the battle has started.
	var start_match: PbStartMatch:
		set(new):
			start_match = new
			kind = &"start_match"
	const _FIELDS := {
		1: [&"spawn_ship", Type.MESSAGE, false, &"kind", PbSpawnShip],
		2: [&"pose_ship", Type.MESSAGE, false, &"kind", PbPoseShip],
		3: [&"remove_ship", Type.MESSAGE, false, &"kind", PbRemoveShip],
		4: [&"fire_shell", Type.MESSAGE, false, &"kind", PbFireShell],
		5: [&"damage_ship", Type.MESSAGE, false, &"kind", PbDamageShip],
		6: [&"heal_ship", Type.MESSAGE, false, &"kind", PbHealShip],
		7: [&"tune_ship", Type.MESSAGE, false, &"kind", PbTuneShip],
		8: [&"end_match", Type.MESSAGE, false, &"kind", PbEndMatch],
		9: [&"launch_torpedo", Type.MESSAGE, false, &"kind", PbLaunchTorpedo],
		10: [&"lay_smoke", Type.MESSAGE, false, &"kind", PbLaySmoke],
		11: [&"add_effect", Type.MESSAGE, false, &"kind", PbAddEffect],
		12: [&"remove_effect", Type.MESSAGE, false, &"kind", PbRemoveEffect],
		20: [&"spawn_bot", Type.MESSAGE, false, &"kind", PbSpawnBot],
		21: [&"send_bot", Type.MESSAGE, false, &"kind", PbSendBot],
		22: [&"order_ship", Type.MESSAGE, false, &"kind", PbOrderShip],
		23: [&"respawn_seat", Type.MESSAGE, false, &"kind", PbRespawnSeat],
		24: [&"refill_seat", Type.MESSAGE, false, &"kind", PbRefillSeat],
		25: [&"set_value", Type.MESSAGE, false, &"kind", PbSetValue],
		26: [&"hold_start", Type.MESSAGE, false, &"kind", PbHoldStart],
		27: [&"start_match", Type.MESSAGE, false, &"kind", PbStartMatch],
	}
	func field_table() -> Dictionary: return _FIELDS


## The settings of a battle in the C interface. No server takes it. A field that is 0 or empty
## has its default.
class PbBattleSettings extends BroadsideMessage:
	## One of `Content.rulesets`; by default "arcade".
	var rules: String
	## Changes to the rules.
	var constants: Array[PbConstant]
	## By default, an endless sea.
	var map_name: String
	## From 5 to 240; by default 30.
	var tick_hz: float
	## From 0.1 to 10; by default 1.
	var time_scale: float
	## By default 1.
	var seed: int
	## Without it, every team sees every ship.
	var fog_of_war: bool
	## One of `Content.modes`; by default "sandbox".
	var mode: String
	## The time limit; by default none.
	var duration_s: float
	const _FIELDS := {
		1: [&"rules", Type.STRING, false, &"", null],
		2: [&"constants", Type.MESSAGE, true, &"", PbConstant],
		3: [&"map_name", Type.STRING, false, &"", null],
		4: [&"tick_hz", Type.DOUBLE, false, &"", null],
		5: [&"time_scale", Type.DOUBLE, false, &"", null],
		6: [&"seed", Type.UNSIGNED, false, &"", null],
		7: [&"fog_of_war", Type.BOOL, false, &"", null],
		8: [&"mode", Type.STRING, false, &"", null],
		9: [&"duration_s", Type.DOUBLE, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## One constant of the rules.
class PbConstant extends BroadsideMessage:
	## Such as "fires_max".
	var name: String
	## Within the range of that constant.
	var value: float
	const _FIELDS := {
		1: [&"name", Type.STRING, false, &"", null],
		2: [&"value", Type.DOUBLE, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## The position, orientation and motion of a ship. It is rolled, then pitched, then yawed.
class PbPose extends BroadsideMessage:
	## The origin of its frame.
	var position_m: Vector3
	## About +Y: at 90 the bow points to +X.
	var yaw_deg: float
	## About +X: the bow goes down.
	var pitch_deg: float
	## About +Z: the port side goes up.
	var roll_deg: float
	## A directed ship keeps this velocity in ticks without a pose.
	var velocity_mps: Vector3
	## It keeps this yaw rate too.
	var yaw_rate_dps: float
	const _FIELDS := {
		1: [&"position_m", Type.VECTOR, false, &"", null],
		2: [&"yaw_deg", Type.DOUBLE, false, &"", null],
		3: [&"pitch_deg", Type.DOUBLE, false, &"", null],
		4: [&"roll_deg", Type.DOUBLE, false, &"", null],
		5: [&"velocity_mps", Type.VECTOR, false, &"", null],
		6: [&"yaw_rate_dps", Type.DOUBLE, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## Adds a ship that only the director moves. Nothing pushes it: not ships, land or the border.
## With `follows_helm`, only the place and yaw of the pose count. With none, it takes a spawn.
class PbSpawnShip extends BroadsideMessage:
	## The name of its class.
	var ship_class: String
	## 1 or 2, or 0 for neither.
	var team: int
	## Sent as `ShipJoined.player_name`.
	var name: String
	## At the start of the tick.
	var pose: PbPose
	## It sails as the ship of a player does, and `order_ship` steers it.
	var follows_helm: bool
	const _FIELDS := {
		1: [&"ship_class", Type.STRING, false, &"", null],
		2: [&"team", Type.UNSIGNED, false, &"", null],
		3: [&"name", Type.STRING, false, &"", null],
		4: [&"pose", Type.MESSAGE, false, &"", PbPose],
		5: [&"follows_helm", Type.BOOL, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## Moves a ship to a pose by the end of the tick, and its armor meets the shells on the way. A
## pose that is far from the last is a teleport: the ship is there at once, and sweeps nothing.
class PbPoseShip extends BroadsideMessage:
	## The ship.
	var ship_id: int
	## Required.
	var pose: PbPose
	## Makes it a teleport, however near it is.
	var teleport: bool
	## From rest: for all turrets, the main ones, or none.
	var turret_turn_deg: Array[float]
	const _FIELDS := {
		1: [&"ship_id", Type.UNSIGNED, false, &"", null],
		2: [&"pose", Type.MESSAGE, false, &"", PbPose],
		3: [&"teleport", Type.BOOL, false, &"", null],
		4: [&"turret_turn_deg", Type.DOUBLE, true, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## Takes a ship out of the match.
class PbRemoveShip extends BroadsideMessage:
	## The ship, afloat or sunk.
	var ship_id: int
	const _FIELDS := {
		1: [&"ship_id", Type.UNSIGNED, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## Puts a shell in the air, with no gun and no dispersion.
class PbFireShell extends BroadsideMessage:
	## The name of its type.
	var shell_type: String
	## Required.
	var from_m: Vector3
	## Required; up to 3,000 m/s.
	var velocity_mps: Vector3
	## The ship that is credited with it and never hit by it; or 0.
	var ship_id: int
	## The delay from the start of the tick, capped at one tick.
	var after_s: float
	const _FIELDS := {
		1: [&"shell_type", Type.STRING, false, &"", null],
		2: [&"from_m", Type.VECTOR, false, &"", null],
		3: [&"velocity_mps", Type.VECTOR, false, &"", null],
		4: [&"ship_id", Type.UNSIGNED, false, &"", null],
		5: [&"after_s", Type.DOUBLE, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## Puts a torpedo in the water, with no tube.
class PbLaunchTorpedo extends BroadsideMessage:
	## The name of its type.
	var shell_type: String
	## Required. Its y is ignored, since the type sets the depth.
	var from_m: Vector3
	## Its course: at 90 it runs toward +X.
	var yaw_deg: float
	## The ship that is credited with it and never hit by it; or 0.
	var ship_id: int
	const _FIELDS := {
		1: [&"shell_type", Type.STRING, false, &"", null],
		2: [&"from_m", Type.VECTOR, false, &"", null],
		3: [&"yaw_deg", Type.DOUBLE, false, &"", null],
		4: [&"ship_id", Type.UNSIGNED, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## Lays a puff of smoke, which each team learns of when it sees it.
class PbLaySmoke extends BroadsideMessage:
	## Required. Its y is ignored.
	var center_m: Vector3
	## From 1 to 5,000.
	var radius_m: float
	## Up to 3,600.
	var duration_s: float
	const _FIELDS := {
		1: [&"center_m", Type.VECTOR, false, &"", null],
		2: [&"radius_m", Type.DOUBLE, false, &"", null],
		3: [&"duration_s", Type.DOUBLE, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## Gives a ship an effect. It can have 32 at a time.
class PbAddEffect extends BroadsideMessage:
	## The ship.
	var ship_id: int
	## Required; up to `name_bytes_max`, with no control characters.
	var name: String
	## If absent, those of the upgrade of this name.
	var modifiers: PbModifiers
	## 0 for no end; up to 1,000,000.
	var duration_s: float
	const _FIELDS := {
		1: [&"ship_id", Type.UNSIGNED, false, &"", null],
		2: [&"name", Type.STRING, false, &"", null],
		3: [&"modifiers", Type.MESSAGE, false, &"", PbModifiers],
		4: [&"duration_s", Type.DOUBLE, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## Ends an effect: that of a consumable, an upgrade or `add_effect`.
class PbRemoveEffect extends BroadsideMessage:
	## The ship.
	var ship_id: int
	## The name of the effect.
	var name: String
	const _FIELDS := {
		1: [&"ship_id", Type.UNSIGNED, false, &"", null],
		2: [&"name", Type.STRING, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## Removes hit points from a ship.
class PbDamageShip extends BroadsideMessage:
	## The ship.
	var ship_id: int
	## 0 or more.
	var amount: float
	## The ship that is credited with the damage, or 0.
	var attacker_id: int
	const _FIELDS := {
		1: [&"ship_id", Type.UNSIGNED, false, &"", null],
		2: [&"amount", Type.DOUBLE, false, &"", null],
		3: [&"attacker_id", Type.UNSIGNED, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## Restores hit points, up to the initial amount.
class PbHealShip extends BroadsideMessage:
	## The ship.
	var ship_id: int
	## 0 or more.
	var amount: float
	const _FIELDS := {
		1: [&"ship_id", Type.UNSIGNED, false, &"", null],
		2: [&"amount", Type.DOUBLE, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## Changes the properties that are set, and leaves the others as they are.
class PbTuneShip extends BroadsideMessage:
	## The name of the field of this `oneof` that is set, or empty.
	var speed: StringName
	## The name of the field of this `oneof` that is set, or empty.
	var reload: StringName
	## The name of the field of this `oneof` that is set, or empty.
	var gun_range: StringName
	## The name of the field of this `oneof` that is set, or empty.
	var dispersion: StringName
	## The name of the field of this `oneof` that is set, or empty.
	var damage: StringName
	## The name of the field of this `oneof` that is set, or empty.
	var detection: StringName
	## The ship.
	var ship_id: int
	## Overrides spotting.
	var visibility: Broadside.Visibility
	## Multiplies its top speed; from 0 to 10.
	var speed_scale: float:
		set(new):
			speed_scale = new
			speed = &"speed_scale"
	## Multiplies its reload time; from 0.01 to 100.
	var reload_scale: float:
		set(new):
			reload_scale = new
			reload = &"reload_scale"
	## Multiplies the range of its guns; from 0 to 10.
	var range_scale: float:
		set(new):
			range_scale = new
			gun_range = &"range_scale"
	## Multiplies the dispersion of its guns; from 0 to 10.
	var dispersion_scale: float:
		set(new):
			dispersion_scale = new
			dispersion = &"dispersion_scale"
	## Multiplies the damage of what it fires; from 0 to 100.
	var damage_scale: float:
		set(new):
			damage_scale = new
			damage = &"damage_scale"
	## Multiplies its `detection_m`; from 0 to 10.
	var detection_scale: float:
		set(new):
			detection_scale = new
			detection = &"detection_scale"
	const _FIELDS := {
		1: [&"ship_id", Type.UNSIGNED, false, &"", null],
		2: [&"visibility", Type.UNSIGNED, false, &"", null],
		3: [&"speed_scale", Type.DOUBLE, false, &"speed", null],
		4: [&"reload_scale", Type.DOUBLE, false, &"reload", null],
		5: [&"range_scale", Type.DOUBLE, false, &"gun_range", null],
		6: [&"dispersion_scale", Type.DOUBLE, false, &"dispersion", null],
		7: [&"damage_scale", Type.DOUBLE, false, &"damage", null],
		8: [&"detection_scale", Type.DOUBLE, false, &"detection", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## Ends the match.
class PbEndMatch extends BroadsideMessage:
	## 1 or 2, or 0 for a draw.
	var winning_team: int
	const _FIELDS := {
		1: [&"winning_team", Type.UNSIGNED, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## Adds a ship that follows its helm, with a bot as its captain. It takes no seat.
class PbSpawnBot extends BroadsideMessage:
	## The name of a class that has guns.
	var ship_class: String
	## 1 or 2.
	var team: int
	## Sent as `ShipJoined.player_name`.
	var name: String
	## Only its place and yaw count. If absent, a spawn of the team is used.
	var pose: PbPose
	const _FIELDS := {
		1: [&"ship_class", Type.STRING, false, &"", null],
		2: [&"team", Type.UNSIGNED, false, &"", null],
		3: [&"name", Type.STRING, false, &"", null],
		4: [&"pose", Type.MESSAGE, false, &"", PbPose],
	}
	func field_table() -> Dictionary: return _FIELDS


## Gives a goal to the bot that commands a ship. With no goal, the bot decides for itself
## again.
class PbSendBot extends BroadsideMessage:
	## The name of the field of this `oneof` that is set, or empty.
	var goal: StringName
	## A ship from `spawn_bot`, or that of a seat in a match with bots.
	var ship_id: int
	## It sails there and stays near, firing at what it sees.
	var place_m: Vector3:
		set(new):
			place_m = new
			goal = &"place_m"
	## It hunts this ship, seen or not, until that sinks.
	var target_id: int:
		set(new):
			target_id = new
			goal = &"target_id"
	## If true, it gives no orders, and leaves the ship to `order_ship`.
	var is_idle: bool:
		set(new):
			is_idle = new
			goal = &"is_idle"
	const _FIELDS := {
		1: [&"ship_id", Type.UNSIGNED, false, &"", null],
		2: [&"place_m", Type.VECTOR, false, &"goal", null],
		3: [&"target_id", Type.UNSIGNED, false, &"goal", null],
		4: [&"is_idle", Type.BOOL, false, &"goal", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## Gives a ship an order, as its player would.
class PbOrderShip extends BroadsideMessage:
	## Any ship. One from `spawn_ship` ignores `steer`.
	var ship_id: int
	## Required: any kind but `direct`. Its `order_id` is not used.
	var order: PbOrder
	const _FIELDS := {
		1: [&"ship_id", Type.UNSIGNED, false, &"", null],
		2: [&"order", Type.MESSAGE, false, &"", PbOrder],
	}
	func field_table() -> Dictionary: return _FIELDS


## Gives a seat a new ship. If its old ship is afloat, that is removed.
class PbRespawnSeat extends BroadsideMessage:
	## The seat.
	var seat_id: int
	## The name of a class that has guns, or empty for the same class.
	var ship_class: String
	## Only its place and yaw count. If absent, a spawn of the team is used.
	var pose: PbPose
	const _FIELDS := {
		1: [&"seat_id", Type.UNSIGNED, false, &"", null],
		2: [&"ship_class", Type.STRING, false, &"", null],
		3: [&"pose", Type.MESSAGE, false, &"", PbPose],
	}
	func field_table() -> Dictionary: return _FIELDS


## Takes a seat from its absent player or its sunk bot, so that a new player may join in it. If
## the match has bots, a bot holds it until then, in a new ship.
class PbRefillSeat extends BroadsideMessage:
	## The seat.
	var seat_id: int
	const _FIELDS := {
		1: [&"seat_id", Type.UNSIGNED, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## Sets one of up to 256 values that the match keeps, records, and puts in its result.
class PbSetValue extends BroadsideMessage:
	## From 1 to 64 bytes, with no control characters.
	var key: String
	## Up to 1,024 bytes. If it is empty, the key is deleted.
	var value: String
	## Who gets it.
	var audience: Broadside.ValueAudience
	const _FIELDS := {
		1: [&"key", Type.STRING, false, &"", null],
		2: [&"value", Type.STRING, false, &"", null],
		3: [&"audience", Type.UNSIGNED, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## Keeps the match waiting until `start_match`, and cancels any countdown.
class PbHoldStart extends BroadsideMessage:
	const _FIELDS := {
	}
	func field_table() -> Dictionary: return _FIELDS


## Begins the countdown, however many players there are.
class PbStartMatch extends BroadsideMessage:
	## From 0, which starts the battle in this tick, to 3,600.
	var countdown_s: float
	const _FIELDS := {
		1: [&"countdown_s", Type.DOUBLE, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## The player of one seat. A director gets one for each player on joining, and then each
## change.
class PbPlayerStatus extends BroadsideMessage:
	## The seat.
	var seat_id: int
	## 1 or 2.
	var team: int
	## The ship of the seat.
	var ship_id: int
	## As in `ship_joined`.
	var player_name: String
	## The claim "sub" of its token, or empty.
	var player_id: String
	## The claim "extra" of its token as JSON, or empty.
	var extra_json: String
	## Whether it is in the match now.
	var is_connected: bool
	## The seat was freed, and only `seat_id` and `team` are set.
	var has_lost_seat: bool
	const _FIELDS := {
		1: [&"seat_id", Type.UNSIGNED, false, &"", null],
		2: [&"team", Type.UNSIGNED, false, &"", null],
		3: [&"ship_id", Type.UNSIGNED, false, &"", null],
		4: [&"player_name", Type.STRING, false, &"", null],
		5: [&"player_id", Type.STRING, false, &"", null],
		6: [&"extra_json", Type.STRING, false, &"", null],
		7: [&"is_connected", Type.BOOL, false, &"", null],
		8: [&"has_lost_seat", Type.BOOL, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## The result of an order.
class PbOrderResult extends BroadsideMessage:
	## Copied from the order.
	var order_id: int
	## Unspecified if the order was carried out.
	var refusal: Broadside.Refusal
	## If carried out: the tick at whose start it applied.
	var tick: int
	## If guns were fired: their shells count up from this.
	var first_shell_id: int
	## If it was a batch: one for each directive.
	var results: Array[PbDirectiveResult]
	const _FIELDS := {
		1: [&"order_id", Type.UNSIGNED, false, &"", null],
		2: [&"refusal", Type.UNSIGNED, false, &"", null],
		3: [&"tick", Type.UNSIGNED, false, &"", null],
		4: [&"first_shell_id", Type.UNSIGNED, false, &"", null],
		5: [&"results", Type.MESSAGE, true, &"", PbDirectiveResult],
	}
	func field_table() -> Dictionary: return _FIELDS


## The result of a directive.
class PbDirectiveResult extends BroadsideMessage:
	## Unspecified if it was carried out.
	var refusal: Broadside.Refusal
	## The id of the ship, shell or torpedo that it created.
	var id: int
	const _FIELDS := {
		1: [&"refusal", Type.UNSIGNED, false, &"", null],
		2: [&"id", Type.UNSIGNED, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## Game-specific bytes, which the server forwards unread with the next flush. A note from a
## player goes to the directors of the match. One from a director goes to one seat, to one
## team, or else to every player.
class PbNote extends BroadsideMessage:
	## Up to `note_bytes_max`.
	var payload: PackedByteArray
	## From a director: the recipient, or 0. To a director: the sender.
	var seat_id: int
	## From a director: the receiving team, or 0. To a director: that of the sender.
	var team: int
	const _FIELDS := {
		1: [&"payload", Type.BYTES, false, &"", null],
		2: [&"seat_id", Type.UNSIGNED, false, &"", null],
		3: [&"team", Type.UNSIGNED, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## A note was refused.
class PbNoteRefused extends BroadsideMessage:
	## The reason.
	var refusal: Broadside.Refusal
	const _FIELDS := {
		1: [&"refusal", Type.UNSIGNED, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## A question about content or recordings. No answer depends on the ships of a running match.
class PbQuery extends BroadsideMessage:
	## The name of the field of this `oneof` that is set, or empty.
	var kind: StringName
	## Any number; the answer repeats it.
	var query_id: int
	## How to aim a gun.
	var aim: PbAimQuery:
		set(new):
			aim = new
			kind = &"aim"
	## The armor mesh of a ship class.
	var armor: PbArmorQuery:
		set(new):
			armor = new
			kind = &"armor"
	## The land mesh of a map.
	var land: PbLandQuery:
		set(new):
			land = new
			kind = &"land"
	## One shot, explained.
	var shot: PbShotQuery:
		set(new):
			shot = new
			kind = &"shot"
	## One plate against one shell.
	var plate: PbPlateQuery:
		set(new):
			plate = new
			kind = &"plate"
	## A grid of shots over a whole ship.
	var paint: PbPaintQuery:
		set(new):
			paint = new
			kind = &"paint"
	## Lists recordings. It needs the right to spectate.
	var recordings: PbRecordingsQuery:
		set(new):
			recordings = new
			kind = &"recordings"
	## Plays a recording. It needs the right to spectate.
	var playback: PbPlaybackQuery:
		set(new):
			playback = new
			kind = &"playback"
	## The content that `omit_content` left out.
	var content: PbContentQuery:
		set(new):
			content = new
			kind = &"content"
	const _FIELDS := {
		1: [&"query_id", Type.UNSIGNED, false, &"", null],
		2: [&"aim", Type.MESSAGE, false, &"kind", PbAimQuery],
		3: [&"armor", Type.MESSAGE, false, &"kind", PbArmorQuery],
		4: [&"land", Type.MESSAGE, false, &"kind", PbLandQuery],
		5: [&"shot", Type.MESSAGE, false, &"kind", PbShotQuery],
		6: [&"plate", Type.MESSAGE, false, &"kind", PbPlateQuery],
		7: [&"paint", Type.MESSAGE, false, &"kind", PbPaintQuery],
		8: [&"recordings", Type.MESSAGE, false, &"kind", PbRecordingsQuery],
		9: [&"playback", Type.MESSAGE, false, &"kind", PbPlaybackQuery],
		10: [&"content", Type.MESSAGE, false, &"kind", PbContentQuery],
	}
	func field_table() -> Dictionary: return _FIELDS


## The answer to a query, in the field that has the same name as in `Query`.
class PbAnswer extends BroadsideMessage:
	## The name of the field of this `oneof` that is set, or empty.
	var kind: StringName
	## Copied from the query.
	var query_id: int
	## Unspecified if it has an answer.
	var refusal: Broadside.Refusal
	## For an `aim` query.
	var aim: PbAimAnswer:
		set(new):
			aim = new
			kind = &"aim"
	## For an `armor` query.
	var armor: PbArmorAnswer:
		set(new):
			armor = new
			kind = &"armor"
	## For a `land` query: the islands, in the world frame.
	var land: PbMeshPage:
		set(new):
			land = new
			kind = &"land"
	## For a `shot` query.
	var shot: PbShotAnswer:
		set(new):
			shot = new
			kind = &"shot"
	## For a `plate` query.
	var plate: PbPlateAnswer:
		set(new):
			plate = new
			kind = &"plate"
	## For a `paint` query.
	var paint: PbPaintAnswer:
		set(new):
			paint = new
			kind = &"paint"
	## For a `recordings` query.
	var recordings: PbRecordingsAnswer:
		set(new):
			recordings = new
			kind = &"recordings"
	## For a `playback` query.
	var playback: PbPlaybackAnswer:
		set(new):
			playback = new
			kind = &"playback"
	## For a `content` query.
	var content: PbContentAnswer:
		set(new):
			content = new
			kind = &"content"
	## Whether the content has changed since the welcome.
	var content_changed: bool
	const _FIELDS := {
		1: [&"query_id", Type.UNSIGNED, false, &"", null],
		2: [&"refusal", Type.UNSIGNED, false, &"", null],
		3: [&"aim", Type.MESSAGE, false, &"kind", PbAimAnswer],
		4: [&"armor", Type.MESSAGE, false, &"kind", PbArmorAnswer],
		5: [&"land", Type.MESSAGE, false, &"kind", PbMeshPage],
		6: [&"shot", Type.MESSAGE, false, &"kind", PbShotAnswer],
		7: [&"plate", Type.MESSAGE, false, &"kind", PbPlateAnswer],
		8: [&"paint", Type.MESSAGE, false, &"kind", PbPaintAnswer],
		9: [&"recordings", Type.MESSAGE, false, &"kind", PbRecordingsAnswer],
		10: [&"playback", Type.MESSAGE, false, &"kind", PbPlaybackAnswer],
		12: [&"content", Type.MESSAGE, false, &"kind", PbContentAnswer],
		11: [&"content_changed", Type.BOOL, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## Asks for the content of the welcome, or of the match that the client last joined.
class PbContentQuery extends BroadsideMessage:
	## As `welcome` or `joined` gave it.
	var content_hash: String
	const _FIELDS := {
		1: [&"content_hash", Type.STRING, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## One hash always gives the same bytes, so they can be cached.
class PbContentAnswer extends BroadsideMessage:
	## A serialized `Content`. The hash is the first 32 digits of its SHA-256.
	var data: PackedByteArray
	const _FIELDS := {
		1: [&"data", Type.BYTES, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## Asks how to aim a gun. It uses the settings of the joined match, or else the server
## defaults.
class PbAimQuery extends BroadsideMessage:
	## The name of its type.
	var shell_type: String
	## Required: the muzzle.
	var from_m: Vector3
	## Required: where the target is now.
	var target_m: Vector3
	## In match time, to lead it.
	var target_velocity_mps: Vector3
	const _FIELDS := {
		1: [&"shell_type", Type.STRING, false, &"", null],
		2: [&"from_m", Type.VECTOR, false, &"", null],
		3: [&"target_m", Type.VECTOR, false, &"", null],
		4: [&"target_velocity_mps", Type.VECTOR, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## The low-arc solution, ignoring land. Out of range, it is the shot that carries farthest.
class PbAimAnswer extends BroadsideMessage:
	## Whether the shell gets there.
	var in_range: bool
	## Where the target will be.
	var aim_point_m: Vector3
	## The velocity at the muzzle.
	var velocity_mps: Vector3
	## The elevation of the gun.
	var elevation_deg: float
	## The flight time, in match time.
	var flight_s: float
	## The angle below the horizontal on arrival.
	var fall_deg: float
	## The speed of the shell on arrival.
	var arrival_speed_mps: float
	const _FIELDS := {
		1: [&"in_range", Type.BOOL, false, &"", null],
		2: [&"aim_point_m", Type.VECTOR, false, &"", null],
		3: [&"velocity_mps", Type.VECTOR, false, &"", null],
		4: [&"elevation_deg", Type.DOUBLE, false, &"", null],
		5: [&"flight_s", Type.DOUBLE, false, &"", null],
		6: [&"fall_deg", Type.DOUBLE, false, &"", null],
		7: [&"arrival_speed_mps", Type.DOUBLE, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## Asks for a page of the armor of a ship class.
class PbArmorQuery extends BroadsideMessage:
	## Its name.
	var ship_class: String
	## 0, or the end of the last page.
	var first_triangle: int
	## For the ship as it was in a finished match; or 0.
	var recorded_match_id: int
	const _FIELDS := {
		1: [&"ship_class", Type.STRING, false, &"", null],
		2: [&"first_triangle", Type.UNSIGNED, false, &"", null],
		3: [&"recorded_match_id", Type.UNSIGNED, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## Armor in the ship frame, with the turrets at rest.
class PbArmorAnswer extends BroadsideMessage:
	## A page of its triangles.
	var mesh: PbMeshPage
	## For each triangle, an index into the plates of all pages.
	var triangle_plates: Array[int]
	## Per triangle: 0 for the hull, or 1 + a turret index.
	var triangle_turrets: Array[int]
	## The plates that no earlier page has listed.
	var plates: Array[PbPlate]
	const _FIELDS := {
		1: [&"mesh", Type.MESSAGE, false, &"", PbMeshPage],
		2: [&"triangle_plates", Type.UNSIGNED, true, &"", null],
		3: [&"triangle_turrets", Type.UNSIGNED, true, &"", null],
		4: [&"plates", Type.MESSAGE, true, &"", PbPlate],
	}
	func field_table() -> Dictionary: return _FIELDS


## A sheet of armor.
class PbPlate extends BroadsideMessage:
	## The name that `plate_hit` uses.
	var name: String
	## The nominal thickness.
	var thickness_mm: float
	## 1 for ordinary armor.
	var quality: float
	## Its kind of steel.
	var armor: Broadside.ArmorKind
	const _FIELDS := {
		1: [&"name", Type.STRING, false, &"", null],
		2: [&"thickness_mm", Type.DOUBLE, false, &"", null],
		3: [&"quality", Type.DOUBLE, false, &"", null],
		4: [&"armor", Type.UNSIGNED, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## Asks for a page of the land of a map.
class PbLandQuery extends BroadsideMessage:
	## Its name.
	var map_name: String
	## 0, or the end of the last page.
	var first_triangle: int
	## For the map as it was in a finished match; or 0.
	var recorded_match_id: int
	const _FIELDS := {
		1: [&"map_name", Type.STRING, false, &"", null],
		2: [&"first_triangle", Type.UNSIGNED, false, &"", null],
		3: [&"recorded_match_id", Type.UNSIGNED, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## Some triangles of a mesh.
class PbMeshPage extends BroadsideMessage:
	## Copied from the query.
	var first_triangle: int
	## On all pages together.
	var triangles_in_all: int
	## Nine numbers for each triangle: x, y, z of each corner.
	var corners_m: Array[float]
	const _FIELDS := {
		1: [&"first_triangle", Type.UNSIGNED, false, &"", null],
		2: [&"triangles_in_all", Type.UNSIGNED, false, &"", null],
		3: [&"corners_m", Type.FLOAT, true, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## A gun at sea level, with no dispersion, against an undamaged stationary ship. The shell
## flies along +X in the world. This is the setup of `broadside shot`, with the seed 1.
class PbEngagement extends BroadsideMessage:
	## The name of its type.
	var shell_type: String
	## The name of the class of the target.
	var ship_class: String
	## One of `Content.rulesets`; empty for that of the match or the server.
	var rules: String
	## From the gun to the aim point; at least 1.
	var range_m: float
	## The gun sees starboard at 0, the bow at 90, and the stern at -90.
	var angle_deg: float
	const _FIELDS := {
		1: [&"shell_type", Type.STRING, false, &"", null],
		2: [&"ship_class", Type.STRING, false, &"", null],
		3: [&"rules", Type.STRING, false, &"", null],
		4: [&"range_m", Type.DOUBLE, false, &"", null],
		5: [&"angle_deg", Type.DOUBLE, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## Asks what one shell does, and why.
class PbShotQuery extends BroadsideMessage:
	## Required.
	var engagement: PbEngagement
	## Required: the aim point, in the ship frame.
	var ship_aim_m: Vector3
	const _FIELDS := {
		1: [&"engagement", Type.MESSAGE, false, &"", PbEngagement],
		2: [&"ship_aim_m", Type.VECTOR, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## One shot. Its times and speeds are in shell time.
class PbShotAnswer extends BroadsideMessage:
	## The pose of the ship, in the frame of the events.
	var target: PbPose
	## The elevation of the gun.
	var elevation_deg: float
	## The time to the aim point, with nothing in the way.
	var shell_flight_s: float
	## The angle below the horizontal at the aim point.
	var fall_deg: float
	## The speed of the shell at the aim point.
	var arrival_speed_mps: float
	## Its events after `shell_fired`, in order.
	var steps: Array[PbShotStep]
	const _FIELDS := {
		1: [&"target", Type.MESSAGE, false, &"", PbPose],
		2: [&"elevation_deg", Type.DOUBLE, false, &"", null],
		3: [&"shell_flight_s", Type.DOUBLE, false, &"", null],
		4: [&"fall_deg", Type.DOUBLE, false, &"", null],
		5: [&"arrival_speed_mps", Type.DOUBLE, false, &"", null],
		6: [&"steps", Type.MESSAGE, true, &"", PbShotStep],
	}
	func field_table() -> Dictionary: return _FIELDS


## One thing that a shell did.
class PbShotStep extends BroadsideMessage:
	## The event as a match would send it.
	var event: PbEvent
	## An explanation as text, or empty. Its wording may change.
	var why: String
	const _FIELDS := {
		1: [&"event", Type.MESSAGE, false, &"", PbEvent],
		2: [&"why", Type.STRING, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## Asks what a shell would do to one plate if nothing were in front of it.
class PbPlateQuery extends BroadsideMessage:
	## Required.
	var engagement: PbEngagement
	## Required: a point of the triangle, in the ship frame.
	var ship_aim_m: Vector3
	## Its index among all that `armor` answers give.
	var triangle: int
	const _FIELDS := {
		1: [&"engagement", Type.MESSAGE, false, &"", PbEngagement],
		2: [&"ship_aim_m", Type.VECTOR, false, &"", null],
		3: [&"triangle", Type.UNSIGNED, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## The values that a `plate_hit` at that point would have.
class PbPlateAnswer extends BroadsideMessage:
	## The angle from the normal of the plate.
	var obliquity_deg: float
	## Its thickness at this obliquity.
	var effective_mm: float
	## What the shell could get through.
	var penetration_mm: float
	## From 0 to 1.
	var ricochet_chance: float
	## A ricochet only if that is certain; else the outcome without one.
	var outcome: Broadside.PlateOutcome
	## The reason as text. Its wording may change.
	var why: String
	const _FIELDS := {
		1: [&"obliquity_deg", Type.DOUBLE, false, &"", null],
		2: [&"effective_mm", Type.DOUBLE, false, &"", null],
		3: [&"penetration_mm", Type.DOUBLE, false, &"", null],
		4: [&"ricochet_chance", Type.DOUBLE, false, &"", null],
		5: [&"outcome", Type.UNSIGNED, false, &"", null],
		6: [&"why", Type.STRING, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## Asks for a page of a picture of the ship as the shell sees it, with one shot for each cell.
class PbPaintQuery extends BroadsideMessage:
	## Required. Its aim point is amidships at the waterline.
	var engagement: PbEngagement
	## 0, or the end of the last page.
	var first_cell: int
	const _FIELDS := {
		1: [&"engagement", Type.MESSAGE, false, &"", PbEngagement],
		2: [&"first_cell", Type.UNSIGNED, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## A grid perpendicular to the path of the shell, in the ship frame. Parallel shots go through
## the centers of its cells, each with the same random numbers as a `shot`.
class PbPaintAnswer extends BroadsideMessage:
	## The lower left corner of the grid.
	var ship_corner_m: Vector3
	## The step to the next cell on the right.
	var ship_column_m: Vector3
	## The step to the next cell above.
	var ship_row_m: Vector3
	## The width of the whole grid, in cells.
	var columns: int
	## The height of the whole grid, in cells.
	var rows: int
	## From `first_cell` on, row after row.
	var outcomes: Array[Broadside.ShotOutcome]
	const _FIELDS := {
		1: [&"ship_corner_m", Type.VECTOR, false, &"", null],
		2: [&"ship_column_m", Type.VECTOR, false, &"", null],
		3: [&"ship_row_m", Type.VECTOR, false, &"", null],
		4: [&"columns", Type.UNSIGNED, false, &"", null],
		5: [&"rows", Type.UNSIGNED, false, &"", null],
		6: [&"outcomes", Type.UNSIGNED, true, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## Asks which finished matches can be played.
class PbRecordingsQuery extends BroadsideMessage:
	## 0, or as the last answer gave it.
	var before_match_id: int
	const _FIELDS := {
		1: [&"before_match_id", Type.UNSIGNED, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## Some finished matches, newest first.
class PbRecordingsAnswer extends BroadsideMessage:
	## Those that the client could have watched.
	var recordings: Array[PbRecordingInfo]
	## Send it to get older ones; 0 if there are none.
	var before_match_id: int
	## Whether this server records matches at all.
	var is_recording: bool
	const _FIELDS := {
		1: [&"recordings", Type.MESSAGE, true, &"", PbRecordingInfo],
		2: [&"before_match_id", Type.UNSIGNED, false, &"", null],
		3: [&"is_recording", Type.BOOL, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## A finished match.
class PbRecordingInfo extends BroadsideMessage:
	## The id to play it with.
	var match_id: int
	## As its creator gave it; it may be empty.
	var name: String
	## The name of the map.
	var map_name: String
	## The name of the ruleset.
	var rules: String
	## In seconds since 1970.
	var began_unix_s: float
	## How long it ran, in match time.
	var elapsed_s: float
	## 0 if there is none.
	var winning_team: int
	## The number of ships on its scoreboard.
	var ships: int
	const _FIELDS := {
		1: [&"match_id", Type.UNSIGNED, false, &"", null],
		2: [&"name", Type.STRING, false, &"", null],
		3: [&"map_name", Type.STRING, false, &"", null],
		4: [&"rules", Type.STRING, false, &"", null],
		5: [&"began_unix_s", Type.DOUBLE, false, &"", null],
		6: [&"elapsed_s", Type.DOUBLE, false, &"", null],
		7: [&"winning_team", Type.UNSIGNED, false, &"", null],
		8: [&"ships", Type.UNSIGNED, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## Asks for the next page of a finished match, as its spectators saw it.
class PbPlaybackQuery extends BroadsideMessage:
	## The match.
	var match_id: int
	## Pages must be requested in order, from 0.
	var page: int
	const _FIELDS := {
		1: [&"match_id", Type.UNSIGNED, false, &"", null],
		2: [&"page", Type.UNSIGNED, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## One page of a recording.
class PbPlaybackAnswer extends BroadsideMessage:
	## On page 0.
	var info: PbRecordingInfo
	## On page 0.
	var settings: PbMatchSettings
	## On page 0: what the match was played with.
	var content: PbContent
	## In order of time.
	var events: Array[PbEvent]
	## About two for each second, in order.
	var snapshots: Array[PbSnapshot]
	## Whether pages follow. If none does and no `match_ended` came, it is truncated.
	var more: bool
	const _FIELDS := {
		1: [&"info", Type.MESSAGE, false, &"", PbRecordingInfo],
		2: [&"settings", Type.MESSAGE, false, &"", PbMatchSettings],
		3: [&"content", Type.MESSAGE, false, &"", PbContent],
		4: [&"events", Type.MESSAGE, true, &"", PbEvent],
		5: [&"snapshots", Type.MESSAGE, true, &"", PbSnapshot],
		6: [&"more", Type.BOOL, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## Every ship that the client may see, including sunk ones. It depends on no earlier snapshot.
class PbSnapshot extends BroadsideMessage:
	## The next to run: all events of earlier ticks have been sent.
	var tick: int
	## The start of that tick, which is the moment shown.
	var time_s: float
	## In order of id.
	var ships: Array[PbShipState]
	const _FIELDS := {
		1: [&"tick", Type.UNSIGNED, false, &"", null],
		2: [&"time_s", Type.DOUBLE, false, &"", null],
		3: [&"ships", Type.MESSAGE, true, &"", PbShipState],
	}
	func field_table() -> Dictionary: return _FIELDS


## One ship at one moment. It is rolled, then pitched, then yawed.
class PbShipState extends BroadsideMessage:
	## As in its `ship_joined`.
	var ship_id: int
	## The X of its origin, in the world frame.
	var x_m: float
	## The Y of its origin.
	var y_m: float
	## The Z of its origin.
	var z_m: float
	## About +Y, from -180 to 180: at 90 the bow is to +X.
	var yaw_deg: float
	## About +X: the bow goes down.
	var pitch_deg: float
	## About +Z: the port side goes up.
	var roll_deg: float
	## Its velocity over the last tick, along world X.
	var vx_mps: float
	## Its velocity over the last tick, along world Z.
	var vz_mps: float
	## Over the last tick.
	var yaw_rate_dps: float
	## What it has left; 0 also if it cannot sink.
	var hit_points: float
	## For each turret, tenths of a degree from its rest.
	var turret_turn_ddeg: Array[int]
	## The indices of its compartments that are on fire.
	var burning: Array[int]
	## Ships pass through a wreck, and its pose goes down.
	var sunk: bool
	## For each turret, the time until it can fire; 0 if it can.
	var loaded_in_ms: Array[int]
	## As last ordered.
	var throttle: float
	## As last ordered.
	var rudder: float
	## The indices of its compartments that have holes.
	var flooding: Array[int]
	## The indices of modules that are out of action for a time.
	var disabled: Array[int]
	## The indices of modules that are permanently out of action.
	var destroyed: Array[int]
	## The time until it can repair; 0 if it can.
	var repair_in_s: float
	## Under fog of war: whether an enemy team sees it.
	var detected: bool
	## For each consumable.
	var charges_left: Array[int]
	## For each consumable, when it can next be used.
	var ready_at_tick: Array[int]
	## From consumables, upgrades and directors.
	var effects: Array[PbActiveEffect]
	## All effects and `tune_ship` together; absent if nothing is changed.
	var modifiers: PbModifiers
	## The hit points that a heal can restore; 0 if it has no way to heal.
	var healable: float
	## As last ordered.
	var secondary_target_id: int
	## As last ordered.
	var secondaries_hold_fire: bool
	const _FIELDS := {
		1: [&"ship_id", Type.UNSIGNED, false, &"", null],
		2: [&"x_m", Type.FLOAT, false, &"", null],
		3: [&"y_m", Type.FLOAT, false, &"", null],
		4: [&"z_m", Type.FLOAT, false, &"", null],
		5: [&"yaw_deg", Type.FLOAT, false, &"", null],
		6: [&"pitch_deg", Type.FLOAT, false, &"", null],
		7: [&"roll_deg", Type.FLOAT, false, &"", null],
		8: [&"vx_mps", Type.FLOAT, false, &"", null],
		9: [&"vz_mps", Type.FLOAT, false, &"", null],
		10: [&"yaw_rate_dps", Type.FLOAT, false, &"", null],
		11: [&"hit_points", Type.FLOAT, false, &"", null],
		12: [&"turret_turn_ddeg", Type.SIGNED, true, &"", null],
		13: [&"burning", Type.UNSIGNED, true, &"", null],
		16: [&"sunk", Type.BOOL, false, &"", null],
		14: [&"loaded_in_ms", Type.UNSIGNED, true, &"", null],
		15: [&"throttle", Type.FLOAT, false, &"", null],
		17: [&"rudder", Type.FLOAT, false, &"", null],
		18: [&"flooding", Type.UNSIGNED, true, &"", null],
		19: [&"disabled", Type.UNSIGNED, true, &"", null],
		20: [&"destroyed", Type.UNSIGNED, true, &"", null],
		21: [&"repair_in_s", Type.FLOAT, false, &"", null],
		22: [&"detected", Type.BOOL, false, &"", null],
		23: [&"charges_left", Type.UNSIGNED, true, &"", null],
		24: [&"ready_at_tick", Type.UNSIGNED, true, &"", null],
		25: [&"effects", Type.MESSAGE, true, &"", PbActiveEffect],
		26: [&"modifiers", Type.MESSAGE, false, &"", PbModifiers],
		27: [&"healable", Type.FLOAT, false, &"", null],
		28: [&"secondary_target_id", Type.UNSIGNED, false, &"", null],
		29: [&"secondaries_hold_fire", Type.BOOL, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## An effect that a ship has now.
class PbActiveEffect extends BroadsideMessage:
	## That of the consumable or the upgrade, or as a director gave it.
	var name: String
	## The first tick without it; 0 if it has no end.
	var ends_tick: int
	const _FIELDS := {
		1: [&"name", Type.STRING, false, &"", null],
		2: [&"ends_tick", Type.UNSIGNED, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## Events in order of time. Past a megabyte, the events of a flush continue in further batches.
class PbEventBatch extends BroadsideMessage:
	## The events of each audience count from 1, with no gaps.
	var first_number: int
	## At least one.
	var events: Array[PbEvent]
	const _FIELDS := {
		1: [&"first_number", Type.UNSIGNED, false, &"", null],
		2: [&"events", Type.MESSAGE, true, &"", PbEvent],
	}
	func field_table() -> Dictionary: return _FIELDS


## Something that happened. A client counts and skips kinds that it does not know.
class PbEvent extends BroadsideMessage:
	## The name of the field of this `oneof` that is set, or empty.
	var kind: StringName
	## The tick that it happened in.
	var tick: int
	## The exact moment, within that tick.
	var time_s: float
	## The first event of a shell.
	var shell_fired: PbShellFired:
		set(new):
			shell_fired = new
			kind = &"shell_fired"
	## One for each plate that a shell meets.
	var plate_hit: PbPlateHit:
		set(new):
			plate_hit = new
			kind = &"plate_hit"
	## It can come twice, if the shell passes a ship.
	var water_entered: PbWaterEntered:
		set(new):
			water_entered = new
			kind = &"water_entered"
	## Exactly one for each shell.
	var shell_ended: PbShellEnded:
		set(new):
			shell_ended = new
			kind = &"shell_ended"
	## Shell damage follows `shell_ended`.
	var damage_dealt: PbDamageDealt:
		set(new):
			damage_dealt = new
			kind = &"damage_dealt"
	## Follows the damage that did it.
	var ship_sunk: PbShipSunk:
		set(new):
			ship_sunk = new
			kind = &"ship_sunk"
	## Comes before anything else that names the ship.
	var ship_joined: PbShipJoined:
		set(new):
			ship_joined = new
			kind = &"ship_joined"
	## The last event of a match.
	var match_ended: PbMatchEnded:
		set(new):
			match_ended = new
			kind = &"match_ended"
	## Fire, flooding and modules.
	var compartment_changed: PbCompartmentChanged:
		set(new):
			compartment_changed = new
			kind = &"compartment_changed"
	## Comes before the hit that causes it.
	var ship_spotted: PbShipSighted:
		set(new):
			ship_spotted = new
			kind = &"ship_spotted"
	## Later snapshots leave the ship out.
	var ship_lost: PbShipSighted:
		set(new):
			ship_lost = new
			kind = &"ship_lost"
	## Ramming damage follows it.
	var ships_collided: PbShipsCollided:
		set(new):
			ships_collided = new
			kind = &"ships_collided"
	## By a director, or each second by a heal.
	var ship_healed: PbShipHealed:
		set(new):
			ship_healed = new
			kind = &"ship_healed"
	## By a director, or to make room for a player.
	var ship_removed: PbShipRemoved:
		set(new):
			ship_removed = new
			kind = &"ship_removed"
	## The first event of a torpedo.
	var torpedo_seen: PbTorpedoSeen:
		set(new):
			torpedo_seen = new
			kind = &"torpedo_seen"
	## One for each that was seen. Damage follows it.
	var torpedo_ended: PbTorpedoEnded:
		set(new):
			torpedo_ended = new
			kind = &"torpedo_ended"
	## Under fog of war, enemies do not get it.
	var consumable_used: PbConsumableUsed:
		set(new):
			consumable_used = new
			kind = &"consumable_used"
	## One for each puff. No event marks its end.
	var smoke_seen: PbSmokeSeen:
		set(new):
			smoke_seen = new
			kind = &"smoke_seen"
	## For every phase but the battle itself.
	var phase_changed: PbPhaseChanged:
		set(new):
			phase_changed = new
			kind = &"phase_changed"
	## The battle began.
	var match_started: PbMatchStarted:
		set(new):
			match_started = new
			kind = &"match_started"
	## Everyone gets it.
	var zone_changed: PbZoneChanged:
		set(new):
			zone_changed = new
			kind = &"zone_changed"
	## Everyone gets it.
	var points_changed: PbPointsChanged:
		set(new):
			points_changed = new
			kind = &"points_changed"
	## By a director.
	var value_changed: PbValueChanged:
		set(new):
			value_changed = new
			kind = &"value_changed"
	const _FIELDS := {
		1: [&"tick", Type.UNSIGNED, false, &"", null],
		2: [&"time_s", Type.DOUBLE, false, &"", null],
		3: [&"shell_fired", Type.MESSAGE, false, &"kind", PbShellFired],
		4: [&"plate_hit", Type.MESSAGE, false, &"kind", PbPlateHit],
		5: [&"water_entered", Type.MESSAGE, false, &"kind", PbWaterEntered],
		6: [&"shell_ended", Type.MESSAGE, false, &"kind", PbShellEnded],
		7: [&"damage_dealt", Type.MESSAGE, false, &"kind", PbDamageDealt],
		8: [&"ship_sunk", Type.MESSAGE, false, &"kind", PbShipSunk],
		9: [&"ship_joined", Type.MESSAGE, false, &"kind", PbShipJoined],
		10: [&"match_ended", Type.MESSAGE, false, &"kind", PbMatchEnded],
		11: [&"compartment_changed", Type.MESSAGE, false, &"kind", PbCompartmentChanged],
		12: [&"ship_spotted", Type.MESSAGE, false, &"kind", PbShipSighted],
		13: [&"ship_lost", Type.MESSAGE, false, &"kind", PbShipSighted],
		14: [&"ships_collided", Type.MESSAGE, false, &"kind", PbShipsCollided],
		15: [&"ship_healed", Type.MESSAGE, false, &"kind", PbShipHealed],
		16: [&"ship_removed", Type.MESSAGE, false, &"kind", PbShipRemoved],
		17: [&"torpedo_seen", Type.MESSAGE, false, &"kind", PbTorpedoSeen],
		18: [&"torpedo_ended", Type.MESSAGE, false, &"kind", PbTorpedoEnded],
		19: [&"consumable_used", Type.MESSAGE, false, &"kind", PbConsumableUsed],
		20: [&"smoke_seen", Type.MESSAGE, false, &"kind", PbSmokeSeen],
		30: [&"phase_changed", Type.MESSAGE, false, &"kind", PbPhaseChanged],
		31: [&"match_started", Type.MESSAGE, false, &"kind", PbMatchStarted],
		32: [&"zone_changed", Type.MESSAGE, false, &"kind", PbZoneChanged],
		33: [&"points_changed", Type.MESSAGE, false, &"kind", PbPointsChanged],
		34: [&"value_changed", Type.MESSAGE, false, &"kind", PbValueChanged],
	}
	func field_table() -> Dictionary: return _FIELDS


## A shell was fired. No later message updates its flight.
class PbShellFired extends BroadsideMessage:
	## Counts from 1 in each match.
	var shell_id: int
	## The muzzle.
	var from_m: Vector3
	## At the muzzle.
	var velocity_mps: Vector3
	## The name of its type.
	var shell_type: String
	## The ship that fired it, or 0.
	var ship_id: int
	## From the muzzle to the sea. They hold until it meets anything.
	var knots: Array[PbKnot]
	## Whether that is so.
	var seen_in_flight: bool
	const _FIELDS := {
		1: [&"shell_id", Type.UNSIGNED, false, &"", null],
		2: [&"from_m", Type.VECTOR, false, &"", null],
		3: [&"velocity_mps", Type.VECTOR, false, &"", null],
		4: [&"shell_type", Type.STRING, false, &"", null],
		5: [&"ship_id", Type.UNSIGNED, false, &"", null],
		6: [&"knots", Type.MESSAGE, true, &"", PbKnot],
		7: [&"seen_in_flight", Type.BOOL, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## A point of an arc. Cubic Hermite curves between the knots stay within 1 m of the true path.
## All values are in match time, so drawing an arc needs neither drag nor the time scale.
class PbKnot extends BroadsideMessage:
	## The time since `Event.time_s`; 0 for the first knot.
	var after_s: float
	## The offset from `from_m`, along world X.
	var x_m: float
	## The offset along Y.
	var y_m: float
	## The offset along Z.
	var z_m: float
	## Meters per second of match time, along world X.
	var vx_mps: float
	## The velocity along Y.
	var vy_mps: float
	## The velocity along Z.
	var vz_mps: float
	const _FIELDS := {
		1: [&"after_s", Type.FLOAT, false, &"", null],
		2: [&"x_m", Type.FLOAT, false, &"", null],
		3: [&"y_m", Type.FLOAT, false, &"", null],
		4: [&"z_m", Type.FLOAT, false, &"", null],
		5: [&"vx_mps", Type.FLOAT, false, &"", null],
		6: [&"vy_mps", Type.FLOAT, false, &"", null],
		7: [&"vz_mps", Type.FLOAT, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## A shell met a plate.
class PbPlateHit extends BroadsideMessage:
	## The name of the field of this `oneof` that is set, or empty.
	var opening: StringName
	## The shell.
	var shell_id: int
	## The ship that was hit.
	var ship_id: int
	## The name of the plate in the ship file.
	var plate: String
	## What happened.
	var outcome: Broadside.PlateOutcome
	## The point of the hit.
	var point_m: Vector3
	## The same point in the ship frame.
	var ship_point_m: Vector3
	## The angle from the normal: 0 is perpendicular.
	var obliquity_deg: float
	## The nominal thickness.
	var thickness_mm: float
	## Its thickness at this obliquity.
	var effective_mm: float
	## What the shell could get through.
	var penetration_mm: float
	## Relative to the plate.
	var speed_in_mps: float
	## Relative to the plate.
	var speed_out_mps: float
	## In the world frame.
	var velocity_out_mps: Vector3
	## Whether the fuze is armed after the hit.
	var fuze_armed: bool
	## The part that carries the plate: "hull", or a turret name.
	var part: String
	## Why it happened.
	var reason: Broadside.PlateReason
	## From 0 to 1, before the random draw.
	var ricochet_chance: float
	## The kind of the plate.
	var armor: Broadside.ArmorKind
	## AP needs more than this to get through. 0 under "arcade".
	var limit_speed_mps: float
	## The shell did not fit through a gap of this width in the armor.
	var opening_mm: float:
		set(new):
			opening_mm = new
			opening = &"opening_mm"
	## If not 0: it entered a solid plate by its edge, which resisted this much.
	var path_mm: float
	## The shell turned this far toward the normal of the plate.
	var turn_deg: float
	## The plate counted this much thicker for want of a cap.
	var uncapped_extra_share: float
	## The cap comes off one caliber farther on.
	var loses_cap: bool
	## The shell goes on, but will not burst.
	var breaks_up: bool
	const _FIELDS := {
		1: [&"shell_id", Type.UNSIGNED, false, &"", null],
		2: [&"ship_id", Type.UNSIGNED, false, &"", null],
		3: [&"plate", Type.STRING, false, &"", null],
		4: [&"outcome", Type.UNSIGNED, false, &"", null],
		5: [&"point_m", Type.VECTOR, false, &"", null],
		6: [&"ship_point_m", Type.VECTOR, false, &"", null],
		7: [&"obliquity_deg", Type.DOUBLE, false, &"", null],
		8: [&"thickness_mm", Type.DOUBLE, false, &"", null],
		9: [&"effective_mm", Type.DOUBLE, false, &"", null],
		10: [&"penetration_mm", Type.DOUBLE, false, &"", null],
		11: [&"speed_in_mps", Type.DOUBLE, false, &"", null],
		12: [&"speed_out_mps", Type.DOUBLE, false, &"", null],
		13: [&"velocity_out_mps", Type.VECTOR, false, &"", null],
		14: [&"fuze_armed", Type.BOOL, false, &"", null],
		15: [&"part", Type.STRING, false, &"", null],
		16: [&"reason", Type.UNSIGNED, false, &"", null],
		17: [&"ricochet_chance", Type.DOUBLE, false, &"", null],
		18: [&"armor", Type.UNSIGNED, false, &"", null],
		19: [&"limit_speed_mps", Type.DOUBLE, false, &"", null],
		20: [&"opening_mm", Type.DOUBLE, false, &"opening", null],
		21: [&"path_mm", Type.DOUBLE, false, &"", null],
		22: [&"turn_deg", Type.DOUBLE, false, &"", null],
		23: [&"uncapped_extra_share", Type.DOUBLE, false, &"", null],
		24: [&"loses_cap", Type.BOOL, false, &"", null],
		25: [&"breaks_up", Type.BOOL, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## A shell went into the sea.
class PbWaterEntered extends BroadsideMessage:
	## The shell.
	var shell_id: int
	## The point of entry.
	var point_m: Vector3
	## The angle of its path below the level.
	var fall_deg: float
	## If set, it did not go in, but skipped and flies on with this.
	var skip_velocity_mps: Vector3
	const _FIELDS := {
		1: [&"shell_id", Type.UNSIGNED, false, &"", null],
		2: [&"point_m", Type.VECTOR, false, &"", null],
		3: [&"fall_deg", Type.DOUBLE, false, &"", null],
		4: [&"skip_velocity_mps", Type.VECTOR, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## A shell is gone.
class PbShellEnded extends BroadsideMessage:
	## The shell.
	var shell_id: int
	## How it ended.
	var reason: Broadside.EndReason
	## Where it ended.
	var point_m: Vector3
	## For a burst: x, y, z of each fragment end, from `point_m`.
	var fragments_cm: Array[int]
	## It broke up on a plate, so it does only a share of its damage.
	var is_broken: bool
	## It is a dud, with the same effect.
	var has_faulty_fuze: bool
	const _FIELDS := {
		1: [&"shell_id", Type.UNSIGNED, false, &"", null],
		2: [&"reason", Type.UNSIGNED, false, &"", null],
		3: [&"point_m", Type.VECTOR, false, &"", null],
		4: [&"fragments_cm", Type.SIGNED, true, &"", null],
		5: [&"is_broken", Type.BOOL, false, &"", null],
		6: [&"has_faulty_fuze", Type.BOOL, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## A team learns of a torpedo: of its own at the launch, and of another when it first sees it.
## The torpedo stays known, and at time t is at `from_m + velocity_mps * (t - Event.time_s)`.
class PbTorpedoSeen extends BroadsideMessage:
	## Never 0. Ids are in no order, so that they reveal no unseen launch.
	var torpedo_id: int
	## The name of its type.
	var shell_type: String
	## Where it is now, at its depth.
	var from_m: Vector3
	## In match time.
	var velocity_mps: Vector3
	## The team of the ship that launched it, or 0.
	var team: int
	## The ship that launched it; 0 if there is none or `seen_running`.
	var ship_id: int
	## Under fog of war: this is not its launch, which stays unknown.
	var seen_running: bool
	const _FIELDS := {
		1: [&"torpedo_id", Type.UNSIGNED, false, &"", null],
		2: [&"shell_type", Type.STRING, false, &"", null],
		3: [&"from_m", Type.VECTOR, false, &"", null],
		4: [&"velocity_mps", Type.VECTOR, false, &"", null],
		5: [&"team", Type.UNSIGNED, false, &"", null],
		6: [&"ship_id", Type.UNSIGNED, false, &"", null],
		7: [&"seen_running", Type.BOOL, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## A torpedo is gone.
class PbTorpedoEnded extends BroadsideMessage:
	## The torpedo.
	var torpedo_id: int
	## A burst; a dud, if it met a ship before it armed; terrain; or expired.
	var reason: Broadside.EndReason
	## Where it ended.
	var point_m: Vector3
	## Present if it met a ship that the team sees.
	var hit: PbTorpedoHit
	const _FIELDS := {
		1: [&"torpedo_id", Type.UNSIGNED, false, &"", null],
		2: [&"reason", Type.UNSIGNED, false, &"", null],
		3: [&"point_m", Type.VECTOR, false, &"", null],
		4: [&"hit", Type.MESSAGE, false, &"", PbTorpedoHit],
	}
	func field_table() -> Dictionary: return _FIELDS


## Where a torpedo met a ship, and what lay between its burst and the nearest vitals: a
## citadel, a magazine or an engine room. It does its damage times `damage_share`.
class PbTorpedoHit extends BroadsideMessage:
	## The ship.
	var ship_id: int
	## The plate that it met.
	var plate: String
	## The point of the hit, in the ship frame.
	var ship_point_m: Vector3
	## The name of that compartment; empty if none, or for a dud.
	var vitals: String
	## The distance from the burst to it.
	var depth_m: float
	## Those on the way there, from the one that it met.
	var plates: Array[PbTorpedoPlate]
	## The share of the blast that the distance lets through.
	var depth_share: float
	## The share that the plates let through.
	var plates_share: float
	## It rises with the product of the two; 0 for a dud.
	var damage_share: float
	const _FIELDS := {
		1: [&"ship_id", Type.UNSIGNED, false, &"", null],
		2: [&"plate", Type.STRING, false, &"", null],
		3: [&"ship_point_m", Type.VECTOR, false, &"", null],
		4: [&"vitals", Type.STRING, false, &"", null],
		5: [&"depth_m", Type.DOUBLE, false, &"", null],
		6: [&"plates", Type.MESSAGE, true, &"", PbTorpedoPlate],
		7: [&"depth_share", Type.DOUBLE, false, &"", null],
		8: [&"plates_share", Type.DOUBLE, false, &"", null],
		9: [&"damage_share", Type.DOUBLE, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## A plate between the burst of a torpedo and the vitals.
class PbTorpedoPlate extends BroadsideMessage:
	## Its name in the ship file.
	var plate: String
	## The nominal thickness.
	var thickness_mm: float
	## Its distance from the burst.
	var depth_m: float
	const _FIELDS := {
		1: [&"plate", Type.STRING, false, &"", null],
		2: [&"thickness_mm", Type.DOUBLE, false, &"", null],
		3: [&"depth_m", Type.DOUBLE, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## A ship began to use a consumable.
class PbConsumableUsed extends BroadsideMessage:
	## The ship.
	var ship_id: int
	## The name of the consumable.
	var name: String
	const _FIELDS := {
		1: [&"ship_id", Type.UNSIGNED, false, &"", null],
		2: [&"name", Type.STRING, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## A team learns of a puff of smoke: of its own as it is laid, and of another when it first
## sees it. A puff is an upright cylinder that blocks each line of sight that touches it.
class PbSmokeSeen extends BroadsideMessage:
	## The X of its center.
	var x_m: float
	## The Z of its center.
	var z_m: float
	## The same for its whole life.
	var radius_m: float
	## The match time at which it is gone.
	var ends_s: float
	## The team of the ship that laid it; 0 if a director did.
	var team: int
	const _FIELDS := {
		1: [&"x_m", Type.FLOAT, false, &"", null],
		2: [&"z_m", Type.FLOAT, false, &"", null],
		3: [&"radius_m", Type.FLOAT, false, &"", null],
		4: [&"ends_s", Type.DOUBLE, false, &"", null],
		5: [&"team", Type.UNSIGNED, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## A ship lost hit points. A shell damages each ship at most once.
class PbDamageDealt extends BroadsideMessage:
	## The name of the field of this `oneof` that is set, or empty.
	var left: StringName
	## The shell that did it, or 0 for any other cause.
	var shell_id: int
	## The ship that took it.
	var ship_id: int
	## Its name in the ship file; empty for ramming and directors.
	var compartment: String
	## Which share of the shell damage applied.
	var damage_class: Broadside.DamageClass
	## No more than the ship had left.
	var amount: float
	## What did it.
	var cause: Broadside.DamageCause
	## The ship that did it, or 0 if none or if it is not seen.
	var attacker_id: int
	## Absent if the ship cannot sink.
	var hit_points_left: float:
		set(new):
			hit_points_left = new
			left = &"hit_points_left"
	## The torpedo that did it, or 0.
	var torpedo_id: int
	const _FIELDS := {
		1: [&"shell_id", Type.UNSIGNED, false, &"", null],
		2: [&"ship_id", Type.UNSIGNED, false, &"", null],
		3: [&"compartment", Type.STRING, false, &"", null],
		4: [&"damage_class", Type.UNSIGNED, false, &"", null],
		5: [&"amount", Type.DOUBLE, false, &"", null],
		6: [&"cause", Type.UNSIGNED, false, &"", null],
		7: [&"attacker_id", Type.UNSIGNED, false, &"", null],
		8: [&"hit_points_left", Type.DOUBLE, false, &"left", null],
		9: [&"torpedo_id", Type.UNSIGNED, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## A fire, a flooding or an outage began or ended.
class PbCompartmentChanged extends BroadsideMessage:
	## The ship.
	var ship_id: int
	## The name of the compartment in the ship file.
	var compartment: String
	## What happened.
	var change: Broadside.CompartmentChange
	## The shell that caused it, or 0.
	var shell_id: int
	## The torpedo that caused it, or 0.
	var torpedo_id: int
	const _FIELDS := {
		1: [&"ship_id", Type.UNSIGNED, false, &"", null],
		2: [&"compartment", Type.STRING, false, &"", null],
		3: [&"change", Type.UNSIGNED, false, &"", null],
		4: [&"shell_id", Type.UNSIGNED, false, &"", null],
		5: [&"torpedo_id", Type.UNSIGNED, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## A ship has no hit points left.
class PbShipSunk extends BroadsideMessage:
	## The ship that sank.
	var ship_id: int
	## The ship that sank it, or 0 if there is none or it is not seen.
	var attacker_id: int
	## Snapshots then show the wreck going down.
	var cause: Broadside.SinkingCause
	const _FIELDS := {
		1: [&"ship_id", Type.UNSIGNED, false, &"", null],
		2: [&"attacker_id", Type.UNSIGNED, false, &"", null],
		3: [&"cause", Type.UNSIGNED, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## A team spotted an enemy ship, or lost sight of it. The other team does not get this event.
class PbShipSighted extends BroadsideMessage:
	## The ship.
	var ship_id: int
	## The observing team.
	var team: int
	const _FIELDS := {
		1: [&"ship_id", Type.UNSIGNED, false, &"", null],
		2: [&"team", Type.UNSIGNED, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## A ship ran into another, or aground.
class PbShipsCollided extends BroadsideMessage:
	## The one with the lower id.
	var ship_id: int
	## 0 for land.
	var other_ship_id: int
	## Where they touched, at sea level.
	var point_m: Vector3
	## How fast they came together.
	var closing_speed_mps: float
	const _FIELDS := {
		1: [&"ship_id", Type.UNSIGNED, false, &"", null],
		2: [&"other_ship_id", Type.UNSIGNED, false, &"", null],
		3: [&"point_m", Type.VECTOR, false, &"", null],
		4: [&"closing_speed_mps", Type.DOUBLE, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## A ship got hit points back.
class PbShipHealed extends BroadsideMessage:
	## The ship.
	var ship_id: int
	## No more than it had lost.
	var amount: float
	## Its hit points after healing.
	var hit_points_left: float
	const _FIELDS := {
		1: [&"ship_id", Type.UNSIGNED, false, &"", null],
		2: [&"amount", Type.DOUBLE, false, &"", null],
		3: [&"hit_points_left", Type.DOUBLE, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## A ship is no longer in the match.
class PbShipRemoved extends BroadsideMessage:
	## The ship.
	var ship_id: int
	const _FIELDS := {
		1: [&"ship_id", Type.UNSIGNED, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## An entry of the roster, which both teams get. It does not reveal where the ship is.
class PbShipJoined extends BroadsideMessage:
	## Counts from 1 in each match.
	var ship_id: int
	## The name of its class.
	var ship_class: String
	## 1 or 2; 0 for a directed ship on neither team.
	var team: int
	## From the token of the player, or else from its hello.
	var player_name: String
	## It replaces any earlier ship of this seat; 0 if it has no seat.
	var seat_id: int
	## Whether the server itself commands it.
	var is_bot: bool
	const _FIELDS := {
		1: [&"ship_id", Type.UNSIGNED, false, &"", null],
		2: [&"ship_class", Type.STRING, false, &"", null],
		3: [&"team", Type.UNSIGNED, false, &"", null],
		4: [&"player_name", Type.STRING, false, &"", null],
		5: [&"seat_id", Type.UNSIGNED, false, &"", null],
		6: [&"is_bot", Type.BOOL, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## The match began to wait, to count down or to end. A recap has the current one.
class PbPhaseChanged extends BroadsideMessage:
	## Never PHASE_BATTLE.
	var phase: Broadside.Phase
	## When the countdown ends, or the wait at the latest; otherwise 0.
	var until_s: float
	const _FIELDS := {
		1: [&"phase", Type.UNSIGNED, false, &"", null],
		2: [&"until_s", Type.DOUBLE, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## Ships and weapons are free. Each match with seats has one, and so do its later recaps.
class PbMatchStarted extends BroadsideMessage:
	## The match time at which it ends at the latest; 0 if there is no limit.
	var until_s: float
	const _FIELDS := {
		1: [&"until_s", Type.DOUBLE, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## The whole state of a zone. Each zone has one at the first tick and in a recap, and another
## when its owner, its taker or the pace of its capture changes, or a hit sets the capture
## back.
class PbZoneChanged extends BroadsideMessage:
	## An index into `Map.zones`.
	var zone: int
	## The name of the zone.
	var name: String
	## 0 if it is neutral.
	var owning_team: int
	## The team that is capturing it, or 0.
	var taking_team: int
	## Of the capture, from 0 to 1, at `Event.time_s`.
	var progress: float
	## It grows at this rate until the next event of this zone.
	var progress_per_s: float
	## Both teams have a ship inside, which halts the capture.
	var is_contested: bool
	const _FIELDS := {
		1: [&"zone", Type.UNSIGNED, false, &"", null],
		2: [&"name", Type.STRING, false, &"", null],
		3: [&"owning_team", Type.UNSIGNED, false, &"", null],
		4: [&"taking_team", Type.UNSIGNED, false, &"", null],
		5: [&"progress", Type.DOUBLE, false, &"", null],
		6: [&"progress_per_s", Type.DOUBLE, false, &"", null],
		7: [&"is_contested", Type.BOOL, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## The points of the teams, in a mode that has points. The first tick and a recap have one too.
class PbPointsChanged extends BroadsideMessage:
	## For each team.
	var points: Array[int]
	const _FIELDS := {
		1: [&"points", Type.UNSIGNED, true, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## A director set a value. A recap has one for each value that the client may know.
class PbValueChanged extends BroadsideMessage:
	## Its key.
	var key: String
	## Empty if it was deleted, or this client may no longer know it.
	var value: String
	## Who gets it; unspecified if `value` is empty.
	var audience: Broadside.ValueAudience
	const _FIELDS := {
		1: [&"key", Type.STRING, false, &"", null],
		2: [&"value", Type.STRING, false, &"", null],
		3: [&"audience", Type.UNSIGNED, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## The match is over, and anything still in flight is discarded. A last snapshot follows.
class PbMatchEnded extends BroadsideMessage:
	## Why it ended.
	var reason: Broadside.MatchEndReason
	## 0 if there is none.
	var winning_team: int
	## Each ship that was not removed, by damage dealt, most first.
	var scoreboard: Array[PbScore]
	## For each team, if the mode has points.
	var points: Array[int]
	const _FIELDS := {
		1: [&"reason", Type.UNSIGNED, false, &"", null],
		2: [&"winning_team", Type.UNSIGNED, false, &"", null],
		3: [&"scoreboard", Type.MESSAGE, true, &"", PbScore],
		20: [&"points", Type.UNSIGNED, true, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## The score of one ship. Damage to its own team does not count.
class PbScore extends BroadsideMessage:
	## As in its `ship_joined`.
	var ship_id: int
	## The damage from all causes.
	var damage_dealt: float
	## Those whose last hit points it took.
	var ships_sunk: int
	## Every shell that it fired.
	var shells_fired: int
	## Those that did damage.
	var shells_hit: int
	## Whether it sank.
	var sunk: bool
	## Every torpedo that it launched.
	var torpedoes_launched: int
	## Those that did damage.
	var torpedoes_hit: int
	## Its shares of completed captures, each of which adds up to 1.
	var zones_captured: float
	## The progress of enemy captures that its hits undid.
	var zones_defended: float
	## What allies did to ships that it saw and they did not.
	var spotting_damage: float
	const _FIELDS := {
		1: [&"ship_id", Type.UNSIGNED, false, &"", null],
		2: [&"damage_dealt", Type.DOUBLE, false, &"", null],
		3: [&"ships_sunk", Type.UNSIGNED, false, &"", null],
		4: [&"shells_fired", Type.UNSIGNED, false, &"", null],
		5: [&"shells_hit", Type.UNSIGNED, false, &"", null],
		6: [&"sunk", Type.BOOL, false, &"", null],
		14: [&"torpedoes_launched", Type.UNSIGNED, false, &"", null],
		15: [&"torpedoes_hit", Type.UNSIGNED, false, &"", null],
		20: [&"zones_captured", Type.DOUBLE, false, &"", null],
		21: [&"zones_defended", Type.DOUBLE, false, &"", null],
		22: [&"spotting_damage", Type.DOUBLE, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## The compact encoding turns each event and each ship into a row of whole numbers, and sends
## how the rows change. The layout says how to turn a row back into the bytes of its message,
## so a decoder needs no change when a message gains a field. docs/compact.md has the steps.
class PbCompactLayout extends BroadsideMessage:
	## The fields of `Event`, in the order of its row.
	var event: Array[PbCompactField]
	## The fields of `ShipState`, in the order of its row.
	var ship: Array[PbCompactField]
	const _FIELDS := {
		1: [&"event", Type.MESSAGE, true, &"", PbCompactField],
		2: [&"ship", Type.MESSAGE, true, &"", PbCompactField],
	}
	func field_table() -> Dictionary: return _FIELDS


## One field of a layout.
class PbCompactField extends BroadsideMessage:
	## What it takes from the row.
	var type: Broadside.CompactType
	## Its field number; 0 for a choice or a list.
	var number: int
	## For the four types of number.
	var scale: int
	## In an event: where its previous number is kept.
	var slot: int
	## For a message, a choice or a list.
	var fields: Array[PbCompactField]
	const _FIELDS := {
		1: [&"type", Type.UNSIGNED, false, &"", null],
		2: [&"number", Type.UNSIGNED, false, &"", null],
		3: [&"scale", Type.UNSIGNED, false, &"", null],
		4: [&"slot", Type.UNSIGNED, false, &"", null],
		5: [&"fields", Type.MESSAGE, true, &"", PbCompactField],
	}
	func field_table() -> Dictionary: return _FIELDS


## Additions to the table of names.
class PbCompactNames extends BroadsideMessage:
	## So many of the earlier names stay, and these follow them.
	var kept: int
	## Plates, compartments, shell types and all other text.
	var names: Array[String]
	const _FIELDS := {
		1: [&"kept", Type.UNSIGNED, false, &"", null],
		2: [&"names", Type.STRING, true, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## A batch of events or a recap. It depends on no earlier message but the names.
class PbCompactEvents extends BroadsideMessage:
	## `EventBatch.first_number`, or `Recap.next_event_number`.
	var number: int
	## Which of the two it is.
	var is_recap: bool
	## The number of events.
	var count: int
	## Each number less the previous one of its slot, with runs of 0.
	var changes: Array[int]
	const _FIELDS := {
		1: [&"number", Type.UNSIGNED, false, &"", null],
		2: [&"is_recap", Type.BOOL, false, &"", null],
		3: [&"count", Type.UNSIGNED, false, &"", null],
		4: [&"changes", Type.SIGNED, true, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS


## How the rows of the ships differ from what the client extrapolates from the previous
## snapshot.
class PbCompactSnapshot extends BroadsideMessage:
	## As in `Snapshot`.
	var tick: int
	## Per ship: its id, a count, and so many triples of numbers.
	var changes: Array[int]
	## The ships that are no longer in the snapshot.
	var gone_ids: Array[int]
	## Forget all ships first.
	var is_keyframe: bool
	## Only in a keyframe. `Snapshot.time_s` is the tick over this.
	var tick_hz: float
	const _FIELDS := {
		1: [&"tick", Type.UNSIGNED, false, &"", null],
		2: [&"changes", Type.SIGNED, true, &"", null],
		3: [&"gone_ids", Type.UNSIGNED, true, &"", null],
		4: [&"is_keyframe", Type.BOOL, false, &"", null],
		5: [&"tick_hz", Type.DOUBLE, false, &"", null],
	}
	func field_table() -> Dictionary: return _FIELDS
