# Three figures shuttle in depth over a floor. The nearer always covers the farther.
canvas: {width: 300, height: 300}
camera: {focal_length: 300}
animation: {duration: 5}
symbols:
  person: {type: artwork, file: person.svg, bounce: {axis: z, from: 0, to: 500, speed: 600}}
objects:
  - {type: grid, size: [400, 600], step: 50, position: [0, 110, 250], stroke: lightsteelblue}
  - {type: use, symbol: person, position: [-50, 30, 0]}
  - {type: use, symbol: person, position: [0, 30, 250], fill: {linear: [yellowgreen, darkgreen]}}
  - {type: use, symbol: person, position: [50, 30, 500], fill: {linear: [deepskyblue, navy]}}
