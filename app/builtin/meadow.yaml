# The meadow: grass that shaders place by the million, wild flowers, and woods on the hills.
# Each step of `quality` adds a tier of grass. The viewer raises it to suit the machine.
# `inkfield check` warns of gaps in the trees' chances, which are meant, and of vertex animation in
# the gpu backend, which the viewer supports.
voxel_size: 0.5

settings: {quality: low}

materials:
  bark: {color: "#b08a68", roughness: 0.9}

graphs:
  # Each kind of flower stands in drifts of its own.
  drifts:
    - {type: points, name: poppies}
    - {type: noise, wavelength: 26, seed: 3}
    - {type: curve, attribute: noise, curve: [[0.56, 0.004], [0.8, 1]]}
    - {type: transform, tilt: [0, 14]}
    - type: spawn
      meshes:
        - &poppy
          mesh: "builtin:poppy"
          scale: [0.85, 1.25]
          align: upright
          lods: ["builtin:poppy_far"]
          lod_distance: 14

    - {type: points, name: daisies}
    - {type: noise, wavelength: 14, seed: 2}
    - {type: curve, attribute: noise, curve: [[0.55, 0.02], [0.85, 1]]}
    - {type: transform, tilt: [0, 16]}
    - type: spawn
      meshes: [{<<: *poppy, mesh: "builtin:daisy", lods: ["builtin:daisy_far"]}]

    - {type: points, name: lupins}
    - {type: noise, wavelength: 19, seed: 7}
    - {type: curve, attribute: noise, curve: [[0.62, 0], [0.88, 0.7]]}
    - {type: transform, tilt: [0, 8]}
    - type: spawn
      meshes: [&lupin {<<: *poppy, mesh: "builtin:lupin", lods: ["builtin:lupin_far"]}]

layers:
  - name: grass
    color: "#68a038"
    blend: add
    roughness: 0.95
    filter: {max_slope: 44}
    tiers:
      - &grass
        name: tufts
        min_intensity: 0.1
        density: 5
        max_slope: 44
        backend: gpu
        shadow: false
        vertex_animation: true
        thin_distance: 28
        cull_distance: 220
        meshes:
          - mesh: "builtin:tuft"
            scale: [0.8, 1.25]
            lods: ["builtin:tuft_middle", "builtin:tuft_far"]
            lod_distance: 13

      - &blades
        <<: *grass
        name: sparse
        min_intensity: 0.12
        density: 15
        quality: medium
        meshes:
          - mesh: "builtin:blade"
            scale: [0.7, 1.25]
            lods: ["builtin:blade_middle", "builtin:blade_far"]
            lod_distance: 13

      - {<<: *blades, name: thick, min_intensity: 0.14, density: 50, quality: high}
      - {<<: *blades, name: lush, min_intensity: 0.16, density: 160, quality: epic}

      # This one thins out farther off, and so puts millions in view.
      - {<<: *blades, name: rank, min_intensity: 0.18, density: 230, quality: cinematic,
         thin_distance: 56}

      - name: flowers
        min_intensity: 0.5
        density: 4
        graph: drifts
        max_slope: 44
        backend: gpu
        shadow: false
        vertex_animation: true
        thin_distance: 45
        cull_distance: 220

  # The player's seeds. They are in a rival group of their own, and so leave the grass standing.
  - name: poppies
    color: "#e8341c"
    blend: add
    opacity: 0
    rival_group: 1
    tiers:
      - &bed
        density: 14
        max_slope: 44
        backend: gpu
        shadow: false
        vertex_animation: true
        thin_distance: 45
        cull_distance: 220
        meshes: [*poppy]

  - name: lupins
    color: "#7a58e0"
    blend: add
    opacity: 0
    rival_group: 1
    tiers: [{<<: *bed, density: 9, meshes: [*lupin]}]

tiles:
  - name: spruces
    tile_size: 4.2
    range: 80
    rotate: true
    jitter: [0, 0.8]
    scale: [1.5, 3.6]
    altitude: [15, 72]
    max_slope: 50
    sink: 0.03
    backend: gpu
    collision: true
    stand_ins: true
    meshes:
      - mesh: "builtin:spruce"
        chance: [0, 0.7]
        lods: ["builtin:spruce_middle", "builtin:spruce_far"]
        lod_distance: 85

  # Bare trees come into leaf when the grass reaches them. The CPU places these few, so that events
  # let them spring up.
  - name: orchard
    tile_size: 21
    range: 12
    rotate: true
    jitter: [0, 0.8]
    scale: [1.2, 2]
    altitude: [-100, 12]
    sink: 0.02
    paint: grass
    paint_rule: swap
    backend: clustered
    collision: true
    vertex_animation: true
    meshes:
      - {mesh: "builtin:dead_tree", material: bark, chance: [0, 0.3], swap: "builtin:oak_leafy"}
      - {mesh: "builtin:dead_tree", material: bark, chance: [0.3, 0.45], swap: "builtin:cherry_leafy"}
