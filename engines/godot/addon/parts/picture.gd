extends Node3D
## A decal of one metre from an image. Compatibility cannot project one, and draws a flat square.

const DEPTH := 0.35
const LIFT := 0.005

@export var texture: Texture2D


func _ready() -> void:
	if RenderingServer.get_current_rendering_method() == "gl_compatibility":
		add_child(_square())
		return
	var decal := Decal.new()
	decal.texture_albedo = texture
	decal.size = Vector3(1.0, DEPTH, 1.0)
	decal.normal_fade = 0.6
	add_child(decal)


func _square() -> MeshInstance3D:
	var material := StandardMaterial3D.new()
	material.albedo_texture = texture
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	var plane := PlaneMesh.new()
	plane.size = Vector2.ONE
	plane.material = material
	var square := MeshInstance3D.new()
	square.mesh = plane
	square.position.y = LIFT
	square.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	return square
