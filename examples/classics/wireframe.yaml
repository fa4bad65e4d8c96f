# Numbered points, and lines given as lists of those numbers. The arrow keys, Page Up and Page Down move the eye.
canvas: {width: 400, height: 400}
camera: {focal_length: 200, target: [eye_x, eye_y, eye_z + 200]}
controls:
  eye_x: {value: 200, keys: [left, right], speed: 200}
  eye_y: {value: 200, keys: [pageup, pagedown], speed: 200}
  eye_z: {value: 0, keys: [down, up], speed: 200}
objects:
  - type: mesh
    points: [&0 [60, 90, 250], &1 [300, 90, 250], &2 [300, 330, 250], &3 [60, 330, 250],
             &4 [60, 90, 490], &5 [300, 90, 490], &6 [300, 330, 490], &7 [60, 330, 490]]
    lines: [[0, 1, 2, 3, 0], [4, 5, 6, 7, 4], [0, 4], [1, 5], [2, 6], [3, 7]]
    stroke: {color: black, width: 2}
    dots: {color: tomato, diameter: 20}
  - type: group
    position: [20, -20, 0]
    objects:
      - {type: text, text: 0, position: *0}
      - {type: text, text: 1, position: *1}
      - {type: text, text: 2, position: *2}
      - {type: text, text: 3, position: *3}
      - {type: text, text: 4, position: *4}
      - {type: text, text: 5, position: *5}
      - {type: text, text: 6, position: *6}
      - {type: text, text: 7, position: *7}
