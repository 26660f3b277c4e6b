/* Changes a heightfield's samples or holes in place, in a way that can be undone. */
#include "surface/reshape.h"

#include "base/angle.h"
#include "base/error.h"

enum { PATCH_SIDE = 16 }; /* squares */

typedef struct patch {
    ink_key key;        /* its column and row */
    ink_bounds changed; /* by all the edits that reached it */
} patch;

static ink_cubes patches_under(const ink_terrain *terrain, const ink_bounds *bounds) {
    const uint32_t samples[] = {terrain->columns, terrain->rows};
    ink_cubes patches = {{0, 0, 0}, {0, 0, 0}};
    for (int way = 0; way < 2; way++) {
        const int axis = terrain->axes[way];
        const double first = (bounds->min.at[axis] - terrain->origin.at[axis]) / terrain->spacing;
        const double last = (bounds->max.at[axis] - terrain->origin.at[axis]) / terrain->spacing;
        patches.min[way] = (int32_t)ink_clamp(first, 0, samples[way] - 2) / PATCH_SIDE;
        patches.max[way] = (int32_t)ink_clamp(last, 0, samples[way] - 2) / PATCH_SIDE;
    }
    return patches;
}

static bool misses(void *bounds, void *entry) {
    return !ink_bounds_overlap(bounds, &((const patch *)entry)->changed);
}

bool ink_body_was_reshaped(const ink_body *body, const ink_bounds *bounds) {
    if (body->reshaped.count == 0) {
        return false;
    }
    ink_bounds sought = *bounds;
    const ink_cubes patches = patches_under(&body->geometry.terrain, bounds);
    return !ink_table_visit(&body->reshaped, &patches, misses, &sought);
}

static size_t value_size(const ink_terrain *terrain, const ink_terrain_edit *edit) {
    return edit->holes ? 1 : ink_terrain_sample_size(terrain);
}

ink_status ink_terrain_check_edit(const ink_terrain *terrain, const ink_terrain_edit *edit,
                                  ink_error *error) {
    const ink_heightfield_block *block = &edit->block;
    if (!terrain->samples) {
        return INK_FAIL(error, INK_ERROR_ARGUMENT, "the surface is not a heightfield");
    }
    const uint32_t columns = terrain->columns - edit->holes;
    const uint32_t rows = terrain->rows - edit->holes;
    if (block->columns == 0 || block->rows == 0 ||
        (uint64_t)block->column + block->columns > columns ||
        (uint64_t)block->row + block->rows > rows) {
        return INK_FAIL(error, INK_ERROR_ARGUMENT,
                        "the block is empty, or reaches past the heightfield's %u x %u %s", columns,
                        rows, edit->holes ? "squares" : "samples");
    }
    for (size_t index = 0; !edit->holes && index < (size_t)block->columns * block->rows; index++) {
        if (!(fabs(ink_terrain_height(terrain, edit->values, index)) <= INK_GRID_LIMIT)) {
            return INK_FAIL(error, INK_ERROR_ARGUMENT,
                            "sample %zu is not finite, or is past the world's limit", index);
        }
    }
    return INK_OK;
}

static void swap_values(const ink_reshaping *work) {
    const ink_terrain *terrain = &work->body->geometry.terrain;
    const ink_heightfield_block *block = &work->edit->block;
    const size_t size = value_size(terrain, work->edit);
    for (size_t row = 0; row < block->rows; row++) {
        for (size_t column = 0; column < block->columns; column++) {
            uint8_t *spare = work->spare.items + (row * block->columns + column) * size;
            const size_t place = (block->row + row) * (terrain->columns - work->edit->holes) +
                                 block->column + column;
            uint8_t held[sizeof(float)] = {work->edit->holes &&
                                           ink_terrain_has_hole(terrain, place)};
            if (work->edit->holes) {
                terrain->holes[place / 8] ^= (uint8_t)((held[0] != (*spare != 0)) << place % 8);
            } else {
                memcpy(held, (uint8_t *)terrain->samples + place * size, size);
                memcpy((uint8_t *)terrain->samples + place * size, spare, size);
            }
            memcpy(spare, held, size);
        }
    }
}

typedef struct survey {
    ink_reshaping *work;
    double sign;
    double areas[INK_SLOPES];
} survey;

static bool survey_face(void *context, const ink_face *face) {
    survey *counted = context;
    const double area = ink_face_area(face);
    counted->areas[ink_whole_slope(face->normal, counted->work->surfaces->space->up_axis)] +=
        counted->sign * area;
    counted->work->changed =
        ink_bounds_join(counted->work->changed, ink_triangle_bounds(&face->triangle));
    return true;
}

/* Round every square that has one of the samples, or is one of the holes. */
static ink_bounds column_of(const ink_terrain *terrain, const ink_terrain_edit *edit) {
    const double firsts[] = {edit->block.column, edit->block.row};
    const double counts[] = {edit->block.columns, edit->block.rows};
    ink_bounds column = ink_bounds_all();
    for (int way = 0; way < 2; way++) {
        const double first = firsts[way] + (edit->holes ? 0.5 : -0.5);
        column.min.at[terrain->axes[way]] =
            terrain->origin.at[terrain->axes[way]] + first * terrain->spacing;
        column.max.at[terrain->axes[way]] = terrain->origin.at[terrain->axes[way]] +
                                            (firsts[way] + counts[way] - 0.5) * terrain->spacing;
    }
    return column;
}

void ink_reshaping_swap(ink_reshaping *work) {
    const double negligible = 1e-6;
    ink_body *body = work->body;
    const ink_bounds column = column_of(&body->geometry.terrain, work->edit);
    survey counted = {.work = work, .sign = -1};
    for (size_t index = 0; index < body->slopes.count; index++) {
        counted.areas[body->slopes.items[index].slope] = body->slopes.items[index].area;
    }
    (void)ink_body_visit_faces(body, &column, survey_face, &counted);
    swap_values(work);
    const ink_bounds before = body->geometry.bounds;
    ink_terrain_refit(&body->geometry, &column);
    work->surfaces->version += !ink_bounds_contain(&before, &body->geometry.bounds);
    counted.sign = 1;
    (void)ink_body_visit_faces(body, &column, survey_face, &counted);
    body->slopes.count = 0;
    for (int slope = 0; slope < INK_SLOPES; slope++) {
        if (counted.areas[slope] > negligible) {
            body->slopes.items[body->slopes.count++] =
                (ink_slope_area){slope, counted.areas[slope]};
        }
    }
    if (body->indexed) {
        ink_surfaces_unindex(work->surfaces, body);
        work->surfaces->loose.items[work->surfaces->loose.count++] = body->slot;
    }
}

void ink_reshaping_keep(ink_reshaping *work) {
    ink_table *reshaped = &work->body->reshaped;
    const ink_cubes patches = patches_under(&work->body->geometry.terrain, &work->column);
    int32_t place[3] = {patches.min[0], patches.min[1], 0};
    do {
        const ink_key key = ink_key_make(place, 0);
        const patch *known = ink_table_find(reshaped, key);
        const ink_bounds changed =
            known ? ink_bounds_join(known->changed, work->changed) : work->changed;
        ((patch *)ink_table_insert(reshaped, key))->changed = changed;
    } while (ink_cubes_next(&patches, place));
}

void ink_reshaping_undo(ink_reshaping *work) {
    ink_reshaping_swap(work);
    work->body->geometry.bounds = work->bounds;
}

bool ink_reshaping_begin(ink_reshaping *work, ink_surfaces *surfaces, ink_body *body,
                         const ink_terrain_edit *edit) {
    ink_memory *memory = surfaces->memory;
    ink_terrain *terrain = &body->geometry.terrain;
    const size_t bytes = (size_t)edit->block.columns * edit->block.rows * value_size(terrain, edit);
    *work = (ink_reshaping){.surfaces = surfaces,
                            .body = body,
                            .edit = edit,
                            .column = ink_bounds_grow(column_of(terrain, edit), terrain->spacing),
                            .changed = ink_bounds_empty(),
                            .bounds = body->geometry.bounds};
    const ink_cubes patches = patches_under(terrain, &work->column);
    body->reshaped.entry_size = sizeof(patch);
    if (edit->holes && !terrain->holes) {
        terrain->holes = ink_allocate_zeroed(memory, ink_terrain_hole_bytes(terrain), 1);
    }
    if ((edit->holes && !terrain->holes) || !INK_RESERVE(memory, &surfaces->loose, 1) ||
        !INK_RESERVE(memory, &body->slopes, INK_SLOPES - body->slopes.count) ||
        !ink_table_reserve(&body->reshaped, memory, (size_t)ink_cubes_count(&patches)) ||
        !INK_RESERVE(memory, &work->spare, bytes)) {
        return false;
    }
    memcpy(work->spare.items, edit->values, bytes);
    return true;
}

void ink_reshaping_end(ink_reshaping *work) {
    INK_FREE(work->surfaces->memory, &work->spare);
}
