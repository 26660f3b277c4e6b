# The demo: three teams of glossy ink, and two stains from which things grow.

# `auto` tiers stay on the CPU, whose events let plants spring up and wilt.
settings: {gpu_min_count: 1000000}

materials:
  ember: {color: "#ff8a3c", roughness: 0.15, emission: 0.5}

graphs:
  # Flowers stand in drifts, where the paint is strong.
  drifts:
    - points
    - sample
    - {type: curve, attribute: paint}
    - {type: noise, wavelength: 2.5}
    - {type: curve, attribute: noise, curve: [[0.35, 0.1], [0.7, 1]]}
    - {type: transform, tilt: [0, 12]}
    - spawn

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
    spread: {rate: 2, radius: [0.3, 0.6], intensity: 0.5}
    default_style: wildflowers
    styles:
      wildflowers:
        tiers:
          - name: grass
            min_intensity: 0.25
            density: 22
            max_slope: 60
            vertex_animation: true
            thin_distance: 25
            cull_distance: 120
            meshes:
              - {mesh: "builtin:grass", scale: [0.75, 1.3], align: upright}
          - name: blooms
            min_intensity: 0.7
            density: 5
            graph: drifts
            quality: medium
            max_slope: 60
            vertex_animation: true
            thin_distance: 30
            cull_distance: 90
            promote_effect: "builtin:leaves"
            meshes:
              - {mesh: "builtin:flower", weight: 16, scale: [1, 1.5], align: upright}
              - {mesh: "builtin:mushroom", scale: [1.2, 1.9]}
      woodland:
        tiers:
          - name: undergrowth
            min_intensity: 0.25
            density: 11
            max_slope: 60
            vertex_animation: true
            thin_distance: 25
            cull_distance: 120
            meshes:
              - {mesh: "builtin:grass", scale: [0.6, 1.1], align: upright}
          - name: litter
            min_intensity: 0.5
            density: 1.2
            spacing: 0.5
            quality: high
            max_slope: 60
            cull_distance: 70
            meshes:
              - {mesh: "builtin:mushroom", weight: 2, scale: [0.8, 1.8]}
              - {mesh: "builtin:rock", scale: [0.4, 1], sink: 0.15}
          - name: trees
            min_intensity: 0.8
            density: 0.5
            spacing: 1.6
            max_slope: 40
            collision: true
            vertex_animation: true
            promote_effect: "builtin:leaves"
            demote_effect: "builtin:puff"
            meshes:
              - {mesh: "builtin:pine", scale: [0.6, 1.15], align: upright}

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
        meshes:
          - {mesh: "builtin:crystal", scale: [0.3, 0.65]}
      - name: spires
        min_intensity: 0.85
        density: 0.6
        spacing: 0.8
        quality: medium
        promote_effect: "builtin:sparkle"
        demote_effect: "builtin:puff"
        decal: "builtin:rune"
        decal_scale: [0.5, 0.7]
        meshes:
          - {mesh: "builtin:crystal", weight: 5, scale: [0.9, 1.7]}
          - {mesh: "builtin:crystal", material: ember, scale: [0.9, 1.4]}
