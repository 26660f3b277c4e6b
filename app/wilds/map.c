/* Draws the biomes, paths and clearings round the player into a map, a patch at a time. */
#include "wilds/parts.h"

enum {
    PATCH_TEXELS = WILDS_MAP_SIDE / WILDS_MAP_PATCHES,
    BIOME_STEP = 8, /* texels between samples of the noise */
    BIOME_SAMPLES = PATCH_TEXELS / BIOME_STEP + 1
};

#define PATCH_METRES (PATCH_TEXELS * WILDS_TEXEL)

static uint32_t wrap(int64_t index, uint32_t power_of_two) {
    return (uint32_t)((uint64_t)index & (power_of_two - 1));
}

const wilds_texel *wilds_texel_at(const scene_wilds *wilds, double x, double z) {
    return &wilds->map[wrap((int64_t)floor(z / WILDS_TEXEL), WILDS_MAP_SIDE)]
                      [wrap((int64_t)floor(x / WILDS_TEXEL), WILDS_MAP_SIDE)];
}

static ink_vec3 texel_center(wilds_square patch, int column, int row) {
    return (ink_vec3){patch.column * PATCH_METRES + (column + 0.5) * WILDS_TEXEL, 0,
                      patch.row * PATCH_METRES + (row + 0.5) * WILDS_TEXEL};
}

static wilds_texel *texel_of(scene_wilds *wilds, wilds_square patch, int column, int row) {
    return &wilds->map[wrap(patch.row, WILDS_MAP_PATCHES) * PATCH_TEXELS + row]
                      [wrap(patch.column, WILDS_MAP_PATCHES) * PATCH_TEXELS + column];
}

/* That of the first tile layer, or the middle of the range if there is none. */
static double biome_at(const ink_world *world, ink_vec3 point) {
    ink_tile tile;
    ink_tile_info info;
    return ink_tile_at(world, 0, &point, &tile, NULL) == INK_OK &&
                   ink_tile_get(world, 0, &tile, &info, sizeof info, NULL) == INK_OK
               ? info.biome
               : 0.5;
}

static void draw_biomes(scene *stage, wilds_square patch) {
    double samples[BIOME_SAMPLES][BIOME_SAMPLES];
    for (int row = 0; row < BIOME_SAMPLES; row++) {
        for (int column = 0; column < BIOME_SAMPLES; column++) {
            samples[row][column] =
                biome_at(stage->world, texel_center(patch, column * BIOME_STEP, row * BIOME_STEP));
        }
    }
    for (int row = 0; row < PATCH_TEXELS; row++) {
        for (int column = 0; column < PATCH_TEXELS; column++) {
            const double *upper = &samples[row / BIOME_STEP][column / BIOME_STEP];
            const double *lower = &samples[row / BIOME_STEP + 1][column / BIOME_STEP];
            const double across = (double)(column % BIOME_STEP) / BIOME_STEP;
            const double down = (double)(row % BIOME_STEP) / BIOME_STEP;
            const double biome = (1 - down) * (upper[0] + across * (upper[1] - upper[0])) +
                                 down * (lower[0] + across * (lower[1] - lower[0]));
            *texel_of(stage->wilds, patch, column, row) =
                (wilds_texel){(uint8_t)(UINT8_MAX * biome), UINT8_MAX, UINT8_MAX, UINT8_MAX};
        }
    }
}

/* Negative inside. */
static double distance_to(const site_shape *shape, ink_vec3 point) {
    const ink_vec3 axis = vec3_between(shape->ends[0], shape->ends[1]);
    const double square = vec3_dot(axis, axis);
    const double along =
        square > 0 ? vec3_dot(vec3_between(shape->ends[0], point), axis) / square : 0;
    return vec3_distance(vec3_along(shape->ends[0], axis, fmin(fmax(along, 0), 1)), point) -
           shape->radius;
}

static void lower_to(uint8_t *distance, double metres) {
    *distance =
        (uint8_t)fmin(fmax(WILDS_EDGE + UINT8_MAX * metres / WILDS_EDGE_METRES, 0), *distance);
}

static void draw_shape(scene_wilds *wilds, wilds_square patch, const site_shape *shape) {
    if (distance_to(shape, texel_center(patch, PATCH_TEXELS / 2, PATCH_TEXELS / 2)) >
        PATCH_METRES) {
        return;
    }
    for (int row = 0; row < PATCH_TEXELS; row++) {
        for (int column = 0; column < PATCH_TEXELS; column++) {
            wilds_texel *texel = texel_of(wilds, patch, column, row);
            const double metres = distance_to(shape, texel_center(patch, column, row));
            lower_to(shape->kind == SHAPE_PATH ? &texel->path : &texel->clearing, metres);
            if (shape->kind == SHAPE_RUIN) {
                lower_to(&texel->ruin, metres);
            }
        }
    }
}

/* Paths lead toward +X and +Z, so only this site and the two before it can cross the patch. */
static void draw_patch(scene *stage, wilds_square patch) {
    const wilds_square own = square_at(texel_center(patch, 0, 0), SITE_SPACING);
    const wilds_square sites[] = {own, {own.column - 1, own.row}, {own.column, own.row - 1}};
    draw_biomes(stage, patch);
    for (size_t site = 0; site < sizeof sites / sizeof *sites; site++) {
        site_shape shapes[SITE_SHAPES];
        const uint32_t count = site_shapes(stage->wilds, sites[site], shapes);
        for (uint32_t index = 0; index < count; index++) {
            draw_shape(stage->wilds, patch, &shapes[index]);
        }
    }
}

void map_stream(scene *stage, bool afresh) {
    scene_wilds *wilds = stage->wilds;
    const double back = (WILDS_MAP_PATCHES - 1) * PATCH_METRES / 2;
    const wilds_square first =
        square_at(vec3_along(wilds->center, (ink_vec3){1, 0, 1}, -back), PATCH_METRES);
    for (int32_t index = 0; index < WILDS_MAP_PATCHES * WILDS_MAP_PATCHES; index++) {
        const wilds_square patch = {first.column + index % WILDS_MAP_PATCHES,
                                    first.row + index / WILDS_MAP_PATCHES};
        wilds_square *held = &wilds->patches[wrap(patch.row, WILDS_MAP_PATCHES)]
                                            [wrap(patch.column, WILDS_MAP_PATCHES)];
        if (afresh || held->column != patch.column || held->row != patch.row) {
            draw_patch(stage, patch);
            *held = patch;
            wilds->map_revision++;
        }
    }
}
