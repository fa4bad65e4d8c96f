# Every plain shape, for the reference.
canvas: {width: 840, height: 440}
camera: {orthographic: true, vanishing_point: [70, 75]}
light: {ambient: 0.45}
symbols:
  name: {type: text, size: 13, fill: "#1d2440"}
objects:
  - type: group
    stroke: {color: "#1d2440", width: 1.5}
    objects:
      - {type: rectangle, size: [100, 70], radius: 16, position: [0, 0, 0]}
      - {type: ellipse, size: [104, 70], position: [140, 0, 0], fill: {linear: [gold, tomato], from: [0, 0], to: [1, 1]}}
      - {type: regular_polygon, sides: 6, diameter: 90, position: [280, 0, 0], fill: {radial: [white, seagreen]}}
      - {type: star, diameter: 100, position: [420, 0, 0]}
      - {type: arc, size: 80, from: 120, to: 400, arrow: end, position: [560, 0, 0]}
      - {type: path, d: M-45 25C-20 -90 20 90 45 -25, position: [700, 0, 0], stroke: {color: tomato, width: 16, solid: true}}
      - {type: box, size: 62, colors: {top: gold, right: tomato}, rotate: &turn [22, 28, 10], position: [0, 140, 0]}
      - {type: sphere, diameter: 90, position: [140, 140, 0]}
      - {type: hemisphere, diameter: 96, rotate: [22, 0, 0], position: [280, 155, 0], shading: toon}
      - {type: cylinder, diameter: 66, height: 66, rotate: [22, 0, 0], position: [420, 140, 0]}
      - {type: cone, diameter: 80, height: 80, rotate: [22, 0, 0], position: [560, 135, 0]}
      - {type: torus, diameter: 76, thickness: 30, rotate: [40, 0, 0], position: [700, 140, 0]}
      - {type: star, diameter: 90, extrude: 26, rotate: *turn, position: [0, 280, 0]}
      - {type: path, d: M0 40H22Q50 10 16 -20Q12 -34 24 -42, lathe: 360, back: tomato, rotate: [22, 0, 0], position: [140, 280, 0]}
      - {type: text, text: Ag, size: 70, font: "serif:bold", extrude: 16, rotate: *turn, position: [280, 272, 0], stroke: none}
      - {type: grid, size: 80, step: 20, rotate: *turn, position: [420, 280, 0], stroke: slategray}
      - {type: axes, length: 70, labels: [], rotate: *turn, position: [525, 305, 0]}
      - {type: surface, u: [0, 2 * pi], v: [-12, 12], x: (40 + v * cos(u / 2)) * cos(u), y: (40 + v * cos(u / 2)) * sin(u),
         z: 1.4 * v * sin(u / 2), rotate: [38, 0, 0], position: [700, 280, 0]}
  - {type: use, symbol: name, text: rectangle, position: [0, 62, 0]}
  - {type: use, symbol: name, text: ellipse, position: [140, 62, 0]}
  - {type: use, symbol: name, text: regular_polygon, position: [280, 62, 0]}
  - {type: use, symbol: name, text: star, position: [420, 62, 0]}
  - {type: use, symbol: name, text: arc, position: [560, 62, 0]}
  - {type: use, symbol: name, text: path, position: [700, 62, 0]}
  - {type: use, symbol: name, text: box, position: [0, 205, 0]}
  - {type: use, symbol: name, text: sphere, position: [140, 205, 0]}
  - {type: use, symbol: name, text: hemisphere, position: [280, 205, 0]}
  - {type: use, symbol: name, text: cylinder, position: [420, 205, 0]}
  - {type: use, symbol: name, text: cone, position: [560, 205, 0]}
  - {type: use, symbol: name, text: torus, position: [700, 205, 0]}
  - {type: use, symbol: name, text: extrude, position: [0, 345, 0]}
  - {type: use, symbol: name, text: lathe, position: [140, 345, 0]}
  - {type: use, symbol: name, text: text, position: [280, 345, 0]}
  - {type: use, symbol: name, text: grid, position: [420, 345, 0]}
  - {type: use, symbol: name, text: axes, position: [560, 345, 0]}
  - {type: use, symbol: name, text: surface, position: [700, 345, 0]}
