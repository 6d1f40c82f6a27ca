// The two programs: one for faces and their outlines, and one for lines that are some pixels wide.

import { Shading } from "./paints.mjs";

/** The bodies in one row of the texture of their matrices. */
export const BODIES_IN_ROW = 256;

const COMMON = `#version 300 es
precision highp float;
uniform vec3 eye;
// Its columns point to the right, up and ahead.
uniform mat3 view;
// The tangents of half the view's width and height, and the distance of the near plane.
uniform vec3 lens;

vec4 project(vec3 seen) {
  return vec4(seen.xy / lens.xy, seen.z - 2.0 * lens.z, seen.z);
}
`;

export const FACE_VERTEX = `${COMMON}
uniform highp int shading;
uniform highp sampler2D matrices;
layout(location = 0) in vec4 corner;
layout(location = 1) in vec3 ownNormal;
out vec3 offset;
flat out vec3 normal;

void main() {
  int body = int(corner.w);
  ivec2 first = ivec2(body % ${BODIES_IN_ROW} * 3, body / ${BODIES_IN_ROW});
  mat3x4 rows = mat3x4(
    texelFetch(matrices, first, 0),
    texelFetch(matrices, first + ivec2(1, 0), 0),
    texelFetch(matrices, first + ivec2(2, 0), 0)
  );
  offset = vec4(corner.xyz, 1.0) * rows - eye;
  normal = vec4(ownNormal, 0.0) * rows;
  // An outline is drawn a little nearer than it is, so that its own faces do not hide it.
  gl_Position = project(offset * view * (shading == ${Shading.OUTLINE} ? 0.997 : 1.0));
}`;

export const FACE_FRAGMENT = `${COMMON}
uniform vec4 colour;
uniform highp int shading;
// Floor, slope, too steep, wall and ceiling.
uniform vec4 slopes[5];
uniform vec4 background;
// The level's lowest and highest z, the height of the cut, and the distance at which the haze is thickest.
uniform vec4 extent;
in vec3 offset;
flat in vec3 normal;
out vec4 result;

// A player can stand on a plane whose normal has at least this z.
const float WALKABLE = 0.7;
const float GRID = 64.0;

// How much of a pixel the lines of the map's grid cover.
float grid(vec3 point, vec3 facing) {
  vec3 cells = point / GRID;
  vec3 pixel = max(fwidth(cells), 1e-5);
  vec3 cover = 1.0 - min(abs(fract(cells - 0.5) - 0.5) / pixel, 1.0);
  cover *= step(abs(facing), vec3(0.85)) * (1.0 - smoothstep(0.04, 0.25, pixel));
  return max(cover.x, max(cover.y, cover.z));
}

void main() {
  vec3 point = offset + eye;
  vec3 facing = normalize(faceforward(normal, offset, normal) + 1e-9);
  float lines = grid(point, facing);
  // A face that looks away is not drawn, and neither is its outline.
  if (point.z > extent.z || (shading == ${Shading.OUTLINE} && dot(normal, offset) > 0.0)) discard;
  if (shading >= ${Shading.FLAT}) {
    result = colour;
    return;
  }
  float sun = dot(facing.xy, vec2(-0.48, -0.88));
  float height = clamp((point.z - extent.x) / max(extent.y - extent.x, 1.0), 0.0, 1.0);
  vec3 shade = colour.rgb * (0.82 + 0.2 * facing.z + 0.12 * sun);
  if (shading == ${Shading.BY_SLOPE}) {
    int slope = facing.z > 0.9995 ? 0 : facing.z >= WALKABLE ? 1 : facing.z > 0.03 ? 2 : facing.z > -0.3 ? 3 : 4;
    // Higher floors are lighter and warmer, so that storeys part when seen from above.
    vec3 storey = mix(vec3(0.68, 0.76, 0.84), vec3(1.2, 1.15, 1.05), height);
    shade = slopes[slope].rgb * (slope == 0 ? storey : vec3(0.92 + 0.22 * sun));
  }
  float range = length(offset);
  shade *= (0.86 - 0.14 * dot(facing, offset) / range) * (1.0 - 0.13 * lines);
  result = vec4(mix(shade, background.rgb, 0.5 * min(range / extent.w, 1.0)), colour.a);
}`;

export const STROKE_VERTEX = `${COMMON}
// The view's size, in CSS pixels.
uniform vec2 size;
uniform float opacity;
layout(location = 0) in vec3 from;
layout(location = 1) in vec3 to;
layout(location = 2) in vec4 ownColour;
layout(location = 3) in float width;
out vec4 colour;

void main() {
  // A stroke is drawn a little nearer than it is, so that it shows on the face that it lies in.
  vec3 first = (from - eye) * view * 0.99;
  vec3 last = (to - eye) * view * 0.99;
  float near = lens.z * 1.01;
  if (max(first.z, last.z) < near) {
    gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
    return;
  }
  if (first.z < near) first = mix(first, last, (near - first.z) / (last.z - first.z));
  if (last.z < near) last = mix(last, first, (near - last.z) / (first.z - last.z));
  vec4 ends[2] = vec4[2](project(first), project(last));
  vec2 run = (ends[1].xy / ends[1].w - ends[0].xy / ends[0].w) * size;
  run = length(run) > 0.01 ? normalize(run) : vec2(1.0, 0.0);
  int end = gl_VertexID / 2;
  vec2 outwards = run * float(2 * end - 1) + vec2(-run.y, run.x) * float(gl_VertexID % 2 * 2 - 1);
  gl_Position = ends[end] + vec4(outwards * width / size * ends[end].w, 0.0, 0.0);
  colour = vec4(ownColour.rgb, ownColour.a * opacity);
}`;

export const STROKE_FRAGMENT = `${COMMON}
in vec4 colour;
out vec4 result;

void main() {
  result = colour;
}`;
