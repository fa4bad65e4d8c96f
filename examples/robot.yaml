# A character from solids, flat shapes and solid strokes.
canvas: {width: 500, height: 500, background: "#fdf0d5"}
camera: {yaw: -24, pitch: 10, target: [0, 15, 0]}
symbols:
  eye: {type: group, objects: [{type: ellipse, size: [24, 32], fill: "#7df9ff"}, {type: ellipse, size: 9, position: [4, -6, 0], fill: white}]}
  limb: {type: path, stroke: {color: "#3d405b", width: 20, solid: true}}
  hand: {type: sphere, diameter: 40, fill: "#f2cc8f"}
  foot: {type: hemisphere, diameter: 66, fill: "#e07a5f"}
objects:
  - {type: ellipse, size: [250, 170], rotate: [90, 0, 0], position: [0, 201, 0], fill: "#3d405b22"}
  - type: group
    name: robot
    shading: toon
    objects:
      - {type: rectangle, size: [170, 125], radius: 38, extrude: 100, position: [0, -85, 0], fill: "#8fd3b6"}
      - {type: rectangle, size: [134, 88], radius: 26, position: [0, -85, -50], fill: "#22243b", shading: none}
      - {type: use, symbol: eye, position: [-30, -95, -50], shading: none}
      - {type: use, symbol: eye, position: [30, -95, -50], shading: none}
      - {type: arc, size: [46, 30], from: 20, to: 160, position: [0, -76, -50], stroke: {color: "#7df9ff", width: 6, solid: true}}
      - {type: cylinder, diameter: 44, height: 196, rotate: [0, 0, 90], position: [0, -85, 0], fill: "#e07a5f"}
      - {type: path, d: M0 -148Q0 -178 16 -192, stroke: {color: "#3d405b", width: 6, solid: true}}
      - {type: sphere, diameter: 26, position: [20, -196, 0], fill: "#e07a5f"}
      - {type: cylinder, diameter: 44, height: 24, position: [0, -14, 0], fill: "#3d405b"}
      - {type: path, d: M0 -6H36Q62 -6 66 30L72 92Q74 122 40 122H0, lathe: 360, fill: "#8fd3b6"}
      - {type: star, diameter: 46, extrude: 16, position: [0, 52, -68], fill: "#ffd166"}
      - {type: use, symbol: limb, points: [[-58, 22, 0], {bezier: [[-125, 30, -10], [-112, 100, -25]]}]}
      - {type: use, symbol: limb, points: [[58, 22, 0], {bezier: [[150, 30, -20], [156, -50, -40]]}]}
      - {type: use, symbol: hand, position: [-111, 112, -27]}
      - {type: use, symbol: hand, position: [157, -62, -42]}
      - {type: use, symbol: limb, d: M-32 120L-40 176M32 120L40 176}
      - {type: use, symbol: foot, position: [-42, 200, -8]}
      - {type: use, symbol: foot, position: [42, 200, -8]}
