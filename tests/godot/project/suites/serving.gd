extends "../match.gd"
## A server with no display and no meshes, and a second process that joins it late.


func test_a_late_joiner_gets_the_servers_hash() -> void:
	var peer := ENetMultiplayerPeer.new()
	peer.set_bind_ip("127.0.0.1")
	check_equal(peer.create_server(0), OK)
	multiplayer.multiplayer_peer = peer
	build("yard")
	for mesh: Node in find_children("Mesh", "", true, false):
		mesh.free()
	multiplayer.peer_connected.connect(world.configure_peer.bind({"team": 1, "layers": ["orange", "blue", "grass"]}))
	var instigators := {}
	world.painted.connect(func(splat: Dictionary) -> void: instigators[splat.instigator] = splat.layer)
	await frames()
	shoot(150, ["orange", "grass", "crystal"])
	world.paint_at_hit(ray_at(-5, -5), 0.4, "orange")
	OS.set_environment("PORT", str(peer.host.get_local_port()))
	var arguments := ["--headless", "--path", ProjectSettings.globalize_path("res://"), "--script", "runner.gd", "--", "joining"]
	var client := OS.create_process(OS.get_environment("GODOT"), arguments)
	get_tree().create_timer(60.0).timeout.connect(reported.emit.bind([]))
	var state: Array = await reported
	check_equal(state, describe(), "the client's state")
	check_equal(instigators.get(multiplayer.get_peers()[0]), "blue", "what the client painted")
	report.rpc(state)
	while OS.is_process_running(client):
		await frames()
	check_equal(OS.get_process_exit_code(client), 0, "the client's status")
	multiplayer.multiplayer_peer = OfflineMultiplayerPeer.new()
