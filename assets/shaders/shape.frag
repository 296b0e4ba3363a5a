#version 100
// Colours a pixel by its distance from the shape's edge, which is smooth at any zoom.
precision highp float;

varying vec2 v_local;
varying vec4 v_form;
varying vec4 v_color;

// Lengths here are in radii.
const float MARK_OFFSET = 0.56;
const float MARK_RADIUS = 0.22;
const float MARK_DARKNESS = 0.45;
const float OUTLINE_WIDTH = 0.1;
const float HOLLOW_CLEARNESS = 0.8;

// How much of a pixel is covered when its centre lies this far outside an edge.
float coverage(float outside) {
    return clamp(0.5 - outside, 0.0, 1.0);
}

// Only a frame that has one of these finishes pays for them. They follow src/export/drawing/profiles.rs.
#ifdef ADORNED
uniform sampler2D atlas;
varying vec2 v_uv;

const float LIT_SPOT_X = -0.28;
const float LIT_SPOT_Y = 0.36;
const float STREAK_END = 0.75;

float bell(float distance_squared) {
    float rest = max(1.0 - distance_squared, 0.0);
    return rest * rest * rest;
}

// `covered` is by the plain shape, and `at` is in radii.
vec4 adorned(vec4 color, float covered, vec2 at, float finish) {
    if (finish < 4.5) { // Plain.
        return color * covered * v_color.a;
    }
    if (finish < 5.5) { // A halo.
        return color * bell(dot(at, at)) * v_color.a;
    }
    if (finish < 6.5) { // A streak.
        vec2 onsets = smoothstep(-STREAK_END, STREAK_END, at.x + vec2(1.0, -1.0) * v_form.x / v_form.z);
        float density = v_color.a * (onsets.x - onsets.y) * bell(at.y * at.y);
        return color * density / (1.0 + 0.5 * density);
    }
    if (finish < 7.5) { // A shade.
        vec2 lit = vec2(LIT_SPOT_X, -LIT_SPOT_Y);
        float share = min(distance(at, lit) / (1.0 + length(lit)), 1.0);
        return color * covered * v_color.a * share * share * share;
    }
    // Half a step towards the sharper size.
    return texture2D(atlas, v_uv, -0.5) * covered * v_color.a;
}
#endif

void main() {
    float radius = v_form.z;
    bool marked = abs(v_form.w - 1.0) < 0.5;
    bool hollow = abs(v_form.w - 2.0) < 0.5;
    bool oval = abs(v_form.w - 3.0) < 0.5;

    vec2 beyond_core = abs(v_local) - v_form.xy;
    float within_core = min(max(beyond_core.x, beyond_core.y), 0.0);
    float outside = length(max(beyond_core, 0.0)) + within_core - radius;
    if (oval) {
        // The ellipse's equation over its slope is the distance near the edge, where it matters.
        vec2 scaled = max(abs(v_local), 0.01) / v_form.xy;
        outside = (length(scaled) - 1.0) * length(scaled) / length(scaled / v_form.xy);
    }

    vec3 color = v_color.rgb;
    float alpha = coverage(outside);
    if (marked) {
        float outside_mark = distance(v_local, vec2(MARK_OFFSET * radius, 0.0)) - MARK_RADIUS * radius;
        color *= 1.0 - MARK_DARKNESS * coverage(outside_mark);
    }
    if (hollow) {
        alpha *= 1.0 - HOLLOW_CLEARNESS * coverage(outside + max(OUTLINE_WIDTH * radius, 1.0));
    }
#ifdef ADORNED
    gl_FragColor = adorned(vec4(color, 1.0), alpha, v_local / radius, v_form.w);
#else
    gl_FragColor = vec4(color, 1.0) * (alpha * v_color.a);
#endif
}
