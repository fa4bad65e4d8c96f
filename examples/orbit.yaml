# Ten discs circle a pole. The far ones shrink, rise toward the vanishing point and fade.
canvas: {width: 500, height: 400}
camera: {focal_length: 150, vanishing_point: [250, 110], zoom: 2}
animation: {duration: 2.4}
objects:
  - type: disc
    diameter: 36
    fill: tomato
    position: [0, 100, 100]
    orbit: {axis: y, radius: 100, speed: -150}
    repeat: 10
    fade: 1.2
  - type: path
    points: [[0, -60, 100], [0, 220, 100]]
    stroke: {color: slategray, width: 3}
