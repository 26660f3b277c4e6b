extends CanvasLayer
## The score bar, the clock, and the menu that shows while the mouse is free.

const BAR_EASING := 6.0

@onready var _game: Match = get_parent()
@onready var _lobby: Lobby = $"../Lobby"
@onready var _bars: Array[Control] = [%OrangeBar, %BlueBar]
@onready var _scores: Array[Label] = [%OrangeScore, %BlueScore]
@onready var _clock: Label = %Clock
@onready var _result: Label = %Result
@onready var _menu: Control = %Menu
@onready var _address: LineEdit = %Address


func _ready() -> void:
	_lobby.announced.connect((%Status as Label).set_text)
	_address.text_changed.connect(func(text: String) -> void: _lobby.address = text)
	_address.text_submitted.connect(_address.release_focus.unbind(1))
	(%Host as Button).pressed.connect(_lobby.host)
	(%Join as Button).pressed.connect(_lobby.join)
	(%Alone as Button).pressed.connect(_lobby.play_alone)


func _process(delta: float) -> void:
	_menu.visible = Input.mouse_mode != Input.MOUSE_MODE_CAPTURED
	if _address.text != _lobby.address:
		_address.text = _lobby.address
	var ease_by := minf(1.0, BAR_EASING * delta)
	_bars[0].anchor_right = lerpf(_bars[0].anchor_right, _game.shares[0], ease_by)
	_bars[1].anchor_left = lerpf(_bars[1].anchor_left, 1.0 - _game.shares[1], ease_by)
	for team: int in _scores.size():
		_scores[team].text = "%d%%" % roundi(100.0 * _game.shares[team])
	var left := maxi(0, ceili(Match.ROUND_SECONDS - _game.clock))
	_clock.text = "%d:%02d" % [floori(left / 60.0), left % 60]
	_result.visible = not _game.is_playing()
	var leader := _game.shares.max_axis_index()
	_result.text = "A draw" if _game.shares.x == _game.shares.y else Match.TEAM_NAMES[leader] + " wins!"
	_result.modulate = Fighter.COLORS[leader]
