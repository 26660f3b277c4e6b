// Sun, sky, shadows, haze and tone mapping.

const vec3 SUN_LIGHT = vec3(1.0, 0.86, 0.63) * 1.25;
const vec3 SKY_LIGHT = vec3(0.32, 0.40, 0.57);
const vec3 GROUND_LIGHT = vec3(0.42, 0.36, 0.31);
const vec3 ROOM_LIGHT = vec3(0.95, 0.92, 0.87);
const vec3 ZENITH = vec3(0.04, 0.22, 0.70);
const vec3 HORIZON = vec3(0.62, 0.80, 0.95);
const vec3 DEPTHS = vec3(0.22, 0.42, 0.70);

uniform sampler2D noise_texture;
uniform sampler2DArrayShadow shadow_maps;

vec3 clear_sky(vec3 direction) {
    float low = 1.0 - abs(direction.y);
    low *= low;
    float sunward = max(dot(direction, sun.xyz), 0.0);
    sunward *= sunward;
    return mix(direction.y > 0.0 ? ZENITH : DEPTHS, HORIZON, low * low) +
           0.22 * sunward * sunward * sunward * SUN_LIGHT;
}

// Where a direction meets the layer of clouds, in repeats of the noise.
vec2 cloud_place(vec3 direction) {
#ifdef MEADOW
    return direction.xz / (abs(direction.y) + 0.16) * 0.3 + vec2(0.002 * sun.w + 0.72, 0.45);
#else
    return direction.xz / (abs(direction.y) + 0.16) * 0.24 + vec2(0.002 * sun.w + 0.3, 0.1);
#endif
}

// Clouds above, the sun, and a sea of haze below, which is level round endless land.
vec3 sky_color(vec3 direction) {
    direction.y = wilds.y > 0.0 ? max(direction.y, 0.0) : direction.y;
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
#ifdef MEADOW
    // The low sun has a golden halo, and lights the thin edges of the clouds near it.
    float off_sun = distance(direction, sun.xyz);
    vec3 halo = vec3(0.55, 0.42, 0.16) * exp(-3.2 * off_sun) + vec3(1.7, 1.55, 1.1) * exp(-19.0 * off_sun);
    color = clear_sky(direction) * vec3(0.8, 1.05, 1.0) + halo + 8.0 * (1.0 - smoothstep(0.015, 0.03, off_sun));
    float body = smoothstep(0.57, 0.8, cloud + 1.6 * shade);
    cloud_color = mix(vec3(1.15, 1.08, 0.98) + halo, vec3(0.56, 0.65, 0.78) + 0.4 * halo, body);
#endif
    return mix(color, cloud_color, cover * (direction.y > 0.0 ? 0.95 : 0.45));
}

float unshadowed(vec3 position, vec3 normal) {
    vec3 place = vec3(0.0);
    int cascade = 0;
    for (; cascade < int(forward.w); cascade++) {
        vec3 lifted = position + (1.6 * normal + 0.5 * sun.xyz) * shadow_texels[cascade];
        place = (shadow_matrices[cascade] * vec4(lifted, 1.0)).xyz;
        if (max(abs(place.x), abs(place.y)) < 0.99) {
            break;
        }
    }
    vec4 lookup = vec4(place.xy * 0.5 + 0.5, float(cascade), place.z * 0.5 + 0.5);
#ifdef FAST
    return texture(shadow_maps, lookup);
#else
    vec4 reach = vec4(0.9, 0.4, 0.0, 0.0) / float(textureSize(shadow_maps, 0).x);
    vec4 across = vec4(-reach.y, reach.x, 0.0, 0.0);
    return 0.25 * (texture(shadow_maps, lookup + reach) + texture(shadow_maps, lookup - reach) +
                   texture(shadow_maps, lookup + across) + texture(shadow_maps, lookup - across));
#endif
}

// 1 in full sun. `normal` is the triangle's.
float sunlight(vec3 position, vec3 normal) {
#ifdef MEADOW
    // The shadows of clouds drift over the valley.
    float cloud = textureLod(noise_texture, (position.xz + eye.xz - vec2(3.7, 1.6) * sun.w) / 512.0, 0.0).r;
    return unshadowed(position, normal) * (1.0 - 0.65 * smoothstep(0.54, 0.64, cloud));
#else
    return unshadowed(position, normal);
#endif
}

// Indoors the eye adapts, and walls differ by their heading so that corners read.
vec3 ambient_light(vec3 normal) {
    vec3 outdoors = mix(GROUND_LIGHT, SKY_LIGHT, 0.5 + 0.5 * normal.y);
    vec3 indoors = ROOM_LIGHT * (0.78 + 0.2 * normal.y);
    return mix(outdoors, indoors, eye.w * eye.w) * (1.0 + dot(normal.xz, vec2(-0.15, 0.07)));
}

float highlight(vec3 normal, vec3 view, vec3 light, float roughness) {
    float width = max(roughness * roughness, 0.02);
    float aligned = max(dot(normal, normalize(view + light)), 0.0);
    float lobe = width / (aligned * aligned * (width * width - 1.0) + 1.0);
    return 0.25 * lobe * lobe * max(dot(normal, light), 0.0);
}

vec3 reflected_sky(vec3 direction, float roughness) {
    vec3 sky = clear_sky(direction);
#ifndef FAST
    float cloud = textureLod(noise_texture, cloud_place(direction), 1.0 + 6.0 * roughness).r;
    sky = mix(sky, vec3(2.6), smoothstep(0.55, 0.64, cloud) * smoothstep(0.0, 0.2, direction.y));
#endif
    sky = mix(sky, vec3(dot(sky, vec3(0.3))), 0.35 + 0.6 * eye.w);
    return mix(GROUND_LIGHT, sky, smoothstep(-0.15, 0.05, direction.y));
}

// Scales all channels alike, which keeps hues, and lets only glare fade to white.
vec3 to_display(vec3 color) {
    const float KNEE = 0.78;
    float peak = max(color.r, max(color.g, color.b));
    float over = max(peak - KNEE, 0.0);
    float limited = min(peak, KNEE) + (1.0 - KNEE) * over / (over + 1.0 - KNEE);
    color *= limited / max(peak, 1e-5);
    color = mix(vec3(limited), color, 1.0 / (1.0 + 0.05 * over * over));
    // A toe takes out the grey veil that reflections lay over strong colours.
    float least = min(min(color.r, min(color.g, color.b)), 0.05);
    color -= least - 10.0 * least * least;
    return pow(max(color, 0.0), vec3(1.0 / 2.2));
}

// The colour to display, and how clear the air is.
vec4 through_air(vec3 color, vec3 position) {
    float distance_away = length(position);
    vec3 view = -position / distance_away;
    float clearness = exp(-lens.z * max(distance_away - lens.w, 0.0));
#ifdef MEADOW
    // Evening air is blue, and golden toward the sun.
    float sunward = max(dot(-view, sun.xyz), 0.0);
    color = mix(mix(vec3(0.3, 0.52, 0.85), vec3(1.1, 1.0, 0.7), pow(sunward, 8.0)), color, clearness);
#else
    color = mix(HORIZON, color, clearness);
#endif
    float remoteness = wilds.y > 0.0 ? length(position.xz) / wilds.y : 0.0;
    if (remoteness > 0.2) {
        // Endless land turns to mist, and the mist to sky, before its edge.
        float mist = smoothstep(0.2, 1.0, remoteness);
        color = mix(color, 0.8 * clear_sky(vec3(-view.x, max(-view.y, 0.0), -view.z)), 0.8 * mist * mist);
        color = mix(color, sky_color(-view), smoothstep(0.8, 0.98, remoteness));
        clearness *= 1.0 - mist;
    }
    return vec4(to_display(color), clearness);
}

struct Surface {
    vec3 albedo;
    vec3 emission;
    vec3 normal;
    float roughness;
    float metalness;
    float translucency;
};

// The colour to display, and how much ambient occlusion may darken it.
vec4 light_surface(Surface surface, vec3 position, float sunlit) {
    vec3 view = -normalize(position);
    vec3 normal = surface.normal;
    float facing_sun = dot(normal, sun.xyz);
    float direct = sunlit * mix(max(facing_sun, 0.0), 0.55 + 0.45 * facing_sun, surface.translucency);
    vec3 diffuse = surface.albedo * (SUN_LIGHT * direct + ambient_light(normal));

    float gloss = (1.0 - surface.roughness) * (1.0 - surface.roughness);
    float grazing = 1.0 - clamp(dot(normal, view), 0.0, 1.0);
    grazing *= grazing;
    vec3 mirror = mix(vec3(0.035), surface.albedo, surface.metalness);
    vec3 fresnel = mix(mirror, vec3(1.0), 0.3 * gloss * grazing * grazing) * mix(gloss, 1.0, surface.metalness);
    // Two lamps that follow the camera put glints on what is wet, also in the shade: one from
    // behind for walls, and one from ahead for floors.
    vec3 behind = normalize(0.75 * up.xyz - 0.3 * right.xyz - forward.xyz);
    vec3 ahead = normalize(cross(vec3(0.0, 1.0, 0.0), right.xyz) + vec3(0.0, 0.85, 0.0) - 0.2 * right.xyz);
    float lamps = highlight(normal, view, behind, surface.roughness + 0.04) +
                  highlight(normal, view, ahead, surface.roughness + 0.04);
    vec3 glints = SUN_LIGHT * sunlit * highlight(normal, view, sun.xyz, surface.roughness) +
                  gloss * gloss * min(0.5 * lamps, 28.0);
    vec3 color = diffuse * (1.0 - 0.55 * surface.metalness) + surface.emission + mirror * glints +
                 fresnel * reflected_sky(reflect(-view, normal), surface.roughness);

    return through_air(color, position) * vec4(1.0, 1.0, 1.0, 1.0 - 0.55 * direct);
}

// The triangle's own normal, on the side that is seen.
vec3 face_normal_at(vec3 position) {
    return normalize(cross(normalize(dFdx(position)), normalize(dFdy(position))));
}
