// limn draws 3D scenes as crisp 2D art. This header is the whole API.
//
//   limn::Scene scene{.canvas = {500, 400}, .camera = {.focal_length = 150}};
//   scene.add(limn::disc(24)).fill("tomato").at({0, 100, 100}).orbit({.radius = 100, .speed = -150}).repeat(10);
//   limn::save(scene, "orbit.gif");
//
// Space is right-handed: x right, y down, z away. One unit is one canvas pixel at z = 0.
// Angles are degrees and times are seconds.
#pragma once

#include "limn/animate.hpp"
#include "limn/color.hpp"
#include "limn/curve.hpp"
#include "limn/edit.hpp"
#include "limn/error.hpp"
#include "limn/font.hpp"
#include "limn/gradient.hpp"
#include "limn/image.hpp"
#include "limn/limits.hpp"
#include "limn/load.hpp"
#include "limn/mesh.hpp"
#include "limn/object.hpp"
#include "limn/page.hpp"
#include "limn/paper.hpp"
#include "limn/plot.hpp"
#include "limn/render.hpp"
#include "limn/save.hpp"
#include "limn/scene.hpp"
#include "limn/shapes.hpp"
#include "limn/sheet.hpp"
#include "limn/space.hpp"
#include "limn/studio.hpp"
#include "limn/style.hpp"
#include "limn/window.hpp"
