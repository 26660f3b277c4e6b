// Culls one instance, picks its level of detail, and counts or writes it. After point.glsl.

const int COUNT = 0;
const int HISTOGRAM = 1;
const int WRITE = 2;

layout(std430, binding = 6) restrict writeonly buffer Instances { uvec4 instances[]; };
layout(std430, binding = 7) restrict writeonly buffer Ids { uvec4 ids[]; };

// An item's own buckets: how many it has in each, or where it writes the next.
shared uint cursors[OWN_BUCKETS];
shared uint own_histogram[BINS];
uint first_own_bucket;

struct Plant {
    vec3 root;
    float scale;
    vec3 up;
    float yaw;
    uvec2 id; // its low half
    float sink;
    float rank;
};

// The squared distance of a root from the eye, or a negative number if it is out of view.
float see(vec3 root, float reach) {
    bool inside = true;
    for (int plane = 0; plane < planes.length(); plane++) {
        precise float depth = exact_dot(planes[plane].xyz, root) + planes[plane].w;
        inside = inside && depth >= -reach;
    }
    float squared = exact_dot(root - eye.xyz, root - eye.xyz);
    return inside && squared <= eye.w * eye.w ? squared : -1.0;
}

// Returns where to write the instance. That is past the room, unless it is to be written now.
uint claim(uint variety, float squared, float rank) {
    const uint nowhere = 0xFFFFFFFFu;
    if (variety >= sizes.y) {
        return nowhere;
    }
    uvec4 traits = tables[2u * variety];
    precise vec2 limits = uintBitsToFloat(traits.zw) * distance_scale;
    precise vec4 lods = uintBitsToFloat(tables[2u * variety + 1u]) * distance_scale;
    precise float remoteness = rank * squared;
    uint bin = bin_of(remoteness);
    if (traits.x == NO_BUCKET || (shadow_pass && traits.y == 0u) || bin + thinned_bins >= BINS ||
        squared > limits.x * limits.x || remoteness >= limits.y * limits.y) {
        return nowhere;
    }
    uvec4 passed = uvec4(greaterThanEqual(vec4(squared), lods * lods));
    uint bucket = traits.x + passed.x + passed.y + passed.z + passed.w;
    uint place = nowhere;
    if (stage == HISTOGRAM) {
        atomicAdd(own_histogram[bin], 1u);
    } else if (bucket - first_own_bucket < OWN_BUCKETS) {
        place = atomicAdd(cursors[bucket - first_own_bucket], 1u);
    } else {
        place = atomicAdd(loose[bucket], 1u);
    }
    return stage == WRITE ? place : nowhere;
}

vec3 unit_along(int axis) {
    return vec3(equal(ivec3(axis % 3), ivec3(0, 1, 2)));
}

// The yaw about the world's up axis, and then the shortest turn from that onto `up`.
vec4 turn_of(vec3 up, float yaw) {
    vec3 axis = unit_along(up_axis);
    vec3 hinge = cross(axis, up);
    float sine_squared = dot(hinge, hinge);
    float cosine = dot(axis, up);
    vec4 tilt = vec4(hinge, cosine < 0.0 ? sine_squared / (1.0 - cosine) : 1.0 + cosine);
    tilt = cosine < 0.0 && sine_squared < 1e-20 ? vec4(unit_along(up_axis + 2), 0.0) : tilt;
    tilt = normalize(tilt);
    float half_angle = radians(180.0) * fract(yaw / 360.0);
    vec4 spin = vec4(axis * sin(half_angle), cos(half_angle));
    return vec4(tilt.w * spin.xyz + spin.w * tilt.xyz + cross(tilt.xyz, spin.xyz),
                tilt.w * spin.w - dot(tilt.xyz, spin.xyz));
}

void write(uint place, uint order, Plant plant) {
    vec4 turn = turn_of(normalize(plant.up), plant.yaw);
    instances[2u * place] = floatBitsToUint(vec4(plant.root, plant.scale));
    instances[2u * place + 1u] = uvec4(packSnorm2x16(turn.xy), packSnorm2x16(turn.zw),
                                       packUnorm2x16(vec2(plant.rank, 0.0)) | plant.id.x << 16,
                                       floatBitsToUint(plant.sink));
    if (place < room.y) {
        ids[place] = uvec4(rows[order + 1u].w, rows[order + 2u].w, plant.id);
    }
}
