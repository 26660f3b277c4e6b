# The demo: three teams of glossy ink, and two stains from which things grow.
layers:
  - name: magenta
    color: "#f5197f"
    blend: cover
    roughness: 0.16
    brush: {roughness: 0.6}

  - name: azure
    color: "#0a8cff"
    blend: cover
    roughness: 0.16
    brush: {roughness: 0.6}

  - name: gold
    color: "#ffb60a"
    blend: cover
    roughness: 0.16
    brush: {roughness: 0.6}

  - name: meadow
    color: "#4c9a30"
    blend: add
    roughness: 0.9
    subtract_rate: 1
    brush: {roughness: 0.3}
    filter: {max_slope: 50}
    default_style: wildflowers
    styles:
      wildflowers:
        tiers:
          - name: grass
            min_intensity: 0.25
            density: 22
            meshes:
              - {mesh: "builtin:grass", scale: [0.75, 1.3]}
          - name: blooms
            min_intensity: 0.7
            density: 2.6
            meshes:
              - {mesh: "builtin:flower", weight: 12, scale: [1, 1.5]}
              - {mesh: "builtin:mushroom", weight: 1, scale: [1.2, 1.9]}
      woodland:
        tiers:
          - name: undergrowth
            min_intensity: 0.25
            density: 12
            meshes:
              - {mesh: "builtin:grass", weight: 30, scale: [0.6, 1.1]}
              - {mesh: "builtin:mushroom", weight: 2, scale: [0.8, 1.8]}
              - {mesh: "builtin:rock", weight: 1, scale: [0.4, 1]}
          - name: trees
            min_intensity: 0.8
            density: 0.2
            meshes:
              - {mesh: "builtin:pine", scale: [0.6, 1.15]}

  - name: crystal
    color: "#6240c4"
    blend: add
    roughness: 0.7
    subtract_rate: 1
    brush: {roughness: 0.3}
    default_style: geode
    styles:
      geode:
        tiers:
          - name: shards
            min_intensity: 0.35
            density: 2.5
            meshes:
              - {mesh: "builtin:crystal", scale: [0.3, 0.65]}
          - name: spires
            min_intensity: 0.85
            density: 0.35
            meshes:
              - {mesh: "builtin:crystal", scale: [0.9, 1.7]}
