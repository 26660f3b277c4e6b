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

static ink_status select_surfaces(const ink_world *world, const ink_scope *scope,
                                  ink_selection *selection, ink_error *error) {
    if (scope->surface_count == INK_ALL_SURFACES) {
        return scope->surfaces ? INK_FAIL(error, INK_ERROR_ARGUMENT,
                                          "the scope has surfaces, but no surface_count")
                               : INK_OK;
    }
    for (uint32_t index = 0; index < scope->surface_count; index++) {
        ink_body *body = NULL;
        INK_REQUIRE(scope->surfaces, error);
        INK_TRY(ink_check_surface(world, scope->surfaces[index], &body, error));
    }
    selection->surfaces = scope->surfaces;
    selection->surface_count = scope->surface_count;
    /* An empty list has no part on any canvas. */
    selection->settled = selection->spares_shared = scope->surface_count == 0;
    return INK_OK;
}

static ink_status read_scope(const ink_world *world, const ink_scope *given, bool measuring,
                             ink_selection *selection, ink_error *error) {
    INK_REQUIRE(world, error);
    ink_scope scope;
    INK_TRY(INK_DESC_READ_OPTIONAL(ink_scope, &scope, given, error));
    if (!(scope.min_slope >= 0 && scope.min_slope <= scope.max_slope && scope.max_slope <= 180)) {
        return INK_FAIL(error, INK_ERROR_ARGUMENT,
                        "min_slope and max_slope must be from 0 to 180, and in order");
    }
    INK_TRY(ink_check_flags(scope.flags, INK_SCOPE_NOT_SCORING, "scope", error));
    INK_TRY(scope.tag ? ink_name_check(scope.tag, "tag", error) : INK_OK);
    *selection = ink_selection_of_all(&world->space);
    INK_TRY(select_surfaces(world, &scope, selection, error));
    selection->tag = scope.tag;
    selection->min_slope = (int)ink_round(scope.min_slope);
    selection->max_slope = (int)ink_round(scope.max_slope);
    selection->scoring_only = measuring && !(scope.flags & INK_SCOPE_NOT_SCORING);
    selection->showing_any = measuring ? ink_layers_owning(&world->layers) : 0;
    return scope.box ? select_box(world, scope.box, selection, error) : INK_OK;
}

/* What the authority settles about an edit, so that it depends on no pose and no filter. */
typedef struct settlement {
    INK_ARRAY(ink_berth_share) shares;
    INK_ARRAY(uint64_t) spared;
} settlement;

static bool list_shares(ink_world *world, const ink_selection *selection, uint32_t showing,
                        settlement *terms) {
    size_t cursor = 0;
    for (ink_selection part; ink_selection_next(selection, &world->surfaces, &cursor, &part);) {
        if (!part.berthed || (showing & ~part.berthed->layer_mask)) {
            continue;
        }
        if (!INK_RESERVE(&world->memory, &terms->shares, 1)) {
            return false;
        }
        terms->shares.items[terms->shares.count++] =
            (ink_berth_share){part.berthed->key, part.boxed, part.to_world != NULL, part.box,
                              part.berthed->berth->to_world};
    }
    ink_sort(terms->shares.items, terms->shares.count, sizeof(ink_berth_share),
             ink_number_precedes);
    return true;
}

static bool list_spared(ink_world *world, const ink_selection *selection, uint32_t showing,
                        bool berths_too, settlement *terms) {
    const ink_bounds near =
        ink_bounds_grow(selection->box, INK_CELL_SIDE + 2 * ink_bin_reach(&world->space));
    for (size_t slot = 0; showing && slot < world->surfaces.bodies.count; slot++) {
        const ink_body *body = &world->surfaces.bodies.items[slot];
        if (!body->live || !(showing & ~body->layer_mask) ||
            !(body->berth ? berths_too
                          : ink_bounds_overlap(&near, &body->geometry.bounds) &&
                                ink_selection_has_body(selection, body))) {
            continue;
        }
        if (!INK_RESERVE(&world->memory, &terms->spared, 1)) {
            return false;
        }
        terms->spared.items[terms->spared.count++] = body->key;
    }
    ink_sort(terms->spared.items, terms->spared.count, sizeof(uint64_t), ink_number_precedes);
    return true;
}

/* Settles what it covers, and carries it out. It keeps off surfaces that hide a layer of `showing`.
 */
static ink_status edit_area(ink_world *world, ink_edit *edit, uint32_t showing, ink_error *error) {
    ink_selection *selection = &edit->selection;
    if (selection->spares_shared) {
        return INK_OK;
    }
    ink_roll roll;
    const ink_selection given = ink_selection_with_roll(selection, &world->surfaces, &roll);
    const bool needs_shares = edit->type == INK_EDIT_FILL || !ink_selection_is_all(selection);
    settlement terms = {0};
    const bool roomy = (!needs_shares || list_shares(world, &given, showing, &terms)) &&
                       list_spared(world, &given, showing, !needs_shares, &terms);
    selection->settled = true;
    selection->shares = terms.shares.items;
    selection->share_count = terms.shares.count;
    selection->spared = terms.spared.items;
    selection->spared_count = terms.spared.count;
    const ink_status status =
        roomy ? ink_world_perform(world, edit, 0, error) : INK_FAIL_MEMORY(error);
    INK_FREE(&world->memory, &terms.shares);
    INK_FREE(&world->memory, &terms.spared);
    return status;
}

static void keep_to_slopes(ink_selection *selection, const ink_rule *rule) {
    selection->min_slope = (int)ink_round(ink_max(selection->min_slope, rule->filter.min_slope));
    selection->max_slope = (int)ink_round(ink_min(selection->max_slope, rule->filter.max_slope));
}

ink_status ink_fill(ink_world *world, const ink_scope *scope, int32_t layer, int32_t style,
                    ink_error *error) {
    ink_selection selection;
    INK_TRY(read_scope(world, scope, false, &selection, error));
    INK_TRY(ink_check_layer(world, layer, error));
    INK_TRY(ink_check_style(world, layer, &style, error));
    keep_to_slopes(&selection, &world->layers.world_rule);
    keep_to_slopes(&selection, &world->layers.rules[layer]);
    return edit_area(
        world,
        &(ink_edit){.type = INK_EDIT_FILL, .layer = layer, .style = style, .selection = selection},
        1U << layer, error);
}

ink_status ink_fade(ink_world *world, const ink_scope *scope, int32_t layer, float amount,
                    ink_error *error) {
    ink_edit edit = {.type = INK_EDIT_FADE, .layer = layer};
    INK_TRY(read_scope(world, scope, false, &edit.selection, error));
    INK_TRY(layer == INK_ALL_LAYERS ? INK_OK : ink_check_layer(world, layer, error));
    if (!(amount >= 0 && amount <= 1)) {
        return INK_FAIL(error, INK_ERROR_ARGUMENT, "amount must be from 0 to 1, not %g", amount);
    }
    edit.amount = (uint8_t)ink_round((double)amount * INK_FULL);
    return edit.amount > 0 ? edit_area(world, &edit, 0, error) : INK_OK;
}

ink_status ink_convert(ink_world *world, const ink_scope *scope, int32_t from_layer,
                       int32_t to_layer, ink_error *error) {
    ink_edit edit = {.type = INK_EDIT_CONVERT, .layer = from_layer, .to_layer = to_layer};
    INK_TRY(read_scope(world, scope, false, &edit.selection, error));
    INK_TRY(ink_check_layer(world, from_layer, error));
    INK_TRY(ink_check_layer(world, to_layer, error));
    if (ink_layer_is_local(&world->layers, from_layer) !=
        ink_layer_is_local(&world->layers, to_layer)) {
        return INK_FAIL(error, INK_ERROR_ARGUMENT,
                        "paint cannot be converted between a local layer and a replicated one");
    }
    const uint32_t showing = 1U << from_layer | 1U << to_layer;
    return from_layer != to_layer ? edit_area(world, &edit, showing, error) : INK_OK;
}

ink_status ink_clear(ink_world *world, const ink_scope *scope, ink_error *error) {
    return ink_fade(world, scope, INK_ALL_LAYERS, 1, error);
}

ink_status ink_coverage_get(const ink_world *world, const ink_scope *scope, ink_coverage *coverage,
                            size_t size, ink_error *error) {
    ink_selection selection;
    INK_TRY(read_scope(world, scope, true, &selection, error));
    INK_TRY(ink_check_results(coverage, size, error));
    const ink_coverage found =
        ink_coverage_in_meters(ink_score_coverage(&world->state.score, &selection), &world->space);
    ink_result_write(coverage, 0, size, &found, sizeof found);
    return INK_OK;
}

/* Moves a patch's point from its probe onto the surface. */
static ink_patch patch_of(const ink_world *world, const ink_found_patch *found, ink_vector from) {
    const ink_space *space = &world->space;
    const ink_body *body = &world->surfaces.bodies.items[found->slot];
    const ink_vector facing =
        ink_from_facing((ink_vector){{0, 0, found->facing & 1 ? -1 : 1}}, found->facing);
    const ink_spot spot =
        ink_spot_to_world(ink_body_nearest(body, found->position, facing, INFINITY));
    const double growth =
        body->berth ? ink_length(ink_affine_normal(&body->berth->to_world, facing)) : 1;
    const double distance =
        body->berth ? ink_length(ink_subtract(spot.position, from)) : found->distance;
    return (ink_patch){
        ink_body_handle(body), ink_from_grid(space, spot.position), ink_vec3_from(spot.normal),
        (double)found->area * growth * space->voxel_size * space->voxel_size / INK_AREA_ONE,
        distance * space->units_per_voxel};
}

typedef struct patch_list {
    ink_patch patches[INK_MAX_PATCHES + 1]; /* nearest first */
    uint32_t count, capacity;
} patch_list;

static void add_patches(const ink_world *world, const ink_selection *part, ink_owners_sought sought,
                        ink_vector from, patch_list *list) {
    ink_vector start = from;
    if (part->berthed) {
        const ink_berth *berth = part->berthed->berth;
        const ink_affine from_world = ink_affine_invert(&berth->to_world);
        start = ink_add(berth->center, ink_affine_apply(&from_world, from));
        if (list->count == list->capacity &&
            sqrt(ink_bounds_distance_squared(&berth->bounds, from)) *
                    world->space.units_per_voxel >=
                list->patches[list->count - 1].distance) {
            return;
        }
    }
    ink_found_patch found[INK_MAX_PATCHES];
    const uint32_t count =
        ink_find_patches(&world->state.score, part, sought, start, found, list->capacity);
    for (uint32_t index = 0; index < count; index++) {
        const ink_patch patch = patch_of(world, &found[index], from);
        uint32_t place = list->count;
        for (; place > 0 && list->patches[place - 1].distance > patch.distance; place--) {
            list->patches[place] = list->patches[place - 1];
        }
        list->patches[place] = patch;
        list->count += list->count < list->capacity;
    }
}

/* Leaves out the faces on which filters would refuse a hit of the layer, or of any for INK_NONE. */
static void keep_to_paintable(ink_selection *selection, const ink_layers *layers, int layer) {
    keep_to_slopes(selection, &layers->world_rule);
    if (layer != INK_NONE) {
        keep_to_slopes(selection, &layers->rules[layer]);
        selection->showing_any = 1U << layer;
    }
}

static ink_status find_patches(const ink_world *world, const ink_scope *scope,
                               ink_owners_sought sought, const ink_vec3 *position,
                               ink_patch *patches, uint32_t capacity, size_t stride,
                               uint32_t *count, ink_error *error) {
    ink_selection selection;
    ink_vector from;
    INK_TRY(read_scope(world, scope, true, &selection, error));
    INK_TRY(sought.layer == (sought.owned ? INK_ALL_LAYERS : INK_NONE)
                ? INK_OK
                : ink_check_layer(world, sought.layer, error));
    INK_REQUIRE(position, error);
    INK_REQUIRE(count, error);
    INK_TRY(ink_check_position(world, *position, "position", &from, error));
    INK_TRY(ink_check_results(patches, stride, error));
    if (capacity > INK_MAX_PATCHES) {
        return INK_FAIL(error, INK_ERROR_LIMIT, "one call finds at most %d patches",
                        INK_MAX_PATCHES);
    }
    if (!sought.owned) {
        keep_to_paintable(&selection, &world->layers, sought.layer);
    }
    ink_roll roll;
    selection = ink_selection_with_roll(&selection, &world->surfaces, &roll);
    patch_list list = {.capacity = capacity};
    size_t cursor = 0;
    for (ink_selection part;
         capacity > 0 && ink_selection_next(&selection, &world->surfaces, &cursor, &part);) {
        add_patches(world, &part, sought, from, &list);
    }
    for (*count = 0; *count < list.count; ++*count) {
        ink_result_write(patches, *count, stride, &list.patches[*count], sizeof(ink_patch));
    }
    return INK_OK;
}

ink_status ink_patches_find(const ink_world *world, const ink_scope *scope, int32_t layer,
                            const ink_vec3 *position, ink_patch *patches, uint32_t capacity,
                            size_t stride, uint32_t *count, ink_error *error) {
    return find_patches(world, scope, (ink_owners_sought){layer, false}, position, patches,
                        capacity, stride, count, error);
}

ink_status ink_patches_find_owned(const ink_world *world, const ink_scope *scope, int32_t layer,
                                  const ink_vec3 *position, ink_patch *patches, uint32_t capacity,
                                  size_t stride, uint32_t *count, ink_error *error) {
    return find_patches(world, scope, (ink_owners_sought){layer, true}, position, patches, capacity,
                        stride, count, error);
}
