// Reads a heightfield's samples.

#define TERRAIN

uniform usampler2D base_texture;
uniform vec4 terrain;     // spacing, the height of a sample of 1, the lowest and highest height
uniform vec4 patch_place; // first column and row, samples between vertices, depth of the skirt
uniform vec3 origin;      // of the patch, at a height of 0

ivec2 last_sample() {
    return textureSize(base_texture, 0) - 1;
}

float height_at(ivec2 place) {
    return float(texelFetch(base_texture, clamp(place, ivec2(0), last_sample()), 0).r) * terrain.y;
}
