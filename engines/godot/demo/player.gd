extends SpringArm3D
## Steers the fighter above it by keys and mouse, and carries the camera.

const RADIANS_PER_PIXEL := 0.0028
const LOWEST_PITCH := -1.1
const HIGHEST_PITCH := 0.6
## The gun points this far above the camera, so that blobs come down near the crosshair.
const LOB := 0.3

@onready var _fighter: Fighter = get_parent()


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"ui_cancel"):
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	elif event is InputEventMouseButton and event.is_pressed():
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	elif event is InputEventMouseMotion and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		var turn: Vector2 = event.screen_relative * RADIANS_PER_PIXEL
		_fighter.rotation.y -= turn.x
		rotation.x = clampf(rotation.x - turn.y, LOWEST_PITCH, HIGHEST_PITCH)


func _physics_process(_delta: float) -> void:
	_fighter.gun.rotation.x = rotation.x + LOB
	_fighter.heading = Vector2.ZERO
	_fighter.jumps = false
	_fighter.trigger = Fighter.Weapon.NONE
	if get_viewport().gui_get_focus_owner():
		return
	_fighter.heading = Input.get_vector(&"left", &"right", &"forward", &"back")
	_fighter.jumps = Input.is_action_pressed(&"jump")
	if Input.mouse_mode == Input.MOUSE_MODE_CAPTURED or DisplayServer.get_name() == "headless":
		if Input.is_action_pressed(&"shoot"):
			_fighter.trigger = Fighter.Weapon.INK
		elif Input.is_action_pressed(&"sow"):
			_fighter.trigger = Fighter.Weapon.SEEDS
