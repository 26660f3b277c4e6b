# Density by tier: the grass gets thicker and taller in steps, with each tier that the paint reaches.
graphs:
  by_tier:
    - points
    - {type: curve, attribute: tier, curve: [[0, 0.15], [1, 0.45], [2, 1]]}
    - {type: curve, attribute: tier, into: scale, curve: [[0, 0.7], [2, 1.3]]}
    - spawn

layers:
  - name: meadow
    color: "#4c9a30"
    blend: add
    roughness: 0.9
    tiers:
      - name: sprouting
        min_intensity: 0.2
        density: 28
        graph: by_tier
        vertex_animation: true
        meshes: [{mesh: "builtin:grass", scale: [0.8, 1.2]}]
      - name: flowering
        min_intensity: 0.5
        density: 2.5
        meshes: [{mesh: "builtin:flower", scale: [1.1, 1.5]}]
      - name: wooded
        min_intensity: 0.8
        density: 0.6
        spacing: 1.1
        meshes: [{mesh: "builtin:pine", scale: [0.45, 0.7]}]
