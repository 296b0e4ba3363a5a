#version 100
// Stretches one square over each shape. Lengths are in pixels, with y down.

uniform vec2 screen_size;

attribute vec2 corner;    // of the square, from -1 to 1
attribute vec4 placement; // the centre, then the unit axis
attribute vec4 form;      // the core's half size, then the radius, then the finish
attribute vec4 color;

varying vec2 v_local;
varying vec4 v_form;
varying vec3 v_color;

void main() {
    // One pixel more than the shape leaves room for its soft edge.
    v_local = corner * (form.xy + form.z + 1.0);
    v_form = form;
    v_color = color.rgb / 255.0;

    vec2 axis = placement.zw;
    vec2 pixel = placement.xy + v_local.x * axis + v_local.y * vec2(-axis.y, axis.x);
    gl_Position = vec4((pixel / screen_size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
