#version 100
// Stretches one square over each shape. Lengths are in pixels, with y down.

uniform vec2 screen_size;

attribute vec2 corner;    // of the square, from -1 to 1
attribute vec4 placement; // the centre, then the unit axis
attribute vec4 form;      // the core's half size, then the radius, then the finish
attribute vec4 color;

varying vec2 v_local;
varying vec4 v_form;
#ifdef ADORNED
varying vec2 v_uv;
#endif
varying vec4 v_color;

void main() {
    // One pixel more than the shape leaves room for its soft edge.
    v_local = corner * (form.xy + form.z + 1.0);
    v_form = form;
    v_color = color / 255.0;

    vec2 axis = placement.zw;
    vec2 pixel = placement.xy + v_local.x * axis + v_local.y * vec2(-axis.y, axis.x);
#ifdef ADORNED
    if (form.w > 8.5) {
        // A band of the backdrop. Its form holds the colour of its lower edge.
        pixel = vec2(0.5 * (corner.x + 1.0) * screen_size.x, corner.y > 0.0 ? placement.y : placement.x);
        v_color.rgb = corner.y > 0.0 ? form.rgb / 255.0 : v_color.rgb;
        v_local = vec2(0.0);
        v_form = vec4(0.0, 0.0, 1.0, 0.0);
    } else if (form.w > 7.5) {
        // A picture has no core. In its stead come its place in the atlas and the columns of that.
        v_local = corner * (form.z + 1.0);
        pixel = placement.xy + v_local.x * axis + v_local.y * vec2(-axis.y, axis.x);
        vec2 cell = vec2(mod(form.x, form.y), floor(form.x / form.y));
        v_uv = (cell + 0.5 + 0.5 * v_local / form.z) / form.y;
        v_form.xy = vec2(0.0);
    }
#endif
    if (abs(form.w - 4.0) < 0.5) {
        // A triangle, with its corners in the first three vectors. Two of the square's fall together.
        pixel = corner.y > 0.0 ? form.xy : (corner.x > 0.0 ? placement.zw : placement.xy);
        // Every pixel of it is as deep inside as the middle of a disc.
        v_local = vec2(0.0);
        v_form = vec4(0.0, 0.0, 1.0, 0.0);
    }
    gl_Position = vec4((pixel / screen_size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
