# Ten copies of one sprite circle without turning. The far ones shrink, drift toward the vanishing point and fade.
# A goes on to the next axis. Up and down change how strong the far ones are.
canvas: {width: 500, height: 400, background: "#101830"}
camera: {focal_length: 150}
animation: {duration: 2.4}
controls:
  axis: {value: 1, keys: a, step: 1, range: [0, 2]}
  strength: {value: 1, keys: [down, up], speed: 1, range: [0.2, 3]}
symbols:
  star: {type: star, diameter: 56, sprite: true, fill: {radial: [white, gold, darkorange]}, repeat: 10, fade: strength}
objects:
  - {type: use, symbol: star, position: [100, 0, 100], orbit: {axis: x, radius: 100, speed: 150}, opacity: axis == 0}
  - {type: use, symbol: star, position: [0, 100, 100], orbit: {axis: y, radius: 100, speed: -150}, opacity: axis == 1}
  - {type: use, symbol: star, position: [0, 0, 25], orbit: {axis: z, radius: 100, speed: 150}, opacity: axis == 2}
