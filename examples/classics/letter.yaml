# A shape turns about a centre. The farther the pointer is from the middle, the faster; Z and X turn it about z.
# The arrow keys, Page Up and Page Down move the centre, and I, J, K and L the vanishing point.
# V goes on to the next variant: a random line with dots, without them, a square, then the letter in outline, filled
# and solid.
canvas: {width: 550, height: 550}
camera: {focal_length: 250, vanishing_point: [vanish_x, vanish_y]}
controls:
  variant: {value: 5, keys: v, step: 1, range: [0, 5]}
  tilt: {value: 10, pointer: y, speed: 0.6}
  turn: {value: 25, pointer: x, speed: -0.6}
  roll: {keys: [z, x], speed: 90}
  center_x: {keys: [left, right], speed: 200}
  center_y: {keys: [pageup, pagedown], speed: 200}
  center_z: {value: 200, keys: [down, up], speed: 200}
  vanish_x: {value: 275, keys: [j, l], speed: 200}
  vanish_y: {value: 275, keys: [i, k], speed: 200}
symbols:
  scribble:
    type: path
    position: [-150, -150, -150]
    scale: 300
    points: [[random(1), random(2), random(3)], [random(4), random(5), random(6)], [random(7), random(8), random(9)],
             [random(10), random(11), random(12)], [random(13), random(14), random(15)],
             [random(16), random(17), random(18)], [random(19), random(20), random(21)],
             [random(22), random(23), random(24)], [random(25), random(26), random(27)],
             [random(28), random(29), random(30)]]
  letter:
    type: path
    d: M-150-250h300v100h-200v100h100v100h-100v100h200v100h-300z
    position: [0, 0, 100]
objects:
  - type: group
    position: [center_x, center_y, center_z]
    rotate: [tilt, turn, roll]
    stroke: {color: black, width: 2}
    objects:
      - {type: use, symbol: scribble, dots: {color: tomato, diameter: 0.06}, opacity: variant == 0}
      - {type: use, symbol: scribble, opacity: variant == 1}
      - {type: rectangle, size: 200, position: [0, 0, 100], fill: none, opacity: variant == 2}
      - {type: use, symbol: letter, opacity: variant == 3}
      - {type: use, symbol: letter, fill: tomato, opacity: variant == 4}
      - {type: use, symbol: letter, fill: tomato, extrude: 80, opacity: variant == 5}
