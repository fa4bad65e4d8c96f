# Phenol, from ideal bond lengths and angles.
canvas: {width: 500, height: 500, background: "#f3f6fb"}
camera: {yaw: 28, pitch: 32, fit: true}
symbols:
  carbon: {type: sphere, diameter: 54, fill: "#5b6478"}
  hydrogen: {type: sphere, diameter: 36, fill: white}
  bond: {type: cylinder, diameter: 15, fill: "#c9d1e0"}
  # A carbon with its bond to the next; then the same with a hydrogen.
  corner:
    type: group
    objects:
      - {type: use, symbol: carbon, position: [0, -84, 0]}
      - {type: use, symbol: bond, height: 84, position: [72.7, 0, 0]}
  ch:
    type: group
    objects:
      - {type: use, symbol: corner}
      - {type: use, symbol: bond, height: 65, position: [0, -116, 0]}
      - {type: use, symbol: hydrogen, position: [0, -149, 0]}
objects:
  - type: group
    rotate: [0, 0, 20]
    shading: toon
    bands: 4
    stroke: {color: "#1d2440", width: 2}
    objects:
      - {type: use, symbol: ch, rotate: [0, 0, 60]}
      - {type: use, symbol: ch, rotate: [0, 0, 120]}
      - {type: use, symbol: ch, rotate: [0, 0, 180]}
      - {type: use, symbol: ch, rotate: [0, 0, 240]}
      - {type: use, symbol: ch, rotate: [0, 0, 300]}
      - {type: use, symbol: corner}
      - {type: use, symbol: bond, height: 82, position: [0, -125, 0]}
      - {type: sphere, diameter: 58, fill: "#ff5a4f", position: [0, -166, 0]}
      - {type: use, symbol: bond, height: 58, rotate: [0, 0, 71], position: [27.4, -175.4, 0]}
      - {type: use, symbol: hydrogen, position: [55, -185, 0]}
