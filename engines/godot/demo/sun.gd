extends DirectionalLight3D
## Compatibility adds a light that casts shadows in sRGB, which makes it far brighter. This evens that out.

const COMPATIBILITY_ENERGY := 0.3


func _ready() -> void:
	if RenderingServer.get_current_rendering_method() == "gl_compatibility":
		light_energy *= COMPATIBILITY_ENERGY
