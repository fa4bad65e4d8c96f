# A formula, coloured by height, on axes.
canvas: {width: 640, height: 480}
camera: {yaw: 24, pitch: 30, fit: true}
light: {ambient: 0.65}
objects:
  - type: surface
    z: 1.4 * sin(x) * cos(y) + 2
    x: [0, 3 * pi]
    y: [0, 3 * pi]
    steps: 72
    lines: 18
    colors: ["#2b3a8f", "#2a9fd6", "#8fe3c0", "#ffe066", "#f2542d"]
    stroke: {color: "#1d244066", width: 0.8}
    edges: boundary
  - {type: grid, size: 9.4248, step: 1.1781, position: [4.7124, 0, 4.7124], stroke: "#d5dae3"}
  - {type: axes, length: [10.6, 16, 5], label_size: 0.55, stroke: {color: "#1d2440", width: 1.5}}
in_front:
  - {type: text, text: z = 1.4 sin x cos y + 2, font: "serif:italic", size: 18, align: left, position: [30, 445, 0]}
