# What a world has until it is given a configuration.
layers:
  - {name: orange, team: 0, color: "#ff7a14", roughness: 0.16, brush: {roughness: 0.6}}
  - {name: blue, team: 1, color: "#1478ff", roughness: 0.16, brush: {roughness: 0.6}}

  - name: grass
    color: "#4c9a30"
    blend: add
    roughness: 0.9
    subtract_rate: 1
    brush: {roughness: 0.3}
    tiers:
      - name: blades
        min_intensity: 0.25
        density: 22
        max_slope: 60
        shadow: false
        thin_distance: 25
        cull_distance: 120
        meshes: [{mesh: "builtin:grass", scale: [0.75, 1.3], align: upright}]
      - name: blooms
        min_intensity: 0.7
        density: 3
        max_slope: 60
        thin_distance: 30
        cull_distance: 90
        meshes:
          - {mesh: "builtin:flower", weight: 16, scale: [1, 1.5], align: upright}
          - {mesh: "builtin:mushroom", scale: [1.2, 1.9]}

  - name: crystal
    color: "#6240c4"
    blend: add
    roughness: 0.7
    subtract_rate: 1
    brush: {roughness: 0.3}
    tiers:
      - name: shards
        min_intensity: 0.35
        density: 2.5
        thin_distance: 35
        cull_distance: 120
        meshes: [{mesh: "builtin:crystal", scale: [0.3, 0.65]}]
      - name: spires
        min_intensity: 0.85
        density: 0.6
        spacing: 0.8
        promote_effect: "builtin:sparkle"
        meshes: [{mesh: "builtin:crystal", scale: [0.9, 1.7]}]
