# Density-driven scatter: a curve turns the paint's strength into the share of points that grow.
graphs:
  by_paint:
    - points
    - sample
    - {type: curve, attribute: paint, curve: [[0.2, 0], [0.6, 0.2], [1, 1]]}
    - spawn

layers:
  - name: meadow
    color: "#4c9a30"
    blend: add
    roughness: 0.9
    tiers:
      - min_intensity: 0.1
        density: 30
        graph: by_paint
        vertex_animation: true
        meshes:
          - {mesh: "builtin:grass", weight: 14, scale: [0.8, 1.3]}
          - {mesh: "builtin:flower", scale: [1, 1.4]}
