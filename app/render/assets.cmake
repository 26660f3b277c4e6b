# What the renderer and the viewer carry within them.
ink_embed(inkfield_app builtin_demo_config builtin/demo.yaml)
