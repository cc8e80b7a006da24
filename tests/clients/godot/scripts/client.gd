extends "case.gd"


## Joins, hits a ship, has the server killed, and resumes in the same seat.
func play(url: String, certificate: String, token: String) -> void:
	var client := _trusting(certificate)
	var token_calls := []
	client.token = func() -> String:
		await process_frame
		token_calls.append(true)
		return token
	var hits := collect(client.plate_hit)
	var interruptions := collect(client.interrupted)
	var resumes := collect(client.resumed)
	check(await client.connect_to_server(url), "connect")
	check(await client.join({ship_class = "baltimore"}), "join")
	var ship_id := client.current_match.ship_id
	var epoch := client.current_match.joined.epoch
	var is_own := func(hit: Broadside.PbPlateHit) -> bool:
		var shell := client.current_match.timeline.shell(hit.shell_id)
		return shell and shell.fired.ship_id == ship_id and hit.ship_id != ship_id
	while not hits.any(is_own) and client.is_in_match():
		await _fire_at_enemy(client)
	check(hits.any(is_own), "no hit")
	var lag_s := client.current_match.time_s() - client.current_match.timeline.end_s
	check(lag_s > -1 and lag_s < 5, "the clock is %f s off the snapshots" % lag_s)

	print("KILL")
	await until("the drop", interruptions.size)
	var result: Broadside.PbOrderResult = await client.steer(-0.5, 0).done
	equal([result.refusal, resumes.size()], [Broadside.Refusal.UNSPECIFIED, 1])
	equal(client.current_match.ship_id, ship_id)
	check(client.current_match.joined.epoch != epoch, "the server is the same")
	check(token_calls.size() > 1, "the token was not asked for again")
	await until("the helm", func() -> bool: return client.own_ship().state.throttle == -0.5)


func is_turned_away(url: String, certificate: String, reason: String, words: String) -> void:
	var client := _trusting(certificate)
	client.token = "not.a.token"
	var closings := collect(client.closed)
	equal(await client.connect_to_server(url), false)
	var closing: Broadside.PbClosing = closings[0]
	equal(closing.reason, Broadside.CloseReason[reason])
	check(words in client.last_error, client.last_error)


func is_replaced(url: String) -> void:
	var client := await _player(url)
	var closings := collect(client.closed)
	var rival := new_client()
	rival.resume_key = client.welcome.resume_key
	await rival.connect_to_server(url)
	check(await rival.join({match_id = client.current_match.joined.match_id, resume = {}}), "join")
	equal(rival.current_match.ship_id, client.current_match.ship_id)
	await until("the closing", closings.size)
	equal(closings[0].reason, Broadside.CloseReason.REPLACED)


## Each order fires one shell while connections are cut, and each shell must be told of once.
func is_cut_off(url: String) -> void:
	var client := await _director(url, Broadside.MatchKind.DIRECTED)
	var fired := collect(client.shell_fired)
	var endings := collect(client.match_ended)
	var resumes := collect(client.resumed)
	var count := 0
	while resumes.size() < 4:
		var from_m := Vector3(count, 9, 0)
		var shell := {shell_type = "iowa_ap", from_m = from_m, velocity_mps = Vector3.UP}
		client.order({direct = {directives = [{fire_shell = shell}]}})
		count += 1
		if count % 15 == 0:
			print("CUT")
		await create_timer(0.03).timeout
	client.order({direct = {directives = [{end_match = {winning_team = 2}}]}})
	await client.match_left
	var xs := fired.map(func(each: Broadside.PbShellFired) -> int: return int(each.from_m.x))
	equal(xs, range(count))
	equal([endings.size(), client.current_match.lost_events], [1, 0])


func aims_while_away(url: String) -> void:
	var client := await _player(url)
	print("DOWN")
	await client.interrupted
	var replies := []
	for x in 30:
		replies.append(collect(client.aim(Vector3(x, 0, 0)).done))
	print("UP")
	await until("the last aim", func() -> bool: return len(replies[-1]) > 0)
	equal(replies.slice(0, -1).count([null]), 29)
	check(replies[-1][0] is Broadside.PbOrderResult, "the last aim has no result")

	client.give_up_s = 0.3
	await client.connect_to_server(url)
	print("DOWN")
	await client.closed
	equal(await client.query({land = {map_name = "pond"}}), null)


func stays_away_too_long(url: String, direct_url: String) -> void:
	var director := await _director(direct_url, Broadside.MatchKind.DIRECTED)
	var client := new_client()
	await client.connect_to_server(url)
	await client.join({role = Broadside.Role.SPECTATOR})
	var resets := collect(client.match_reset)
	var departures := collect(client.match_left)
	var spawn := {spawn_ship = {ship_class = "iowa", pose = {}}}
	for directive: Dictionary in [spawn, {end_match = {}}]:
		print("DOWN")
		await client.interrupted
		await director.order({direct = {directives = [directive]}}).done
		await create_timer(4).timeout
		print("UP")
		await client.resumed
		await until("the recap", resets.size)
	equal([client.current_match.lost_events, client.current_match.timeline.roster.keys()], [1, [1]])
	equal([departures.size(), client.last_refusal], [1, Broadside.Refusal.NO_SUCH_MATCH])
	check(await client.join(), "join another match")


func orders_in_a_tight_loop(url: String) -> void:
	var client := await _player(url)
	var results := []
	for frame in 60:
		for each in 50:
			results.append(collect(client.steer(frame / 59.0, each / 49.0).done))
			client.fire(Vector3(0, 0, 5000))
		await process_frame
	await until("the last order", func() -> bool: return len(results[-1]) > 0)
	await until("the helm", func() -> bool: return client.own_ship().state.rudder == 1)


func caches_content(url: String, folder: String) -> void:
	var sizes := []
	for cache: String in ["", folder, folder, folder]:
		var client := new_client()
		client.content_cache_dir = cache
		client.compact = sizes.size() > 0
		check(await client.connect_to_server(url), "connect")
		sizes.append(client.welcome.content.encode().size())
		var path := folder.path_join(client.welcome.content_hash)
		equal(FileAccess.file_exists(path), not cache.is_empty())
		if sizes.size() == 2:
			FileAccess.open(path, FileAccess.WRITE).store_string("damaged")
		elif sizes.size() == 3:
			equal(FileAccess.get_sha256(path).left(32), client.welcome.content_hash)
	check(sizes[0] > 1 << 16, "the welcome fits in the default buffer")
	equal(sizes.count(sizes[0]), 4)


func uses_browser_socket(url: String) -> void:
	var hello := Broadside.PbHello.new()
	hello.protocol_version = 1
	var connection := BroadsideConnection.new(BroadsideBrowserSocket.new(url), hello, null, 30)
	var messages: Array[Broadside.PbServerMessage] = []
	while messages.is_empty() and not connection.closing:
		messages = connection.poll(0.01)
		await process_frame
	check(messages[0].encode().size() > 1 << 16, "the welcome fits in the default buffer")


func directs(url: String) -> void:
	var client := await _director(url, Broadside.MatchKind.STEPPED)
	equal((await client.list_matches())[0].match_id, client.current_match.joined.match_id)
	var directives := [
		{spawn_ship = {ship_class = "iowa", team = 1, pose = {position_m = Vector3(9000, 0, 0)}}},
		{launch_torpedo = {shell_type = _torpedo_type(client), yaw_deg = 90}},
		{lay_smoke = {center_m = Vector3(5, 0, 6), radius_m = 50, duration_s = 3}},
		{set_value = {key = "wave", value = "2"}},
	]
	client.order({direct = {directives = directives, step_ticks = 60}})
	var timeline := client.current_match.timeline
	await until("the ticks", func() -> bool: return client.current_match.draw_time_s >= 2)
	var torpedo := timeline.torpedoes_at(2)[0]
	check(absf(torpedo.position_at(2).x - 2 * torpedo.seen.velocity_mps.x) < 0.01, "the torpedo")
	equal([timeline.smoke_at(2).size(), timeline.smoke_at(3.5).size()], [1, 0])
	equal([timeline.values["wave"], client.ships()[1].transform.origin.x], ["2", 9000.0])

	var iowa := client.current_match.ship_class("iowa")
	var meshes := await BroadsideMeshes.load_ship(client, iowa)
	var bounds := meshes[0].get_aabb()
	for index in iowa.turrets.size():
		var turret := meshes[1 + index].get_aabb()
		bounds = bounds.merge(AABB(turret.position + iowa.turrets[index].ship_pivot_m, turret.size))
	check(bounds.position.distance_to(iowa.ship_min_m) < 0.01, "the lowest corner")
	check(bounds.end.distance_to(iowa.ship_max_m) < 0.01, "the highest corner")
	client.leave()
	check(await client.join(), "join after leaving")


func makes_mistakes(url: String) -> void:
	var client := new_client()
	equal(await client.join(), false)
	equal(client.last_error, "the client is not connected")
	equal(await client.connect_to_server("localhost:7400"), false)
	check("is no address" in client.last_error, client.last_error)
	await client.connect_to_server(url)
	equal(await client.join({ship_class = "ark"}), false)
	equal(client.last_refusal, Broadside.Refusal.UNKNOWN_SHIP_CLASS)
	equal(await client.create_match({map = "pond"}), 0)
	check("no field `map`" in client.last_error, client.last_error)
	await client.join()
	equal(await client.steer(NAN, 0).done, null)
	check("`throttle` cannot be nan" in client.last_error, client.last_error)
	equal(await client.order({}).done, null)
	equal(await client.query({land = {map_name = "atlantis"}}), null)
	equal(client.last_error, "the server refused: UNKNOWN_MAP")


func _trusting(certificate: String) -> BroadsideClient:
	var client := new_client()
	if certificate != "none":
		var trusted := X509Certificate.new()
		trusted.load(certificate)
		client.tls_options = TLSOptions.client(trusted)
	return client


func _player(url: String) -> BroadsideClient:
	var client := new_client()
	check(await client.connect_to_server(url) and await client.join(), "join")
	return client


func _director(url: String, kind: Broadside.MatchKind) -> BroadsideClient:
	var client := new_client()
	await client.connect_to_server(url)
	var match_id := await client.create_match({kind = kind})
	check(await client.join({match_id = match_id, role = Broadside.Role.DIRECTOR}), "join")
	return client


func _torpedo_type(client: BroadsideClient) -> String:
	for each in client.welcome.content.shell_types:
		if each.torpedo:
			return each.name
	return ""


func _fire_at_enemy(client: BroadsideClient) -> void:
	var own := client.own_ship()
	for ship: BroadsideShip in client.ships().values():
		if ship.info.team != own.info.team:
			var answer := await client.query({aim = {
				shell_type = "baltimore_ap",
				from_m = own.transform.origin,
				target_m = ship.transform.origin,
				target_velocity_mps = ship.velocity_mps,
			}})
			await client.fire(answer.aim.aim_point_m).done
	await process_frame
