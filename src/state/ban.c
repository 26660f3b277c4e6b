/* The edit that sets or lifts a ban. */
#include "state/state.h"

typedef struct height_survey {
    const ink_bounds *column;
    ink_bounds faces;
} height_survey;

static bool add_face(void *context, const ink_face *face) {
    height_survey *survey = context;
    ink_polygon part;
    if (ink_triangle_clip(&face->triangle, survey->column, &part)) {
        survey->faces = ink_bounds_join(survey->faces, ink_polygon_bounds(&part));
    }
    return true;
}

/* The cells in which a ban may matter. A small one need not look at the whole canvas: only at the
 * heights where there are faces. */
static ink_cubes cubes_under(const ink_state *state, const ink_outline_entry *ban) {
    const double few_voxels = 512;
    const ink_space *space = state->surfaces->space;
    if (!ban || !(ban->layers & state->cells.styles->styled)) {
        return (ink_cubes){{0, 0, 0}, {-1, -1, -1}};
    }
    const ink_bounds world = ink_bounds_from_plan(ban->bounds, space->up_axis);
    const ink_bounds column =
        ink_bounds_meet(ink_bounds_grow((ink_bounds){ink_to_grid(space, ink_vec3_from(world.min)),
                                                     ink_to_grid(space, ink_vec3_from(world.max))},
                                        1),
                        ink_bounds_grow((ink_bounds){0}, 2.0 * INK_GRID_LIMIT));
    const ink_vector size = ink_to_plan(ink_subtract(column.max, column.min), space->up_axis);
    if (ink_max(size.at[0], size.at[1]) > few_voxels) {
        return ink_cubes_touching(column);
    }
    height_survey survey = {&column, ink_bounds_empty()};
    (void)ink_surfaces_visit_faces(state->surfaces, &column, add_face, &survey);
    return ink_cubes_touching(ink_bounds_grow(survey.faces, 1));
}

static bool count_brick(void *context, void *entry) {
    (void)entry;
    ++*(size_t *)context;
    return true;
}

static bool regrow_brick(void *context, void *entry) {
    ink_changes_mark_brick(context, entry, 1U << INK_FOR_SCATTER);
    return true;
}

bool ink_state_ban(ink_state *state, uint64_t key, const ink_outline_entry *ban) {
    if (ban && !ink_outlines_reserve(&state->bans)) {
        return false;
    }
    ink_outline_entry *old = ink_outlines_find(&state->bans, key);
    const ink_outline_entry *both[] = {old, ban};
    const ink_cubes cubes[] = {cubes_under(state, old), cubes_under(state, ban)};
    size_t count = 0;
    for (int index = 0; index < 2; index++) {
        (void)ink_table_visit(&state->canvas.bricks, &cubes[index], count_brick, &count);
    }
    if (!ink_changes_reserve_known(&state->changes, count)) {
        return false;
    }
    for (int index = 0; index < 2; index++) {
        if (both[index]) {
            (void)ink_table_visit(&state->canvas.bricks, &cubes[index], regrow_brick,
                                  &state->changes);
            ink_tiles_touch(state->tiles, INK_TOUCH_ALL, &both[index]->bounds);
        }
    }
    if (ban) {
        ink_outlines_put(&state->bans, ban);
    } else if (old) {
        ink_outlines_remove(&state->bans, old);
    }
    return true;
}

void ink_state_touch_banned_tiles(ink_state *state) {
    for (size_t slot = 0; slot < state->bans.slots.count; slot++) {
        if (state->bans.slots.items[slot].corners.count > 0) {
            ink_tiles_touch(state->tiles, INK_TOUCH_ALL, &state->bans.slots.items[slot].bounds);
        }
    }
}

bool ink_state_touch_banned(ink_state *state) {
    if (state->bans.keys.count > 0 &&
        !ink_changes_reserve_known(&state->changes, state->canvas.bricks.count)) {
        return false;
    }
    for (size_t slot = 0; slot < state->bans.slots.count; slot++) {
        const ink_outline_entry *ban = &state->bans.slots.items[slot];
        const ink_cubes cubes = cubes_under(state, ban->corners.count > 0 ? ban : NULL);
        (void)ink_table_visit(&state->canvas.bricks, &cubes, regrow_brick, &state->changes);
    }
    ink_state_touch_banned_tiles(state);
    return true;
}
