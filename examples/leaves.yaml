# One SVG file as sprites, lying flat, and extruded.
canvas: {width: 640, height: 400, background: "#eef6f4"}
camera: {focal_length: 700, pitch: 22, target: [0, 42, 0], zoom: 0.9}
light: {direction: [-0.4, -0.2, -1], ambient: 0.55}
symbols:
  leaf: {type: artwork, file: art/leaf.svg}
objects:
  - {type: cylinder, diameter: 480, height: 16, position: [0, 98, 0], fill: "#a9e5d6"}
  - {type: use, symbol: leaf, height: 100, sprite: false, rotate: [90, 50, 0], position: [0, 90, 0], orbit: {radius: 165, phase: 20}, repeat: 7}
  - {type: use, symbol: leaf, height: 230, extrude: 16, rotate: [0, 28, 0], position: [0, -22, 0], spin: [0, 90, 0]}
  - {type: use, symbol: leaf, height: 52, rotate: [0, 0, 140], position: [0, -80, 0], orbit: {radius: 210, speed: 45, phase: 10}, repeat: 8, fade: 1}
