class_name Lobby
extends Node
## Plays alone, hosts or joins. After "--", the command line takes --server, --host, --join,
## --address=ADDRESS and --port=PORT.

signal announced(text: String)

const SERVER := MultiplayerPeer.TARGET_PEER_SERVER

## Where a server listens, and where a client looks for it.
var address := "127.0.0.1"
var port := 7350

@onready var _game: Match = get_parent()


func _ready() -> void:
	await _game.ready
	multiplayer.connection_failed.connect(_fall_back.bind("No server with a free place answered."), CONNECT_DEFERRED)
	multiplayer.server_disconnected.connect(_fall_back.bind("The server has gone."), CONNECT_DEFERRED)
	_game.world.join_refused.connect(_fall_back, CONNECT_DEFERRED)
	_game.world.joined.connect(announced.emit.bind("Joined."))
	var arguments := OS.get_cmdline_user_args()
	for argument: String in arguments:
		if argument.begins_with("--address="):
			address = argument.get_slice("=", 1)
		elif argument.begins_with("--port="):
			port = argument.get_slice("=", 1).to_int()
	if "--server" in arguments:
		announced.connect(func(text: String) -> void: print(text))
		if not host(false):
			get_tree().quit(1)
	elif "--host" in arguments:
		host()
	elif "--join" in arguments:
		join()
	else:
		play_alone()


func play_alone() -> void:
	_switch_to(OfflineMultiplayerPeer.new())
	_game.open()
	_game.admit(SERVER)


func host(has_player := true) -> bool:
	_switch_to(OfflineMultiplayerPeer.new())
	var peer := ENetMultiplayerPeer.new()
	if address.is_valid_ip_address():
		peer.set_bind_ip(address)
	var seats := Match.TEAM_NAMES.size() * Match.TEAM_SIZE - int(has_player)
	if not address.is_valid_ip_address() or peer.create_server(port, seats) != OK:
		_fall_back("Cannot listen on %s:%d." % [address, port])
		return false
	_switch_to(peer)
	_game.open()
	if has_player:
		_game.admit(SERVER)
	announced.emit("Hosting on %s:%d." % [address, port])
	return true


func join() -> void:
	var peer := ENetMultiplayerPeer.new()
	if peer.create_client(address, port) != OK:
		_fall_back("Cannot reach %s:%d." % [address, port])
		return
	_switch_to(peer)
	announced.emit("Joining %s:%d..." % [address, port])


func _switch_to(peer: MultiplayerPeer) -> void:
	if _game.is_server():
		_game.close()
	multiplayer.multiplayer_peer.close()
	multiplayer.multiplayer_peer = peer
	# A world that was a client learns now, and not in its next frame, that it may reset itself.
	_game.world.flush()


func _fall_back(reason: String) -> void:
	play_alone()
	announced.emit(reason)
