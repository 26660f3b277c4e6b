// The meadow's wind, and the colour of its grass. Blades and the ground under them share these, so
// that the one passes into the other with distance.

const vec2 WIND = vec2(0.92, 0.39);
const float TREAD_RADIUS = 1.5;

float meadow_noise(vec2 place, float repeat) {
    return textureLod(noise_texture, place / repeat, 0.0).r - 0.5;
}

// From 0 in a lull to 1 on the crest of a wave.
float gust_at(vec2 place) {
    vec2 blown = vec2(dot(place, WIND) - 5.0 * sun.w, 0.45 * dot(place, vec2(-WIND.y, WIND.x)));
    float swell = meadow_noise(blown, 64.0);
    float wave = sin(0.55 * (blown.x - 1.5 * sun.w) + 11.0 * swell);
    return smoothstep(-0.2, 0.32, swell + 0.1 * wave);
}

// The way that feet press a plant over, and how hard: up to 1.
vec2 trodden(vec3 foot) {
    vec2 push = vec2(0.0);
    for (int index = 0; index < treads.length(); index++) {
        vec3 away = foot - treads[index].xyz;
        float nearness = 1.0 - smoothstep(0.25 * TREAD_RADIUS, TREAD_RADIUS, length(away));
        push += away.xz * (treads[index].w * nearness / (length(away.xz) + 0.02));
    }
    return push / max(length(push), 1.0);
}

// Patches of lusher and of drier grass: from about -1 to 1.
float dryness_at(vec2 place) {
    return 2.6 * meadow_noise(place, 256.0) + 1.0 * meadow_noise(place.yx, 64.0);
}

// How tall the grass is here, about 1.
float tussock_at(vec2 place) {
    return 1.0 + 1.1 * meadow_noise(place, 16.0) + 1.1 * meadow_noise(mat2(0.8, 0.6, -0.6, 0.8) * place, 27.0);
}

// What leaves the roots and the tips of grass toward the eye.
struct Sward {
    vec3 root;
    vec3 tip;
};

Sward light_sward(vec3 position, vec3 ground_normal, float dryness, float gust, float sunlit) {
    vec3 green = meadow.rgb * mix(vec3(0.5, 0.72, 0.9), vec3(1.75, 1.12, 0.95), smoothstep(-0.9, 0.9, dryness));
    // Bowed blades show their paler backs.
    green = mix(green, 1.25 * green + vec3(0.09, 0.09, 0.06), gust);
    float sunward = 0.5 + 0.5 * dot(normalize(position), sun.xyz);
    sunward *= sunward;
    float slope = clamp(0.2 + 1.25 * dot(ground_normal, sun.xyz), 0.0, 1.2);
    vec3 through = vec3(1.25, 1.0, 0.45) * (0.12 + 0.85 * sunward * sunward);
    // Tussocks shade the grass behind them, and catch the light on the sun's side.
    vec2 place = position.xz + eye.xz;
    float relief = tussock_at(place) - tussock_at(place + 0.8 * sun.xz);
    slope *= clamp(1.0 + 1.7 * relief / (1.0 + length(position) / 90.0), 0.3, 1.5);
    vec3 direct = SUN_LIGHT * sunlit * slope * (0.7 + through);
    return Sward(green * vec3(0.1, 0.14, 0.14) * (SKY_LIGHT + 0.4 * direct), green * (1.3 * SKY_LIGHT + 0.9 * direct));
}

// `along` runs from the root to the tip.
vec3 sward_color(Sward sward, float along) {
    return mix(sward.root, sward.tip, along * (0.35 + 0.65 * along));
}

// How far along its blades a field seems to be: from afar, little but their upper parts shows.
const float FAR_ALONG = 0.76;

float farness(vec3 position) {
    return smoothstep(4.0, 110.0, length(position) * sqrt(meadow.w));
}
