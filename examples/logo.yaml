# Extruded text inside a ring that passes behind it and in front of it.
canvas: {width: 640, height: 400}
camera: {yaw: 12, pitch: 10}
light: {direction: [-0.45, -0.4, -1], ambient: 0.3}
behind:
  - {type: rectangle, size: [640, 400], position: [320, 200, 0], fill: {radial: ["#35418c", "#11142e"], radius: 0.7}}
objects:
  - {type: text, name: word, text: limn, font: "DejaVu Sans:bold", size: 170, extrude: 36, fill: white, position: [0, -6, 0]}
  - type: group
    name: ring
    rotate: [101, 0, -12]
    objects:
      - {type: ellipse, size: 540, fill: none, stroke: {color: "#ff7a59", width: 10, solid: true}}
      - {type: sphere, diameter: 40, fill: "#ffd166", shading: toon, orbit: {axis: z, radius: 270, speed: 90, phase: -50}}
