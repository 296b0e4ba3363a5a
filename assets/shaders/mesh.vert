#version 100
// Places egui's triangles. Lengths are in points, with y down.

uniform vec2 screen_size;

attribute vec2 position;
attribute vec2 uv;
attribute vec4 color;

varying vec2 v_uv;
varying vec4 v_color;

void main() {
    v_uv = uv;
    v_color = color / 255.0;
    gl_Position = vec4((position / screen_size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
