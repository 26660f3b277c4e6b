// Reads a heightfield's samples.

#define TERRAIN

uniform usampler2D base_texture;
uniform vec4 terrain;     // spacing, the height of a sample of 1, the lowest and highest height
uniform vec4 patch_place; // first column and row, samples between vertices, depth of the skirt
uniform vec3 origin;      // of the patch, at a height of 0
uniform int rim;          // samples on each side that belong to the neighbouring blocks

ivec2 last_sample() {
    return textureSize(base_texture, 0) - 1 - 2 * rim;
}

float height_at(ivec2 place) {
    place = clamp(place, ivec2(-rim), last_sample() + rim) + rim;
    return float(texelFetch(base_texture, place, 0).r) * terrain.y;
}

ivec2 square_at(vec3 position) {
    vec2 grid = (position.xz - origin.xz) / terrain.x;
    return clamp(ivec2(patch_place.xy + floor(grid)), ivec2(0), last_sample() - 1);
}

#ifdef HOLES
uniform sampler2D holes;

bool in_hole(vec3 position) {
    return texelFetch(holes, square_at(position), 0).r > 0.0;
}
#endif
