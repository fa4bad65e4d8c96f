# A trefoil knot as one solid stroke. Fog tells the near strands from the far.
canvas: {width: 500, height: 500, background: "#fff8f0"}
camera: {pitch: 70, fit: true}
fog: {from: -1.6, to: 3.2, color: "#3a1152"}
objects:
  - type: curve
    x: sin(t) + 2 * sin(2 * t)
    y: cos(t) - 2 * cos(2 * t)
    z: -1.2 * sin(3 * t)
    t: [0, 2 * pi]
    stroke: {color: "#ff7a59", width: 0.8, solid: true}
    spin: [0, 30, 0]
