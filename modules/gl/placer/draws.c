/* Gives each level of detail a bucket, and each part of its mesh a command. */
#include "placer/draws.h"

#include <stdlib.h>
#include <string.h>

#include "inkfield/world.h"

enum { COMMAND_BYTES = 5 * sizeof(uint32_t), VARIETY_ROWS = 2 };

static const uint32_t NO_BUCKET = 0x80000000U;
static const float ENDLESS = 1e15F; /* whose square a float holds */

ink_status ink_gl_draws_set_mesh(ink_gl_draws *draws, int32_t mesh, const ink_gl_mesh_part *parts,
                                 uint32_t count, ink_error *error) {
    if (!INK_GL_RESERVE(&draws->meshes, (size_t)mesh + 1) ||
        !INK_GL_RESERVE(&draws->meshes.items[mesh], count)) {
        return INK_GL_FAIL_MEMORY(error);
    }
    ink_gl_mesh *own = &draws->meshes.items[mesh];
    for (own->count = 0; own->count < count; own->count++) {
        own->items[own->count] = parts[own->count];
    }
    return INK_OK;
}

void ink_gl_draws_free(ink_gl_draws *draws) {
    for (size_t mesh = 0; mesh < draws->meshes.capacity; mesh++) {
        free(draws->meshes.items[mesh].items);
    }
    free(draws->meshes.items);
    free(draws->list.items);
    free(draws->rows.items);
    free(draws->sent_rows.items);
    ink_gl_buffer_free(&draws->tables);
    ink_gl_buffer_free(&draws->commands);
}

static float or_endless(double distance) {
    return distance > 0 && distance < ENDLESS ? (float)distance : ENDLESS;
}

static void describe(const ink_variety *variety, uint32_t bucket, ink_gl_row rows[VARIETY_ROWS]) {
    rows[0].words[0] = variety->by_shaders ? bucket : NO_BUCKET;
    rows[0].words[1] = (uint32_t)variety->shadow;
    rows[0].floats[2] = or_endless(variety->cull_distance);
    rows[0].floats[3] = or_endless(variety->thin_distance);
    for (uint32_t lod = 1; lod <= INK_MAX_LODS; lod++) {
        rows[1].floats[lod - 1] =
            lod < variety->lod_count ? (float)variety->lod_distances[lod] : ENDLESS;
    }
}

static void find_anchor(const ink_world *world, const ink_variety *variety, ink_gl_draw *draw) {
    ink_world_desc desc;
    ink_box box;
    ink_world_desc_init(&desc, sizeof desc);
    (void)ink_world_get_desc(world, &desc, NULL);
    (void)ink_mesh_get_bounds(world, variety->mesh, &box, NULL);
    const double least[] = {box.min.x, box.min.y, box.min.z};
    const double most[] = {box.max.x, box.max.y, box.max.z};
    for (int axis = 0; axis < 3; axis++) {
        const double base = axis == desc.up_axis ? least[axis] : (least[axis] + most[axis]) / 2;
        draw->anchor[axis] = variety->pivot == INK_PIVOT_BASE ? (float)base : 0;
        draw->height[axis] = axis == desc.up_axis ? (float)(most[axis] - least[axis]) : 0;
    }
}

static bool add_draws(ink_gl_draws *draws, const ink_variety *variety, ink_gl_draw draw) {
    for (draw.lod = 0; (uint32_t)draw.lod < variety->lod_count; draw.lod++, draws->buckets++) {
        draw.mesh = variety->lod_meshes[draw.lod];
        const ink_gl_mesh mesh = (size_t)draw.mesh < draws->meshes.capacity
                                     ? draws->meshes.items[draw.mesh]
                                     : (ink_gl_mesh){0};
        if (!INK_GL_RESERVE(&draws->list, draws->list.count + mesh.count) ||
            !INK_GL_RESERVE(&draws->rows, draws->rows.count + mesh.count)) {
            return false;
        }
        for (draw.part = 0; draw.part < mesh.count; draw.part++) {
            const ink_gl_mesh_part part = mesh.items[draw.part];
            draw.command = (uint32_t)draws->list.count * COMMAND_BYTES;
            draws->list.items[draws->list.count++] = draw;
            draws->rows.items[draws->rows.count++] = (ink_gl_row){
                {draws->buckets, part.index_count, part.first_index, (uint32_t)part.base_vertex}};
        }
    }
    return true;
}

static ink_status list_all(ink_gl_draws *draws, const ink_world *world, ink_error *error) {
    draws->varieties = ink_variety_count(world);
    draws->rows.count = (size_t)VARIETY_ROWS * draws->varieties;
    bool roomy = INK_GL_RESERVE(&draws->rows, draws->rows.count + 1);
    for (int32_t number = 0; roomy && (uint32_t)number < draws->varieties; number++) {
        ink_variety variety;
        (void)ink_variety_get(world, number, &variety, sizeof variety, NULL);
        describe(&variety, draws->buckets, draws->rows.items + (size_t)VARIETY_ROWS * number);
        if (variety.by_shaders) {
            ink_gl_draw draw = {.variety = number};
            find_anchor(world, &variety, &draw);
            roomy = add_draws(draws, &variety, draw);
        }
    }
    if (!roomy || !INK_GL_RESERVE(&draws->sent_rows, draws->rows.count + 1)) {
        return INK_GL_FAIL_MEMORY(error);
    }
    return draws->buckets <= INK_GL_MAX_PLACED_LODS
               ? INK_OK
               : INK_GL_FAIL(error, INK_ERROR_LIMIT,
                             "shaders can place %d meshes and levels of detail, and not %u",
                             INK_GL_MAX_PLACED_LODS, draws->buckets);
}

/* Commands from before a change would draw the wrong meshes, so they are cleared. */
static ink_status send(ink_gl_draws *draws, ink_error *error) {
    const size_t size = draws->rows.count * sizeof(ink_gl_row);
    if (draws->commands.name != 0 && draws->rows.count == draws->sent_rows.count &&
        memcmp(draws->rows.items->words, draws->sent_rows.items->words, size) == 0) {
        return INK_OK;
    }
    draws->sent_rows.count = 0;
    ink_status status = ink_gl_buffer_reserve(&draws->tables, size, 0, "the varieties", error);
    if (status == INK_OK) {
        status = ink_gl_buffer_reserve(&draws->commands, draws->list.count * COMMAND_BYTES, 0,
                                       "the draws", error);
    }
    if (status == INK_OK) {
        ink_gl_buffer_write(&draws->tables, 0, draws->rows.items, size);
        ink_gl_buffer_clear(&draws->commands);
        memcpy(draws->sent_rows.items, draws->rows.items, size);
        draws->sent_rows.count = draws->rows.count;
    }
    return status;
}

ink_status ink_gl_draws_update(ink_gl_draws *draws, const ink_world *world, ink_error *error) {
    draws->list.count = 0;
    draws->buckets = 0;
    ink_status status = list_all(draws, world, error);
    status = status == INK_OK ? send(draws, error) : status;
    if (status != INK_OK) {
        draws->list.count = 0;
        draws->buckets = 0;
    }
    return status;
}
