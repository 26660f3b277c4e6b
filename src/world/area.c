/* The public calls that change or measure the paint within a scope. */
#include "paint/score/patches.h"
#include "world/argument.h"

static ink_status select_box(const ink_world *world, const ink_box *box, ink_selection *selection,
                             ink_error *error) {
    const ink_vector min = ink_vector_from(box->min);
    const ink_vector max = ink_vector_from(box->max);
    const ink_bounds grid = {ink_to_grid(&world->space, box->min),
                             ink_to_grid(&world->space, box->max)};
    const double limit = 2.0 * INK_GRID_LIMIT;
    for (int axis = 0; axis < 3; axis++) {
        if (!isfinite(min.at[axis]) || !isfinite(max.at[axis])) {
            return INK_FAIL(error, INK_ERROR_ARGUMENT, "the box is not finite");
        }
        if (min.at[axis] > max.at[axis]) {
            return INK_FAIL(error, INK_ERROR_ARGUMENT, "the box's min is above its max in %c",
                            'x' + axis);
        }
        /* Snapped like vertices, so that a floor on the box's side is inside it. */
        selection->box.min.at[axis] = ink_snap(ink_clamp(grid.min.at[axis], -limit, limit));
        selection->box.max.at[axis] = ink_snap(ink_clamp(grid.max.at[axis], -limit, limit));
    }
    selection->boxed = true;
    return INK_OK;
}

static ink_status read_scope(const ink_world *world, const ink_scope *given, bool measuring,
                             ink_selection *selection, ink_error *error) {
    INK_REQUIRE(world, error);
    ink_scope scope;
    ink_scope_init(&scope, sizeof scope);
    INK_TRY(given ? INK_DESC_READ(ink_scope, &scope, given, 0, error) : INK_OK);
    if (!(scope.min_slope >= 0 && scope.min_slope <= scope.max_slope && scope.max_slope <= 180)) {
        return INK_FAIL(error, INK_ERROR_ARGUMENT,
                        "min_slope and max_slope must be from 0 to 180, and in order");
    }
    if (scope.flags & ~(uint32_t)INK_SCOPE_NOT_SCORING) {
        return INK_FAIL(error, INK_ERROR_ARGUMENT, "flags has a bit that is not a scope flag");
    }
    INK_TRY(scope.tag ? ink_name_check(scope.tag, "tag", error) : INK_OK);
    for (uint32_t index = 0; index < scope.surface_count; index++) {
        ink_body *body = NULL;
        INK_REQUIRE(scope.surfaces, error);
        INK_TRY(ink_check_surface(world, scope.surfaces[index], &body, error));
    }
    *selection = ink_selection_of_all(&world->space);
    selection->surfaces = scope.surfaces;
    selection->surface_count = scope.surface_count;
    selection->tag = scope.tag;
    selection->min_slope = (int)ink_round(scope.min_slope);
    selection->max_slope = (int)ink_round(scope.max_slope);
    selection->scoring_only = measuring && !(scope.flags & INK_SCOPE_NOT_SCORING);
    return scope.box ? select_box(world, scope.box, selection, error) : INK_OK;
}

static ink_status repainted(ink_world *world, ink_status status) {
    if (status == INK_OK) {
        ink_views_repaint(&world->views);
    }
    return status;
}

ink_status ink_fill(ink_world *world, const ink_scope *scope, int32_t layer, int32_t style,
                    ink_error *error) {
    ink_selection selection;
    INK_TRY(read_scope(world, scope, false, &selection, error));
    INK_TRY(ink_check_layer(world, layer, error));
    INK_TRY(ink_check_style(world, layer, &style, error));
    return repainted(world, ink_state_fill(&world->state, &selection, layer, style, error));
}

ink_status ink_fade(ink_world *world, const ink_scope *scope, int32_t layer, float amount,
                    ink_error *error) {
    ink_selection selection;
    INK_TRY(read_scope(world, scope, false, &selection, error));
    INK_TRY(layer == INK_ALL_LAYERS ? INK_OK : ink_check_layer(world, layer, error));
    if (!(amount >= 0 && amount <= 1)) {
        return INK_FAIL(error, INK_ERROR_ARGUMENT, "amount must be from 0 to 1, not %g", amount);
    }
    const uint8_t steps = (uint8_t)ink_round((double)amount * INK_FULL);
    return repainted(world, ink_state_fade(&world->state, &selection, layer, steps, error));
}

ink_status ink_convert(ink_world *world, const ink_scope *scope, int32_t from_layer,
                       int32_t to_layer, ink_error *error) {
    ink_selection selection;
    INK_TRY(read_scope(world, scope, false, &selection, error));
    INK_TRY(ink_check_layer(world, from_layer, error));
    INK_TRY(ink_check_layer(world, to_layer, error));
    return repainted(world,
                     ink_state_convert(&world->state, &selection, from_layer, to_layer, error));
}

ink_status ink_clear(ink_world *world, const ink_scope *scope, ink_error *error) {
    return ink_fade(world, scope, INK_ALL_LAYERS, 1, error);
}

ink_status ink_coverage_get(const ink_world *world, const ink_scope *scope, ink_coverage *coverage,
                            size_t size, ink_error *error) {
    ink_selection selection;
    INK_TRY(read_scope(world, scope, true, &selection, error));
    INK_TRY(ink_check_results(coverage, size, error));
    const double voxel_area = world->space.voxel_size * world->space.voxel_size;
    ink_tally tally;
    ink_score_measure(&world->state.score, &selection, &tally);
    ink_coverage found = {.area = ink_selection_area(&selection, &world->surfaces) * voxel_area};
    for (int layer = 0; layer < world->layers.count; layer++) {
        /* Probes round their areas, which must not make a share of more than the whole. */
        found.owned[layer] =
            ink_min((double)tally.owned[layer] * voxel_area / INK_AREA_ONE, found.area);
    }
    ink_result_write(coverage, 0, size, &found, sizeof found);
    return INK_OK;
}

/* Moves a patch's point from its probe onto the surface. */
static ink_patch patch_of(const ink_world *world, const ink_bare_patch *bare) {
    const ink_space *space = &world->space;
    const ink_body *body = &world->surfaces.bodies.items[bare->slot];
    const ink_vector facing =
        ink_from_facing((ink_vector){{0, 0, bare->facing & 1 ? -1 : 1}}, bare->facing);
    const ink_spot spot =
        ink_surfaces_nearest(&world->surfaces, body, bare->position, facing, INFINITY);
    return (ink_patch){ink_body_handle(body), ink_from_grid(space, spot.position),
                       ink_vec3_from(spot.normal),
                       (double)bare->area * space->voxel_size * space->voxel_size / INK_AREA_ONE,
                       bare->distance * space->units_per_voxel};
}

ink_status ink_patches_find(const ink_world *world, const ink_scope *scope, int32_t layer,
                            const ink_vec3 *position, ink_patch *patches, uint32_t capacity,
                            size_t stride, uint32_t *count, ink_error *error) {
    ink_selection selection;
    ink_vector from;
    INK_TRY(read_scope(world, scope, true, &selection, error));
    INK_TRY(layer == INK_NONE ? INK_OK : ink_check_layer(world, layer, error));
    INK_REQUIRE(position, error);
    INK_REQUIRE(count, error);
    INK_TRY(ink_check_position(world, *position, "position", &from, error));
    INK_TRY(ink_check_results(patches, stride, error));
    if (capacity > INK_MAX_PATCHES) {
        return INK_FAIL(error, INK_ERROR_LIMIT, "one call finds at most %d patches",
                        INK_MAX_PATCHES);
    }
    ink_bare_patch found[INK_MAX_PATCHES];
    *count = ink_find_patches(&world->state.score, &selection, layer, from, found, capacity);
    for (uint32_t index = 0; index < *count; index++) {
        const ink_patch patch = patch_of(world, &found[index]);
        ink_result_write(patches, index, stride, &patch, sizeof patch);
    }
    return INK_OK;
}
