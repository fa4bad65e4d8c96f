# Rings of trees in the fog, under a gradient sky.
canvas: {width: 640, height: 400}
camera: {focal_length: 520, pitch: 7, target: [0, -90, 0], vanishing_point: [320, 250]}
light: {direction: [-1, -0.5, -0.5], ambient: 0.4}
fog: {from: -100, to: 2400, color: "#ffd9b8"}
symbols:
  tree:
    type: group
    shading: toon
    objects:
      - {type: cylinder, diameter: 18, height: 40, position: [0, -20, 0], fill: "#6b4430"}
      - {type: cone, diameter: 130, height: 110, position: [0, -90, 0], fill: "#2a8c6a"}
      - {type: cone, diameter: 96, height: 100, position: [0, -150, 0], fill: "#35a67c"}
behind:
  - {type: rectangle, size: [640, 190], position: [320, 95, 0], fill: {linear: ["#7aa8e6", "#ffd9b8"]}}
  - {type: disc, diameter: 150, position: [250, 130, 0], fill: {radial: [[0.35, "#fffdf2"], [0.4, "#fff3c4aa"], [1, "#fff3c400"]]}}
objects:
  - {type: rectangle, size: 200000, rotate: [90, 0, 0], fill: "#6fb66b"}
  - {type: path, d: M-120 -420C-40 100 260 200 40 700S120 1800 0 3000H30C190 1800 -40 1200 130 700S160 100 160 -420Z, rotate: [90, 0, 0], fill: "#f0d9a0"}
  - {type: use, symbol: tree, position: [0, 0, 420], orbit: {radius: 480, phase: 22}, repeat: 6}
  - {type: use, symbol: tree, position: [0, 0, 1300], orbit: {radius: 900, phase: 4}, repeat: 11, scale: 1.3}
