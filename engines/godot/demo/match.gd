class_name Match
extends Node3D
## Runs the rounds, keeps the score and fills the teams. Only the server decides; a
## MultiplayerSynchronizer shows clients its [member clock] and [member shares].

const FIGHTER := preload("fighter.tscn")
const TEAM_NAMES: PackedStringArray = ["Orange", "Blue"]
const TEAM_SIZE := 3
const ROUND_SECONDS := 90.0
const BREAK_SECONDS := 6.0
## Walls take paint, but only floors and ramps score.
const SCORING := {"max_slope": 45.0}
const CRATE_TRAVEL := 5.0
const CRATE_PERIOD := 12.0

## Seconds since the round began.
var clock := 0.0
## The share of the ground that each team owns.
var shares := Vector2.ZERO

@onready var world: InkfieldWorld = $InkfieldWorld
@onready var fighters: Node3D = $Fighters
@onready var crate: AnimatableBody3D = $Arena/Crate
@onready var _spawner: MultiplayerSpawner = $Spawner


func _ready() -> void:
	_spawner.spawn_function = _make_fighter
	multiplayer.peer_connected.connect(admit)
	multiplayer.peer_disconnected.connect(_dismiss)
	if "--self-test" in OS.get_cmdline_user_args():
		add_child(preload("self_test.gd").new())


func _physics_process(delta: float) -> void:
	clock += delta
	crate.position.x = CRATE_TRAVEL * sin(TAU * clock / CRATE_PERIOD)
	if is_server() and clock >= ROUND_SECONDS + BREAK_SECONDS:
		begin_round()


## Unlike the MultiplayerAPI's own, it may be asked after a connection has ended.
func is_server() -> bool:
	var status := multiplayer.multiplayer_peer.get_connection_status()
	return status == MultiplayerPeer.CONNECTION_CONNECTED and multiplayer.is_server()


func is_playing() -> bool:
	return clock < ROUND_SECONDS


## Starts a match of bots, whose places players can then take.
func open() -> void:
	close()
	for team: int in TEAM_NAMES.size():
		for slot: int in TEAM_SIZE:
			_spawn(team, slot, 0)
	begin_round()


func close() -> void:
	for fighter: Node in fighters.get_children():
		fighter.free()


func begin_round() -> void:
	world.reset()
	clock = 0.0
	shares = Vector2.ZERO
	for fighter: Fighter in fighters.get_children():
		fighter.respawn.rpc()


func count_score() -> void:
	if not is_server() or not is_playing():
		return
	var coverage := world.get_coverage(SCORING)
	for team: int in TEAM_NAMES.size():
		shares[team] = coverage.owned[world.get_team_layer(team)] / coverage.area


## Gives a peer the place of a bot, in the team that has more of them.
func admit(peer: int) -> void:
	if not is_server():
		return
	var bots: Array[Array] = [[], []]
	for fighter: Fighter in fighters.get_children():
		if fighter.is_bot():
			bots[fighter.team].append(fighter)
	var team := 0 if bots[0].size() >= bots[1].size() else 1
	if peer != multiplayer.get_unique_id():
		world.configure_peer(peer, {"team": team})
	_replace(bots[team][0], peer)


func _dismiss(peer: int) -> void:
	for fighter: Fighter in fighters.get_children():
		if is_server() and fighter.peer == peer:
			_replace(fighter, 0)


func _replace(fighter: Fighter, peer: int) -> void:
	_spawn(fighter.team, fighter.slot, peer)
	fighter.free()


func _spawn(team: int, slot: int, peer: int) -> void:
	_spawner.spawn({"team": team, "slot": slot, "peer": peer})


## Runs on every machine.
func _make_fighter(entry: Dictionary) -> Fighter:
	var fighter: Fighter = FIGHTER.instantiate()
	fighter.name = "Fighter_{team}_{slot}_{peer}".format(entry)
	fighter.game = self
	fighter.team = entry.team
	fighter.slot = entry.slot
	fighter.peer = entry.peer
	if not fighter.is_bot():
		fighter.set_multiplayer_authority(fighter.peer)
	return fighter
