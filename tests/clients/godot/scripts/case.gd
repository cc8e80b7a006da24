extends SceneTree
## Runs the method that the first argument names, with the other arguments.

var _has_failed := false


func _initialize() -> void:
	Engine.max_fps = 60
	await process_frame
	var arguments := Array(OS.get_cmdline_user_args())
	await callv(arguments[0], arguments.slice(1))
	await process_frame
	if not _has_failed:
		print("PASSED")
	quit(int(_has_failed))


func check(is_true: bool, what: String) -> void:
	if not is_true:
		_has_failed = true
		printerr("FAILED: ", what)
		quit(1)


func equal(actual: Variant, expected: Variant) -> void:
	check(actual == expected, "%s is not %s" % [actual, expected])


func until(what: String, is_done: Callable) -> void:
	var end_s := BroadsideClock.local_s() + 60
	while not is_done.call():
		check(BroadsideClock.local_s() < end_s, "gave up waiting for " + what)
		await process_frame


## A list that gains the argument of each emission.
func collect(emitted: Signal) -> Array:
	var values := []
	emitted.connect(func(value: Variant = null) -> void: values.append(value))
	return values


func new_client() -> BroadsideClient:
	var client := BroadsideClient.new()
	client.silence_s = 30
	root.add_child(client)
	return client
