// The sky behind everything: clouds above, a sea of haze below, and the sun.

in vec2 screen;
out vec4 result;

void main() {
    vec2 across = (screen * 2.0 - 1.0) * vec2(right.w, up.w);
    vec3 direction = normalize(forward.xyz + across.x * right.xyz + across.y * up.xyz);
    vec2 place = cloud_place(direction);
    float cloud = texture(noise_texture, place).r;
#ifdef FAST
    float shade = 0.0;
#else
    cloud += 0.1 * (texture(noise_texture, 5.0 * place).r - 0.5);
    float shade = texture(noise_texture, place + 0.02 * sun.xz).r - cloud;
#endif
    vec3 cloud_color = mix(vec3(1.15, 1.13, 1.1), vec3(0.66, 0.73, 0.86),
                           smoothstep(0.58, 0.9, cloud + 0.8 * shade));
    float cover = smoothstep(0.55, 0.63, cloud) * smoothstep(0.01, 0.16, abs(direction.y));
    vec3 color = clear_sky(direction) + 8.0 * smoothstep(0.9992, 0.9997, dot(direction, sun.xyz));
    color = mix(color, cloud_color, cover * (direction.y > 0.0 ? 0.95 : 0.45));
    result = vec4(to_display(color), 0.0);
}
