// Runs one point along the paths of a graph. It only adds and multiplies floats, as the CPU does,
// and so takes the same branches. After point.glsl.
//
// A path begins with its rows, the height of the cell's corner in voxels, and a voxel's metres.
// A step's first word has a byte each for its type, what it reads, what it writes, and a flag.

const uint STEP_SAMPLE = 0u;    // y: the layer
const uint STEP_OWNER = 1u;     // y: the layers that can own
const uint STEP_TEST = 2u;      // y and z: the range. The flag inverts it
const uint STEP_CURVE = 3u;     // y: rows of input, result and slope. The flag assigns the result
const uint STEP_NOISE = 4u;     // y: the seed. Two rows for each octave
const uint STEP_TRANSFORM = 5u; // y: the seed. Two rows of ranges: tilt and scale; yaw and sink

const int AT_RANK = 0;
const int AT_SLOPE = 1;
const int AT_HEIGHT = 2;
const int AT_TIER = 3;
const int AT_DENSITY = 4;
const int AT_SCALE = 5;
const int AT_YAW = 6;
const int AT_SINK = 7;
const int AT_LEAN = 8;
const int AT_LEAN_ASIDE = 9;
const int ATTRIBUTES = 46;
const int OCTAVES = 2;

float attributes[ATTRIBUTES];

// What a graph does to a mesh.
struct Posture {
    float scale;
    float yaw;
    float sink;
    vec2 lean; // degrees
};

const Posture PLAIN = Posture(1.0, 0.0, 0.0, vec2(0.0));

float owner_at(uvec4 entry, uint layers, ivec3 place) {
    int owner = -1;
    uint strongest = LEVEL_FULL / 2u - 1u;
    for (layers &= entry.y; layers != 0u; layers &= layers - 1u) {
        uint level = level_at(entry, uint(findLSB(layers)), place);
        owner = level > strongest ? findLSB(layers) : owner;
        strongest = max(level, strongest);
    }
    return float(owner);
}

float along_curve(uint first, uint count, float value) {
    uint next = 0u;
    for (uint knot = 0u; knot < count; knot++) {
        next += uintBitsToFloat(rows[first + knot].x) < value ? 1u : 0u;
    }
    vec3 from = uintBitsToFloat(rows[first + next - 1u].xyz);
    if (next == count) {
        return count == 0u ? value : from.y;
    }
    vec2 to = uintBitsToFloat(rows[first + next].xy);
    precise float between = from.y + from.z * (value - from.x);
    return next == 0u || value == to.x ? to.y : between;
}

float sum_corners(uint seed, uvec3 first, vec3 within) {
    precise float sum = 0.0;
    for (uint corner = 0u; corner < 8u; corner++) {
        uvec3 side = uvec3(corner) >> uvec3(0, 1, 2) & 1u;
        uvec3 at = first + side;
        uint hash = mix32(mix32(mix32(seed, at.x), at.y), at.z);
        precise vec3 offset = within - vec3(side);
        precise vec3 share = 1.0 - abs(offset);
        precise vec3 ease = share * share * (3.0 - 2.0 * share);
        vec3 slope = vec3(uvec3(hash) >> uvec3(0, 8, 16) & 0xFFu) - 127.5;
        sum += ease.x * ease.y * ease.z * exact_dot(slope, offset);
    }
    return sum;
}

float noise_at(uint first, uint seed, ivec3 steps) {
    const float strengths[OCTAVES] = float[](0.007843, 0.002745);
    precise float sum = 0.5;
    for (int octave = 0; octave < OCTAVES; octave++, first += 2u, seed = ~seed) {
        steps = 2 * steps - steps.yzx + 2 * steps.zxy;
        vec4 lattice = uintBitsToFloat(rows[first + 1u]);
        precise vec3 at = lattice.xyz + vec3(steps) * lattice.w;
        precise vec3 within = at - floor(at);
        uvec3 corner = rows[first].xyz + uvec3(ivec3(floor(at)));
        sum += strengths[octave] * sum_corners(seed, corner, within);
    }
    return clamp(sum, 0.0, 1.0);
}

void transform(uint first, uint seed) {
    float heading = radians(360.0) * draw_share(seed, 0u);
    float tilt = draw_between(seed, 1u, rows[first].xy);
    precise float scale = attributes[AT_SCALE] * draw_between(seed, 2u, rows[first].zw);
    attributes[AT_SCALE] = scale;
    attributes[AT_YAW] += draw_between(seed, 3u, rows[first + 1u].xy);
    attributes[AT_SINK] += draw_between(seed, 4u, rows[first + 1u].zw);
    attributes[AT_LEAN] += tilt * cos(heading);
    attributes[AT_LEAN_ASIDE] += tilt * sin(heading);
}

// Moves `row` on to the next step. `steps` is the point on the lattice, in the world's axes.
bool take_step(inout uint row, uvec4 entry, Point point, ivec3 steps) {
    uvec4 words = rows[row++];
    uvec4 parts = uvec4(words.x) >> uvec4(0, 8, 16, 24) & 0xFFu;
    float value = attributes[parts.y];
    uint shown = rows[point.sheet + 4u].w;
    if (parts.x == STEP_SAMPLE) {
        uint layer = words.y < 32u && (shown >> words.y & 1u) != 0u ? words.y : 32u;
        uint level = level_at(entry, layer, point.place);
        precise float paint = float(level) * (1.0 / float(LEVEL_FULL));
        attributes[parts.z] = paint;
    }
    if (parts.x == STEP_OWNER) {
        attributes[parts.z] = owner_at(entry, words.y & shown, point.place);
    }
    if (parts.x == STEP_CURVE) {
        float before = parts.w != 0u ? 1.0 : attributes[parts.z];
        precise float product = before * along_curve(row, words.y, value);
        attributes[parts.z] = product;
        row += words.y;
    }
    if (parts.x == STEP_NOISE) {
        attributes[parts.z] = noise_at(row, words.y, steps);
        row += 2u * uint(OCTAVES);
    }
    if (parts.x == STEP_TRANSFORM) {
        transform(row, mix32(point.seed, words.y));
        row += 2u;
    }
    bool within = value >= uintBitsToFloat(words.y) && value <= uintBitsToFloat(words.z);
    return parts.x != STEP_TEST || within != (parts.w != 0u);
}

void start_path(uvec4 path, Point point, ivec3 steps, int tier) {
    precise float rank = float(point.rank) * uintBitsToFloat(rows[point.sheet + 5u].z);
    precise float voxels = uintBitsToFloat(path.y) + float(steps[up_axis]) / float(LATTICE_ONE);
    precise float height = voxels * uintBitsToFloat(path.z);
    attributes[AT_RANK] = rank;
    attributes[AT_SLOPE] = float(rows[point.sheet + 3u].w >> 16);
    attributes[AT_HEIGHT] = height;
    attributes[AT_TIER] = float(tier);
    for (int which = AT_DENSITY; which <= AT_LEAN_ASIDE; which++) {
        attributes[which] = which <= AT_SCALE ? 1.0 : 0.0;
    }
}

// Whether a path between these rows spawns the point. The first that does gives its posture.
bool run_graph(uint path, uint end, uvec4 entry, Point point, int depth_axis, int tier,
               out Posture posture) {
    const int depth_step = (1 << DEPTH_BITS) / int(LATTICE_ONE);
    vec3 place = vec3(point.place.xy, (point.place.z + depth_step / 2) / depth_step);
    ivec3 steps = ivec3(ink_from_facing(place, depth_axis));
    bool spawns = false;
    for (; !spawns && path < end; path += rows[path].x) {
        start_path(rows[path], point, steps, tier);
        spawns = true;
        for (uint row = path + 1u; spawns && row < path + rows[path].x;) {
            spawns = take_step(row, entry, point, steps);
        }
        spawns = spawns && attributes[AT_RANK] < attributes[AT_DENSITY] &&
                 attributes[AT_SCALE] > 0.0 && attributes[AT_SCALE] < 1e8;
    }
    posture = Posture(attributes[AT_SCALE], attributes[AT_YAW], attributes[AT_SINK],
                      vec2(attributes[AT_LEAN], attributes[AT_LEAN_ASIDE]));
    return spawns;
}
