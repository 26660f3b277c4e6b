# Meshes routed by layer: one layer says where things grow, and the layer that owns the ground there
# says what.
graphs:
  by_owner:
    - points
    - sample_all
    - {type: branch, name: frozen, layer: frost}
    - {type: spacing, distance: 0.3}
    - type: spawn
      meshes: [{mesh: "builtin:crystal", material: ice, scale: [0.6, 1.4]}]

    - {type: branch, name: rotten, input: frozen.else, layer: rot}
    - {type: spacing, distance: 0.35}
    - type: spawn
      meshes: [{mesh: "builtin:mushroom", scale: [1, 2.2]}]

    - type: spawn
      input: rotten.else
      meshes:
        - {mesh: "builtin:grass", weight: 12, scale: [0.8, 1.2]}
        - {mesh: "builtin:flower", scale: [1, 1.3]}

materials:
  ice: {color: "#a8e4ff", roughness: 0.1}

layers:
  - {name: frost, color: "#3f9be0"}
  - {name: rot, color: "#5a3350", roughness: 0.6}

  # In a rival group of its own, so that the other two do not wipe it out.
  - name: seed
    color: "#4c9a30"
    blend: add
    roughness: 0.9
    rival_group: 1
    tiers:
      - {min_intensity: 0.2, density: 14, graph: by_owner}
