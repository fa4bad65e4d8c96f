# Three golden rectangles cut through each other, and their corners are an icosahedron's.
# No order of whole shapes draws this right.
canvas: {width: 500, height: 400}
camera: {yaw: 32, pitch: 20, fit: true}
objects:
  - type: group
    opacity: 0.8
    stroke: {color: "#1d2440", width: 2}
    dots: {color: "#1d2440", diameter: 12}
    spin: [0, 90, 0]
    objects:
      - {type: polygon, fill: tomato, points: &card [[-162, -100, 0], [162, -100, 0], [162, 100, 0], [-162, 100, 0]]}
      - {type: polygon, fill: gold, points: *card, rotate: [90, 0, 90]}
      - {type: polygon, fill: dodgerblue, points: *card, rotate: [90, 90, 0]}
