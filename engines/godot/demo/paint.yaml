# The source of paint.tres. After an edit, press Import YAML in that resource's inspector.
layers:
  - {name: orange, team: 0, color: "#ff7a14", roughness: 0.16, brush: {roughness: 0.6}}
  - {name: blue, team: 1, color: "#1478ff", roughness: 0.16, brush: {roughness: 0.6}}
  - name: grass
    color: "#4c9a30"
    blend: add
    subtract_rate: 1
    roughness: 0.9
    brush: {roughness: 0.3}
    tiers:
      - name: blades
        min_intensity: 0.25
        density: 22
        max_slope: 60
        shadow: false
        meshes: [{mesh: "builtin:grass", scale: [0.75, 1.3], align: upright}]
      - name: blooms
        min_intensity: 0.7
        density: 3
        max_slope: 60
        meshes: [{mesh: "builtin:flower", scale: [1, 1.5], align: upright}]
