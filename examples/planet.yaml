# The rings pass behind the planet and in front of it, and nobody had to split them.
canvas: {width: 640, height: 400, background: "#141833"}
camera: {pitch: 16}
light: {direction: [-1, -0.6, -0.5], ambient: 0.2}
objects:
  - type: group
    rotate: [0, 0, -16]
    objects:
      - {type: sphere, diameter: 220, fill: "#ffb35c", shading: toon, bands: 4}
      - type: group
        rotate: [90, 0, 0]
        fill: none
        objects:
          - {type: ellipse, size: 330, stroke: {color: "#ffe3b3", width: 14, solid: true}}
          - {type: ellipse, size: 410, stroke: {color: "#ef6f6cb0", width: 12, solid: true}}
          - {type: ellipse, size: 520, stroke: {color: "#7f8ce0", width: 3, solid: true, dash: [0, 14]}}
      - {type: sphere, diameter: 28, fill: "#9ad8ff", shading: none, orbit: {radius: 260, speed: 90, phase: 40}}
  - {type: star, tips: 4, diameter: 34, inner_diameter: 9, fill: white, sprite: true, position: [0, -330, 900],
     orbit: {axis: z, radius: 520, phase: 8}, scale: 1, repeat: 13, opacity: 0.8}
