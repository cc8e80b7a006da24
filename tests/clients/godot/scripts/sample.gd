extends "case.gd"


## Plays the sample with keys and the mouse. The sample reads the argument itself.
func play(_url: String) -> void:
	var scene: PackedScene = load("res://sample/game.tscn")
	var game := scene.instantiate()
	var client: BroadsideClient = game.get_node("Client")
	var camera: Camera3D = game.get_node("Camera")
	var land: MeshInstance3D = game.get_node("Land")
	client.silence_s = 60
	root.add_child(game)
	var torpedoes := collect(client.torpedo_seen)
	var hits := collect(client.plate_hit)
	await until("the ships", func() -> bool: return game.get_node("Ships").get_child_count() == 2)
	await until("the land", func() -> bool: return land.mesh != null)
	check(land.mesh.get_aabb().size.y > 10, "the island is flat")
	var own_id := client.current_match.ship_id

	_press(KEY_W)
	_press(KEY_D)
	await until("the helm", func() -> bool: return client.own_ship().state.rudder == 1)
	await until("the throttle", func() -> bool: return client.own_ship().state.throttle > 0)
	_press(KEY_D, false)
	var button := InputEventMouseButton.new()
	button.button_index = MOUSE_BUTTON_LEFT
	button.pressed = true
	Input.parse_input_event(button)
	var is_on_enemy := func(hit: Broadside.PbPlateHit) -> bool: return hit.ship_id != own_id
	await until("a hit and a torpedo", func() -> bool:
		for ship: BroadsideShip in client.ships().values():
			if ship.id != own_id:
				var motion := InputEventMouseMotion.new()
				motion.position = camera.unproject_position(ship.transform.origin)
				root.push_input(motion)
		_press(KEY_T)
		return hits.any(is_on_enemy) and not torpedoes.is_empty()
	)
	var is_turned := func(turret: Node3D) -> bool: return absf(turret.rotation.y) > 0.1
	for hull in game.get_node("Ships").get_children():
		if client.own_ship().transform.origin.distance_to(hull.get("position")) < 50:
			equal(hull.get_children().any(is_turned), true)
	await RenderingServer.frame_post_draw
	var image := root.get_texture().get_image()
	var sea := image.get_pixel(5, int(image.get_height() * 0.8))
	check(sea.b > sea.r + 0.1, "the sea is not drawn")


## Runs the scripts of the README, with the space bar and the up key held.
func follow_readme() -> void:
	var script: GDScript = load("res://readme.gd")
	var game: Node = script.new()
	var client: BroadsideClient = game.get("client")
	client.silence_s = 60
	root.add_child(game)
	var hits := collect(client.plate_hit)
	Input.action_press("ui_up")
	Input.action_press("ui_accept")
	await until("a hit", func() -> bool: return hits.any(
		func(hit: Broadside.PbPlateHit) -> bool: return hit.ship_id != client.current_match.ship_id
	))
	check(client.own_ship().velocity_mps.length() > 0, "it does not sail")
	game.set_process(false)
	var ships := client.ships().values()
	await game.call("lead", ships[0], ships[1])
	equal(client.last_error, "")


func _press(key: Key, is_down := true) -> void:
	var event := InputEventKey.new()
	event.physical_keycode = key
	event.pressed = is_down
	Input.parse_input_event(event)
