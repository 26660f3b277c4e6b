/* Copies uploads into plain arrays, and decodes the atlas from those alone. */
#include "view/host.h"

enum { RUBBISH = 0xA5, UPLOADS_PER_POLL = 7, TILE_SIDE = 10 };

size_t host_texture_bytes(const host *renderer, int texture) {
    const ink_texture_info *shape = &renderer->shapes[texture];
    return (size_t)shape->width * shape->height * shape->texel_bytes *
           (shape->pages != 0 ? shape->pages : 1);
}

const void *host_texel(const host *renderer, int texture, uint32_t page, uint32_t x, uint32_t y) {
    const ink_texture_info *shape = &renderer->shapes[texture];
    assert_true(x < shape->width && y < shape->height && (page == 0 || page < shape->pages));
    return renderer->textures[texture] +
           (((size_t)page * shape->height + y) * shape->width + x) * shape->texel_bytes;
}

static void match_shapes(host *renderer, const ink_world *world) {
    for (int texture = 0; texture < INK_TEXTURE_COUNT; texture++) {
        ink_texture_info shape;
        EXPECT_OK(ink_texture_get(world, texture, &shape, sizeof shape, &error));
        if (memcmp(&shape, &renderer->shapes[texture], sizeof shape) != 0) {
            renderer->shapes[texture] = shape;
            const size_t bytes = host_texture_bytes(renderer, texture);
            free(renderer->textures[texture]);
            renderer->textures[texture] = memset(malloc(bytes + 1), RUBBISH, bytes);
        }
    }
}

static size_t copy(host *renderer, const ink_upload *upload) {
    const ink_texture_info *shape = &renderer->shapes[upload->texture];
    const size_t line = (size_t)upload->width * shape->texel_bytes;
    assert_true(upload->x + upload->width <= shape->width);
    for (uint32_t row = 0; row < upload->height; row++) {
        memcpy(
            (void *)host_texel(renderer, upload->texture, upload->page, upload->x, upload->y + row),
            (const uint8_t *)upload->pixels + (size_t)row * upload->row_length * shape->texel_bytes,
            line);
    }
    return line * upload->height;
}

size_t host_upload(host *renderer, ink_world *world) {
    match_shapes(renderer, world);
    size_t bytes = 0;
    ink_upload uploads[UPLOADS_PER_POLL];
    for (uint32_t count;
         (count = ink_uploads_poll(world, uploads, UPLOADS_PER_POLL, sizeof uploads[0])) != 0;) {
        for (uint32_t index = 0; index < count; index++) {
            bytes += copy(renderer, &uploads[index]);
        }
    }
    return bytes;
}

size_t host_catch_up(host *renderer, ink_world *world) {
    stage_update(world);
    return host_upload(renderer, world);
}

void host_free(host *renderer) {
    for (int texture = 0; texture < INK_TEXTURE_COUNT; texture++) {
        free(renderer->textures[texture]);
    }
    *renderer = (host){0};
}

/* The entry's second texel, or NULL. */
static const uint32_t *find_entry(const host *renderer, const uint32_t key[4], uint32_t mask) {
    uint32_t slot =
        key[0] * 0x9E3779B1U + key[1] * 0x85EBCA77U + key[2] * 0xC2B2AE3DU + key[3] * 0x27D4EB2FU;
    slot = (slot ^ slot >> 15) * 0x2C1B3C6DU;
    const uint32_t width = renderer->shapes[INK_TEXTURE_INDEX].width;
    for (slot ^= slot >> 15;; slot++) {
        const uint32_t texel = 2 * (slot & mask);
        const uint32_t *found =
            host_texel(renderer, INK_TEXTURE_INDEX, 0, texel % width, texel / width);
        if (found[3] == 0) {
            return NULL;
        }
        if (memcmp(found, key, 4 * sizeof key[0]) == 0) {
            return found + 4;
        }
    }
}

/* At u, v and depth in the apron. */
static double voxel_of(const host *renderer, const uint32_t *entry, int layer,
                       const uint32_t at[3]) {
    const uint32_t span = entry[0] >> 26 & 15;
    const uint32_t depth = at[2] - (entry[0] >> 22 & 15);
    if (depth >= span) {
        return 0;
    }
    if (entry[0] >> 31 == 0) {
        const uint32_t quarter = entry[2 + at[1] / 5] >> (at[0] / 5 * 16) & 0xFFFF;
        return quarter >> 8 == (uint32_t)layer ? quarter & 0xFF : 0;
    }
    uint32_t rank = 0;
    for (int lower = 0; lower < layer; lower++) {
        rank += entry[1] >> lower & 1;
    }
    const uint32_t tile = (entry[0] & 0x3FFFFF) + rank / 4 * span + depth;
    const uint8_t *texel =
        host_texel(renderer, INK_TEXTURE_TILES, tile / 2048, tile % 128 * TILE_SIDE + at[0],
                   tile / 128 % 16 * TILE_SIDE + at[1]);
    return texel[rank % 4];
}

double host_weight(const host *renderer, const ink_world *world, ink_point point, int layer) {
    ink_uniforms uniforms;
    EXPECT_OK(ink_uniforms_get(world, &point.position, &uniforms, sizeof uniforms, &error));
    ink_canvas_uniforms canvas;
    memcpy(canvas.cell, uniforms.grid_cell, sizeof canvas.cell);
    memcpy(canvas.offset, uniforms.grid_offset, sizeof canvas.offset);
    if (point.surface != 0) {
        EXPECT_OK(ink_canvas_uniforms_get(world, point.surface, &point.position, &canvas,
                                          sizeof canvas, &error));
    }
    const double normal[3] = {point.normal.x, point.normal.y, point.normal.z};
    int axis = fabs(normal[1]) > fabs(normal[0]);
    axis = fabs(normal[2]) > fabs(normal[axis]) ? 2 : axis;
    const uint32_t key[4] = {canvas.cell[0], canvas.cell[1], canvas.cell[2],
                             2 * axis + (normal[axis] < 0) + 1};
    const uint32_t *entry = find_entry(renderer, key, uniforms.grid_cell[3]);
    if (entry == NULL || (entry[1] >> layer & 1) == 0) {
        return 0;
    }
    double sum = 0;
    for (int corner = 0; corner < 8; corner++) {
        uint32_t at[3];
        double share = 1;
        for (int side = 0; side < 3; side++) {
            const double place = canvas.offset[(axis + 1 + side) % 3] + 0.5;
            at[side] = (uint32_t)place + (corner >> side & 1);
            share *= 1 - fabs(place - at[side]);
        }
        sum += share * voxel_of(renderer, entry, layer, at);
    }
    return sum / UINT8_MAX;
}

int host_expect_exact(const host *renderer, const ink_world *world, const panel *square,
                      double reach) {
    enum { POINTS = 1500 };
    /* Queries round positions to 1/128 voxel, on three axes. */
    const double tolerance = 0.02;
    uint64_t seed = 5;
    int painted = 0;
    for (int index = 0; index < POINTS; index++) {
        const double x = stage_random(&seed, -reach, reach);
        const ink_point point = panel_point(square, x, stage_random(&seed, -reach, reach));
        float values[INK_MAX_LAYERS];
        int32_t owner = INK_NONE;
        EXPECT_OK(ink_sample_batch(world, &point, 1, 0, INK_ALL_LAYERS, values, &owner, &error));
        for (int layer = 0; layer < ink_layer_count(world); layer++) {
            assert_float_equal(host_weight(renderer, world, point, layer), values[layer],
                               tolerance);
        }
        painted += owner != INK_NONE;
    }
    return painted;
}
