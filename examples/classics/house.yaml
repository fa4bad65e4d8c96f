# Nine points, turned about y and then about x. Both angles trail the pointer.
canvas: {width: 400, height: 400}
camera: {focal_length: 300, yaw: turn, pitch: tilt}
controls:
  turn: {value: 32, pointer: x, follow: -0.9, lag: 0.3}
  tilt: {value: 14, pointer: y, follow: 0.4, lag: 0.3}
objects:
  - type: mesh
    points: [[-70, -40, -70], [70, -40, -70], [70, 90, -70], [-70, 90, -70],
             [-70, -40, 70], [70, -40, 70], [70, 90, 70], [-70, 90, 70], [0, -140, 0]]
    lines: [[0, 1, 2, 3, 0], [4, 5, 6, 7, 4], [0, 4], [1, 5], [2, 6], [3, 7], [0, 8, 5], [1, 8, 4]]
    stroke: {color: slategray, width: 0.75}
    dots: {color: midnightblue, diameter: 14}
