# A density gradient: under even paint, the wood thins with height and rocks take over.
graphs:
  tree_line:
    - {type: points, name: trees, density: 1.2}
    - {type: curve, attribute: height, curve: [[0, 1], [3, 0]]}
    - {type: spacing, distance: 0.5}
    - type: spawn
      meshes: [{mesh: "builtin:pine", scale: [0.3, 0.5], align: upright}]

    - {type: points, name: grass, density: 20}
    - {type: curve, attribute: height, curve: [[0, 1], [4, 0]]}
    - type: spawn
      meshes: [{mesh: "builtin:grass", scale: [0.5, 0.9], align: upright}]

    - {type: points, name: rocks, density: 3}
    - {type: curve, attribute: height, curve: [[2, 0], [4, 1]]}
    - type: spawn
      meshes: [{mesh: "builtin:rock", scale: [0.3, 1], sink: 0.15}]

layers:
  - name: upland
    color: "#5d8a3a"
    blend: add
    roughness: 0.9
    tiers:
      - {min_intensity: 0.2, graph: tree_line}
