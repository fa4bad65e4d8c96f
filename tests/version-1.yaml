# Every key and word of version 1 of the format. Each later release must open it, so add to it but change nothing.
# schema_test.py writes the files that it names.
$schema: ../schema/scene.schema.json
version: 1
canvas: {width: 640, height: 480, background: {0: white, 2: "#eef"}}
camera:
  {focal_length: 900, orthographic: false, vanishing_point: [320, 240], target: [0, 0, away], yaw: turn, pitch: 20,
   zoom: 1, spin: 5, fit: false}
animation: {fps: 2, duration: 2}
light: {direction: [-0.4, -0.6, -0.7], ambient: 0.3, follows_camera: true}
fog: {from: 100, to: 2000, color: white}
controls:
  plain: 3
  turn: {value: 10, pointer: x, speed: 0.5}
  tilt: {pointer: y, follow: 0.3, lag: 0.2}
  away: {keys: [down, up], speed: 200, range: [-500, 500]}
  a: {keys: [left, right], step: 1}
  b: {keys: [pageup, pagedown], step: 1}
  c: {keys: [home, end], step: 1}
  d: {keys: [space, return], step: 1}
  f: {keys: [tab, backspace], step: 1}
  g: {keys: 1, step: 1, range: [0, 2]}
symbols:
  ball: {type: sphere, diameter: 40, fill: silver}
behind:
  - {type: rectangle, size: [640, 40], position: [320, 20, 0], fill: {linear: [gold, tomato], from: [0, 0], to: [1, 0]}}
in_front:
  - {type: text, text: Version 1, size: 20, font: "sans-serif:bold", align: left, position: [10, 460, 0]}
objects:
  # Lines
  - type: path
    points:
      - [-300, -200, 0]
      - {bezier: [[-280, -240, 0], [-260, -200, 0]]}
      - {arc: [[-240, -200, 0], [-240, -180, 0]]}
      - {move: [-300, -170, 0]}
      - [-240, -170, 0]
    closed: false
    arrow: both
    dots: {color: tomato, diameter: 5}
  - {type: path, d: M0 40H22Q50 10 16 -20, lathe: 270, position: [-180, -200, 0], shading: toon, bands: 4}
  - {type: arc, size: [60, 40], from: 0, to: 200, position: [-90, -200, 0], arrow: start}
  - {type: arc, size: 30, from: 0, to: 90, position: [-90, -200, 0], arrow: end, stroke: {width: 4, solid: true}}
  - {type: grid, size: [600, 200], step: 100, position: [0, 260, 0], arrow: none, stroke: {dash: [3mm, 1mm]}}

  # Flat shapes and sprites
  - type: polygon
    points: [[0, -230, 0], [70, -230, 0], [35, -160, 0]]
    holes: [[[25, -220, 0], [45, -220, 0], [35, -200, 0]]]
    back: "rgb(255, 99, 71)"
  - {type: rectangle, size: [60, 40], radius: 8, position: [120, -200, 0], extrude: 10, shading: flat}
  - type: ellipse
    size: [60, 40]
    position: [200, -200, 0]
    fill: {radial: [[0.3, white], [1, navy]], center: [0.4, 0.4], radius: 0.6}
  - {type: regular_polygon, sides: 6, diameter: 60, position: [280, -200, 0], sprite: true, opacity: 0.5}
  - {type: star, diameter: 60, tips: 7, inner_diameter: 30, position: [-280, -100, 0], spin: [0, 0, 30]}
  - type: disc
    diameter: 10 + plain
    position: [-190, -100, 0]
    orbit: {axis: z, radius: 30, speed: 90, phase: 10}
    repeat: 6
    fade: 0.9
    fill: "hsl(360 * i / n, 80%, 50%)"
  - {type: text, text: a, align: center, position: [-120, -100, 0], bounce: {axis: y, from: -120, to: -80, speed: 9}}
  - {type: text, text: b, align: right, position: [-80, -100, 0]}
  - {type: artwork, file: art.svg, width: 40, height: 30, position: [-30, -100, 0]}

  # Solids
  - type: box
    name: die
    size: [50, 40, 30]
    colors: {front: red, back: green, left: blue, right: cyan, top: yellow, bottom: black}
    position: [50, -100, 0]
    rotate: [tilt, 30, 0]
    scale: [1, 1.2, 1]
    stroke: {color: black, width: 0.5mm}
    crease_stroke: gray
    hidden_stroke: {color: gray, dash: 3}
    crease_angle: 40
    flush_lines: false
    edges: outline
  - {type: sphere, diameter: 60, position: [140, -100, 0], shading: hatch,
     hatch: {color: navy, width: 1, spacing: 4, angle: 30}}
  - {type: hemisphere, diameter: 60, position: [220, -90, 0], shading: none, stroke: black, edges: all}
  - {type: cylinder, diameter: 40, height: 60, position: [290, -100, 0], fill: none, occlude: true, stroke: black,
     edges: [silhouette, boundary, crease, intersection]}
  - {type: cone, diameter: 50, height: 60, position: [-280, 0, 0], edges: none}
  - {type: torus, diameter: 50, thickness: 14, position: [-200, 0, 0]}
  - {type: mesh, points: [[-140, 20, 0], [-80, 20, 0], [-110, -30, 0]], faces: [[0, 1, 2]], lines: [[0, 1]]}
  - type: model
    file: parts.obj
    up: y
    only: [near, far, spare]
    hide: spare
    colors: {near: tomato}
    explode: 0.2
    section: [{axis: x, at: 7, flip: false}, {axis: y, percent: 90}, "z=5%,flip"]
    section_hatch: 1
    contours: {axis: y, spacing: 2}
    scale: 5
    position: [-40, 20, 0]
  - {type: model, file: part.stl, up: z, contours: 3, scale: 4, position: [50, 20, 0]}
  - {type: model, file: part.stl, up: -y, scale: 4, position: [120, 0, 0]}

  # Plots
  - {type: curve, t: [0, 4 * pi], x: 25 * cos(t), y: 25 * sin(t), z: 3 * t, steps: 50, position: [220, 20, 0]}
  - {type: surface, x: [-30, 30], y: [-30, 30], z: x * y / 40, steps: 8, colors: [navy, gold], lines: 4,
     position: [-270, 120, 0]}
  - {type: surface, u: [0, pi], v: [0, 40], x: 25 * cos(u), y: 25 * sin(u), z: v, steps: 8, position: [-180, 140, 0]}
  - {type: axes, length: [50, 40, 40], labels: [p, q, r], label_size: 12, position: [-110, 140, 0]}

  # Groups and keyframes
  - {type: include, file: other.yaml}
  - type: group
    position: {0: [0, 120, 0], 1: {to: [20, 120, 0], ease: bounce}, 2: [0, 120, 0], ease: linear, loop: true}
    objects:
      - {type: use, symbol: ball, diameter: {0: 30, 1: 40, ease: in, loop: mirror, delay: 0.1}}
      - {type: use, symbol: ball, position: [50, 0, 0], diameter: {0: 30, 1: 40, ease: out, loop: false}}
      - {type: use, symbol: ball, position: [100, 0, 0], scale: {0: 1, 1: 0.5, ease: in_out}}
      - {type: use, symbol: ball, position: [150, 0, 0], scale: {0: 1, 1: 0.5, ease: overshoot}}
      - {type: use, symbol: ball, position: [200, 0, 0], fill: {0: gold, 1: teal, ease: step}}
