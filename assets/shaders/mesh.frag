#version 100
precision highp float;

uniform sampler2D atlas;

varying vec2 v_uv;
varying vec4 v_color;

void main() {
    gl_FragColor = v_color * texture2D(atlas, v_uv);
}
