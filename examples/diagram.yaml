# A labelled diagram: light from a lamp passes a lens and a filter on its way to a screen.
canvas: {width: 720, height: 400}
camera: {orthographic: true, yaw: -32, pitch: 18, target: [0, 15, 0], zoom: 1.1}
light: {ambient: 0.6}
symbols:
  label: {type: text, size: 17, fill: "#1d2440"}
  post: {type: cylinder, diameter: 8, height: 50, fill: "#8892a6"}
objects:
  - {type: box, name: bench, size: [620, 14, 110], position: [0, 107, 0], fill: "#e3e8f0", stroke: "#8892a6"}
  - {type: sphere, name: lamp, diameter: 44, position: [-250, 0, 0], fill: "#ffc53d", shading: none, stroke: "#b97d00"}
  - {type: path, name: lens, d: M0 -13Q34 -13 62 0Q34 13 0 13, lathe: 360, rotate: [0, 0, 90], position: [-90, 0, 0],
     fill: "#59b7ff", opacity: 0.3, shading: none}
  - {type: ellipse, size: 124, rotate: [0, 90, 0], position: [-90, 0, 0], fill: none, stroke: {color: "#2a6fb0", width: 2}}
  - {type: rectangle, name: filter, size: [100, 110], radius: 10, rotate: [0, 90, 0], position: [70, 0, 0], fill: "#ff4f7866", stroke: "#c2274f"}
  - {type: box, name: screen, size: [8, 170, 130], position: [254, 15, 0], fill: "#3d405b", colors: {left: white}, stroke: "#3d405b"}
  - {type: ellipse, size: 46, rotate: [0, 90, 0], position: [250, 0, 0], fill: {radial: ["#ff2d5f", "#ff2d5f00"]}}
  - {type: use, symbol: post, height: 80, position: [-250, 60, 0]}
  - {type: use, symbol: post, height: 38, position: [-90, 81, 0]}
  - {type: use, symbol: post, height: 45, position: [70, 78, 0]}
  - {type: path, name: rays, d: M-250 0L-90 -48L236 -2M-250 0L-90 48L236 2, arrow: end, stroke: {color: "#e08a00", width: 1.5}}
  - {type: path, d: M-310 0H250, stroke: {color: "#8892a6", dash: [8, 5]}}
  - {type: use, symbol: label, text: Lamp, position: [-250, -48, 0]}
  - {type: use, symbol: label, text: Lens, position: [-90, -88, 0]}
  - {type: use, symbol: label, text: Filter, position: [70, -88, 0]}
  - {type: use, symbol: label, text: Screen, position: [254, -104, 0]}
