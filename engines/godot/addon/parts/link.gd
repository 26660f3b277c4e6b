@tool
extends Node
## Carries the library's messages over the MultiplayerAPI. The world's authority serves, and all
## others follow. A client knocks until it is let in, so either may load its scene first.

signal joined
signal refused(reason: String)

enum Role { ALONE, SERVER, KNOCKING, CLIENT, REFUSED }

const KNOCK_SECONDS := 0.5
const THE_SERVER := 0
const LINK_JOINED := 1
const LINK_REFUSED := 2

var role := Role.ALONE
var server_options := {}
var client_options := {}

var _core: InkfieldCore
var _peers: Dictionary[int, int] = {}
var _peer_options: Dictionary[int, Dictionary] = {}
var _until_knock := 0.0
var _has_joined := false


func _init(core: InkfieldCore = null) -> void:
	_core = core
	name = "InkfieldLink"


func _exit_tree() -> void:
	_become(Role.ALONE)


func configure_peer(id: int, options: Dictionary) -> void:
	_peer_options[id] = options
	if _peers.has(id):
		_core.set_peer(_peers[id], _options_of(id))


func leave_if_offline() -> void:
	if role != Role.ALONE and not _is_online():
		_become(Role.ALONE)


func advance(seconds: float) -> void:
	if not _is_online():
		_become(Role.ALONE)
	elif get_parent().is_multiplayer_authority():
		_become(Role.SERVER)
		_serve(seconds)
	elif role == Role.CLIENT:
		_follow(seconds)
	elif role != Role.REFUSED:
		_become(Role.KNOCKING)
		_until_knock -= seconds
		if _until_knock <= 0.0 and _authority() in multiplayer.get_peers():
			_until_knock = KNOCK_SECONDS
			_knock.rpc_id(_authority())


func _is_online() -> bool:
	var peer := multiplayer.multiplayer_peer
	var is_real := peer != null and peer is not OfflineMultiplayerPeer
	return is_real and peer.get_connection_status() == MultiplayerPeer.CONNECTION_CONNECTED


func _authority() -> int:
	return get_parent().get_multiplayer_authority()


func _options_of(id: int) -> Dictionary:
	return {"instigator": id}.merged(_peer_options.get(id, {}), true)


func _become(next: Role) -> void:
	if next == role:
		return
	role = next
	_peers.clear()
	_has_joined = false
	_until_knock = 0.0
	_core.leave()
	if role == Role.SERVER:
		_core.serve(server_options)
		_answer.rpc(false)
	elif role == Role.CLIENT:
		_core.join(client_options)


func _serve(seconds: float) -> void:
	var present := multiplayer.get_peers()
	_core.advance_link(seconds)
	for id: int in _peers.keys():
		if id in present:
			for message: PackedByteArray in _core.messages(_peers[id]):
				_deliver.rpc_id(id, message)
		else:
			_core.remove_peer(_peers[id])
			_peers.erase(id)
			_peer_options.erase(id)


func _follow(seconds: float) -> void:
	_core.advance_link(seconds)
	for message: PackedByteArray in _core.messages(THE_SERVER):
		_deliver.rpc_id(_authority(), message)
	var status: Dictionary = _core.client_status()
	if status.link == LINK_REFUSED:
		_become(Role.REFUSED)
		refused.emit(status.reason)
	elif status.link == LINK_JOINED and not _has_joined:
		_has_joined = true
		joined.emit()


@rpc("any_peer", "call_remote", "reliable")
func _knock() -> void:
	var id := multiplayer.get_remote_sender_id()
	if role != Role.SERVER:
		return
	if _peers.has(id):
		_core.remove_peer(_peers[id])
		_peers.erase(id)
	_answer.rpc_id(id, true)


## A server that is new, or does not know a client, has it knock again.
@rpc("any_peer", "call_remote", "reliable")
func _answer(is_welcome: bool) -> void:
	if multiplayer.get_remote_sender_id() != _authority():
		return
	if is_welcome and role == Role.KNOCKING:
		_become(Role.CLIENT)
		_enter.rpc_id(_authority())
	elif not is_welcome and role == Role.CLIENT:
		_become(Role.KNOCKING)


## It follows the last knock, so no knock can end what it begins.
@rpc("any_peer", "call_remote", "reliable")
func _enter() -> void:
	var id := multiplayer.get_remote_sender_id()
	if role == Role.SERVER and not _peers.has(id):
		var handle: Variant = _core.set_peer(0, _options_of(id))
		if handle:
			_peers[id] = handle


@rpc("any_peer", "call_remote", "reliable")
func _deliver(message: PackedByteArray) -> void:
	var id := multiplayer.get_remote_sender_id()
	if role == Role.CLIENT and id == _authority():
		_core.receive(THE_SERVER, message)
	elif _peers.has(id):
		_core.receive(_peers[id], message)
	elif role == Role.SERVER:
		_answer.rpc_id(id, false)
