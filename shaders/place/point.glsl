// A cell's candidates and the paint under them, in the same integers as on the CPU. After
// order.glsl.

const uint LATTICE_ONE = 2048u; // a voxel
const uint LATTICE_SIDE = 8u * LATTICE_ONE;
const uint RANK_ONE = 32768u;
const uint SHEET_ROWS = 6u;
const int DEPTH_BITS = 25;
const int LEVEL_SHIFT = 21;
const uint LEVEL_FULL = 255u << LEVEL_SHIFT;

// What each draw from a candidate's seed decides.
const uint DRAW_RANK = 0u;
const uint DRAW_STYLE = 1u;
const uint DRAW_MESH = 2u;
const uint DRAW_YAW = 3u;
const uint DRAW_SCALE = 4u;
const uint DRAW_THINNING = 5u;

struct Point {
    ivec3 place; // u and v in LATTICE_ONE to a voxel; depth in DEPTH_BITS
    uint seed;
    uint rank;
    uint sheet; // a row
};

uint mix32(uint hash, uint value) {
    hash = (hash ^ hash >> 15) * 0x9E3779B1u + value + 0x7F4A7C15u;
    hash = (hash ^ hash >> 16) * 0x21F0AAADu;
    hash = (hash ^ hash >> 15) * 0x735A2D97u;
    return hash ^ hash >> 15;
}

// Numbers of 64 bits have their low half first.
uvec2 multiply64(uvec2 first, uvec2 second) {
    uvec2 product;
    umulExtended(first.x, second.x, product.y, product.x);
    product.y += first.x * second.y + first.y * second.x;
    return product;
}

uvec2 mix64(uvec2 hash, uint value) {
    const uvec2 golden = uvec2(0x7F4A7C15u, 0x9E3779B9u);
    const uvec2 offset = uvec2(0xD9B4E019u, 0x632BE59Bu);
    const uvec2 factor = uvec2(0x6659FD93u, 0xD6E8FEB8u);
    hash = multiply64(hash ^ uvec2(hash.x >> 31 | hash.y << 1, hash.y >> 31), golden);
    uvec2 carries;
    hash.x = uaddCarry(hash.x, value, carries.x);
    hash.x = uaddCarry(hash.x, offset.x, carries.y);
    hash.y += offset.y + carries.x + carries.y;
    hash = multiply64(uvec2(hash.x ^ hash.y, hash.y), factor);
    hash = multiply64(uvec2(hash.x ^ hash.y, hash.y), factor);
    return uvec2(hash.x ^ hash.y, hash.y);
}

float draw_share(uint seed, uint draw) {
    return float(mix32(seed, draw) >> 8) * (1.0 / 16777216.0);
}

float draw_between(uint seed, uint draw, uvec2 range) {
    vec2 ends = uintBitsToFloat(range);
    precise float value = ends.x + (ends.y - ends.x) * draw_share(seed, draw);
    return value;
}

int scramble(uint digits, uint seed) {
    digits += seed;
    digits ^= digits * 0x9E3779B2u;
    digits = digits * (seed >> 15 | 1u) + (seed >> 7);
    digits ^= digits * 0x7F4A7C16u;
    digits ^= digits * 0x21F0AAACu;
    return int(bitfieldReverse(digits) >> 18 | 1u);
}

// A term of a column's scrambled Sobol sequence. It has yet to land.
Point candidate(uint column, uint index) {
    uint second = index;
    second ^= second >> 1 & 0x55555555u;
    second ^= second >> 2 & 0x33333333u;
    second ^= second >> 4 & 0x0F0F0F0Fu;
    second ^= second >> 8 & 0x00FF00FFu;
    second ^= second >> 16;
    uint seed = mix32(~column, index);
    ivec3 place = ivec3(scramble(index, mix32(column, 0u)), scramble(second, mix32(column, 1u)), 0);
    return Point(place, seed, index * RANK_ONE + mix32(seed, DRAW_RANK) % RANK_ONE, 0u);
}

int ramp_at(uvec4 ramp, ivec2 place) {
    return int(ramp.x) * place.x + int(ramp.y) * place.y + int(ramp.z);
}

// A bit for each of up to 32 sheets that is over or under the place.
uint sheets_at(ivec2 place, uint sheet, uint count) {
    uint missed = 0u;
    for (uint index = 0u; index < count; index++, sheet += SHEET_ROWS) {
        int signs = ramp_at(rows[sheet], place) | ramp_at(rows[sheet + 1u], place) |
                    ramp_at(rows[sheet + 2u], place);
        missed |= uint(signs) >> 31 << index;
    }
    return bitfieldExtract(~missed, 0, int(count));
}

// Onto one of those. Rounded edges may meet well beyond a needle's tip, so it has bounds too.
bool land(inout Point point, uint sheet) {
    uvec3 limits = uvec3(rows[sheet].w, rows[sheet + 1u].w, rows[sheet + 2u].w);
    uvec2 place = uvec2(point.place.xy);
    point.sheet = sheet;
    point.place.z = ramp_at(rows[sheet + 3u], point.place.xy);
    return all(greaterThanEqual(place, uvec2(limits.y & 0xFFFFu, limits.y >> 16))) &&
           all(lessThanEqual(place, uvec2(limits.z & 0xFFFFu, limits.z >> 16))) &&
           uint(point.place.z) < 8u << DEPTH_BITS && point.rank < limits.x;
}

// One depth's four voxels, blended by fractions of 128.
uint blend_tile(uint tile, uint channel, uvec2 voxel, uvec2 fraction) {
    const float whole = 8388608.0; // from which a float's last bits count in ones
    uint row = tile / INK_PAGE_TILES.x;
    uvec2 corner = uvec2(tile % INK_PAGE_TILES.x, row % INK_PAGE_TILES.y) * uint(INK_TILE_SIDE);
    vec2 scale = 1.0 / (vec2(INK_PAGE_TILES) * INK_TILE_SIDE);
    vec3 at = vec3(vec2(corner + voxel + 1u) * scale, row / INK_PAGE_TILES.y);
    vec4 gathered = channel == 0u   ? textureGather(ink_tiles, at, 0)
                    : channel == 1u ? textureGather(ink_tiles, at, 1)
                    : channel == 2u ? textureGather(ink_tiles, at, 2)
                                    : textureGather(ink_tiles, at, 3);
    uvec4 values = floatBitsToUint(gathered * 255.0 + whole) & 0xFFu;
    uvec2 lines = values.wx * (128u - fraction.x) + values.zy * fraction.x;
    return lines.x * (128u - fraction.y) + lines.y * fraction.y;
}

// A layer's value, shifted up by LEVEL_SHIFT. It is the CPU's unless the atlas has turned coarse.
uint level_at(uvec4 entry, uint layer, ivec3 place) {
    uvec3 from_first_center = uvec3(place >> ivec3(4, 4, DEPTH_BITS - 7)) + 64u;
    uvec3 voxel = from_first_center >> 7;
    uvec3 fraction = from_first_center & 127u;
    uint span = layer < 32u && (entry.y >> layer & 1u) != 0u ? entry.x >> 26 & 15u : 0u;
    uvec2 depths = voxel.z - (entry.x >> 22 & 15u) + uvec2(0u, 1u);
    uvec2 shares = uvec2(128u - fraction.z, fraction.z) * uvec2(lessThan(depths, uvec2(span)));
    uint pair = place.y < int(LATTICE_SIDE / 2u) ? entry.z : entry.w;
    uint quarter = place.x < int(LATTICE_SIDE / 2u) ? pair & 0xFFFFu : pair >> 16;
    uint level = quarter >> 8 == layer ? (quarter & 0xFFu) * (shares.x + shares.y) << 14 : 0u;
    if ((entry.x & INK_HAS_TILES) != 0u && shares.x + shares.y != 0u) {
        uint rank = uint(bitCount(entry.y & ((1u << layer) - 1u)));
        uvec2 tiles = (entry.x & 0x3FFFFFu) + rank / 4u * span + min(depths, span - 1u);
        level = shares.x * blend_tile(tiles.x, rank % 4u, voxel.xy, fraction.xy) +
                shares.y * blend_tile(tiles.y, rank % 4u, voxel.xy, fraction.xy);
    }
    return level;
}
