/* Carries out edits, this machine's and others' alike, and tells all that follows the state. */
#include "sync/client.h"
#include "world/argument.h"

static bool is_local(const ink_world *world, const ink_edit *edit) {
    if (edit->type == INK_EDIT_BAN) {
        return !ink_ban_is_shared(edit->ban) &&
               !ink_ban_is_shared(ink_outlines_find(&world->state.bans, edit->key));
    }
    bool local = edit->type == INK_EDIT_HARVEST || edit->type == INK_EDIT_RESTORE;
    for (size_t index = 0; local && index < edit->count; index++) {
        local = ink_layer_is_local(&world->layers, edit->harvests[index].harvested.layer);
    }
    return local ||
           (edit->type <= INK_EDIT_CONVERT && ink_layer_is_local(&world->layers, edit->layer));
}

static void publish(const ink_world *world, const ink_edit *edit) {
    for (ink_tap *tap = world->stage.taps; tap; tap = tap->next) {
        tap->hear(tap, edit);
    }
}

void ink_world_announce_rules(ink_world *world) {
    ink_ledger_begin(&world->state.ledger);
    publish(world, &(ink_edit){.type = INK_EDIT_INSTALL});
}

void ink_world_raise_splat(ink_world *world, const ink_event *event) {
    ink_events_push(&world->events, event);
    ink_views_splat(&world->views, event);
}

/* A splat on a movable is told of where this machine has it. */
static ink_event event_of(const ink_world *world, const ink_edit *edit) {
    const ink_splat *splat = edit->splats;
    const ink_body *body = ink_surfaces_keyed(&world->surfaces, splat->key);
    ink_spot spot = {.position = ink_splat_center(splat),
                     .normal = ink_unit(ink_direction_unpack(splat->normal))};
    double radius = ink_splat_radius(splat);
    if (body && body->berth) {
        const ink_spot near =
            ink_body_nearest(body, spot.position, (ink_vector){{0, 0, 0}}, INFINITY);
        ink_affine map = near.body ? ink_berth_map(body->berth, near.number, near.position, 0)
                                   : body->berth->to_world;
        spot = (ink_spot){body,
                          ink_affine_apply(&map, ink_subtract(spot.position, body->berth->center)),
                          ink_unit(ink_affine_normal(&map, spot.normal)),
                          0,
                          0,
                          false};
        radius *= ink_affine_stretch(&map).most;
    } else if (edit->kind != INK_HIT_BURST && !splat->key) {
        spot.body = ink_surfaces_nearest(&world->surfaces, NULL, spot.position, spot.normal,
                                         world->space.search_margin)
                        .body;
    }
    return (ink_event){
        .type = INK_EVENT_SPLAT,
        .layer = edit->layer,
        .style = edit->style,
        .surface = edit->kind != INK_HIT_BURST ? ink_body_handle(spot.body) : 0,
        .position = ink_from_grid(&world->space, spot.position),
        .normal = {(float)spot.normal.at[0], (float)spot.normal.at[1], (float)spot.normal.at[2]},
        .intensity = (float)splat->intensity / INK_FULL,
        .radius = radius * world->space.units_per_voxel,
        .instigator = edit->instigator,
        .user = edit->user,
        .kind = edit->kind,
        .blend = splat->blend};
}

static bool paint(ink_world *world, const ink_edit *edit, uint32_t manner, const ink_event *event,
                  ink_turnover *turnover) {
    ink_primitive_data *marks = &world->views.primitive_data;
    if (!ink_world_add_riders(world) || !ink_events_reserve(&world->events, 1) ||
        !ink_primitive_data_reserve(marks, &world->memory, edit->count) ||
        !ink_state_splat(&world->state, edit->splats, edit->count, turnover)) {
        return false;
    }
    const bool placed =
        !edit->splats->key || ink_surfaces_keyed(&world->surfaces, edit->splats->key);
    if (event || ((manner & INK_RAISING_SPLAT) && placed)) {
        const ink_event own = event ? *event : event_of(world, edit);
        ink_world_raise_splat(world, &own);
    } else if (manner & INK_WITHOUT_EFFECTS) {
        ink_views_repaint(&world->views, ink_bounds_all());
    }
    const size_t marked = manner & INK_AS_PREDICTION ? 0 : edit->count;
    for (const ink_splat *splat = edit->splats; splat < edit->splats + marked; splat++) {
        const ink_body *body = ink_surfaces_keyed(&world->surfaces, splat->key);
        ink_primitive_data_splat(marks, body && body->berth ? body : NULL, splat);
    }
    /* While predictions are rolled back, their instances must stand until they are made again. */
    if (!world->client || !world->client->rolled_back || world->client->predictions.count == 0) {
        const ink_soil soil = ink_world_soil(world);
        ink_scatter_spawn(&world->scatter, &soil);
    }
    return true;
}

static ink_status edit_area(ink_world *world, const ink_edit *edit, ink_error *error) {
    ink_state *state = &world->state;
    ink_repainting repainting = {false, edit->layer, INK_NONE, (float)edit->amount / INK_FULL};
    if (edit->type == INK_EDIT_FILL) {
        if (!ink_primitive_data_reserve(&world->views.primitive_data, &world->memory,
                                        world->surfaces.berths.count)) {
            return INK_FAIL_MEMORY(error);
        }
        repainting = (ink_repainting){.fills = true, .to = edit->layer};
        INK_TRY(ink_state_fill(state, &edit->selection, edit->layer, edit->style, error));
    } else if (edit->type == INK_EDIT_FADE) {
        INK_TRY(ink_state_fade(state, &edit->selection, edit->layer, edit->amount, error));
    } else {
        repainting.to = edit->to_layer;
        INK_TRY(ink_state_convert(state, &edit->selection, edit->layer, edit->to_layer, error));
    }
    /* The strip's splats reach where there is no paint, and clearing everything takes those too. */
    const bool clears_all = edit->type == INK_EDIT_FADE && edit->layer == INK_ALL_LAYERS &&
                            edit->amount == INK_FULL && ink_selection_is_all(&edit->selection);
    ink_views_repaint(&world->views, clears_all ? ink_bounds_all() : state->repainted);
    ink_primitive_data_repaint(&world->views.primitive_data, &world->surfaces, &edit->selection,
                               &repainting);
    return INK_OK;
}

static ink_status strip(ink_world *world, uint64_t key, ink_error *error) {
    ink_body *body = ink_surfaces_keyed(&world->surfaces, key);
    ink_ledger_begin(&world->state.ledger);
    INK_TRY(body ? ink_state_strip_surface(&world->state, body, error) : INK_OK);
    ink_primitive_data_forget(&world->views.primitive_data, key);
    ink_views_repaint(&world->views, body ? world->state.repainted : ink_bounds_empty());
    return INK_OK;
}

static bool harvest(ink_world *world, const ink_edit *edit, uint32_t manner) {
    const ink_table *lots = &world->backends.lots.table;
    if (!ink_store_reserve_removals(&world->store, edit->count) ||
        (lots->count > 0 && !ink_changes_reserve_known(&world->state.changes, edit->count)) ||
        !ink_state_harvest(&world->state, edit->harvests, edit->count)) {
        return false;
    }
    for (size_t index = 0; index < edit->count; index++) {
        const ink_harvest_entry *entry = &edit->harvests[index];
        if (ink_state_holds_harvest(&world->state, entry)) {
            ink_store_remove(&world->store, entry->harvested.id, !(manner & INK_WITHOUT_EFFECTS));
        }
        if (ink_table_find(lots, ink_harvest_cell(entry))) {
            ink_state_regrow_id(&world->state, entry->harvested.id);
        }
    }
    return true;
}

/* What it replaces is paged in. */
static bool install(ink_world *world, ink_parcel *parcel, const ink_extent *extent) {
    ink_ledger *ledger = &world->state.ledger;
    if (!ink_state_install(&world->state, parcel, extent)) {
        return false;
    }
    for (size_t index = 0; !ledger->only_listed && index < extent->region_count; index++) {
        ink_table_discard(&ledger->listed, extent->regions[index]);
    }
    if (extent->whole && !ledger->only_listed) {
        ink_table_free(&ledger->listed, ledger->memory);
    }
    if (extent->whole) {
        ink_primitive_data_forget_all(&world->views.primitive_data, &world->memory);
    }
    for (size_t index = 0; index < extent->region_count; index++) {
        if (extent->regions[index].kind == INK_REGION_CANVAS + 1) {
            const ink_cubes berth = ink_region_cubes(extent->regions[index]);
            ink_primitive_data_forget_berth(&world->views.primitive_data, ink_cubes_bounds(&berth));
        }
    }
    ink_views_repaint(&world->views, extent->whole ? ink_bounds_all() : world->state.repainted);
    return true;
}

static bool reset(ink_world *world, uint32_t manner) {
    ink_parcel nothing = ink_parcel_make(&world->memory);
    if (!ink_events_reserve(&world->events, 1) ||
        !install(world, &nothing, &(ink_extent){.whole = true})) {
        return false;
    }
    if (!(manner & INK_WITHOUT_EFFECTS)) {
        ink_events_push(&world->events, &(ink_event){.type = INK_EVENT_RESET});
    }
    return true;
}

static ink_status dispatch(ink_world *world, const ink_edit *edit, uint32_t manner,
                           const ink_event *event, ink_turnover *turnover, ink_error *error) {
    bool roomy = true;
    switch (edit->type) {
    case INK_EDIT_HIT:
        roomy = paint(world, edit, manner, event, turnover);
        break;
    case INK_EDIT_STRIP:
        return strip(world, edit->key, error);
    case INK_EDIT_BAN:
        roomy = ink_state_ban(&world->state, edit->key, edit->ban);
        break;
    case INK_EDIT_HARVEST:
        roomy = harvest(world, edit, manner);
        break;
    case INK_EDIT_RESTORE:
        roomy = ink_state_restore(&world->state, edit->harvests, edit->count);
        break;
    case INK_EDIT_RESET:
        roomy = reset(world, manner);
        break;
    case INK_EDIT_INSTALL:
        roomy = install(world, edit->parcel, edit->extent);
        break;
    default:
        return edit_area(world, edit, error);
    }
    return roomy ? INK_OK : INK_FAIL_MEMORY(error);
}

ink_status ink_world_edit(ink_world *world, const ink_edit *edit, uint32_t manner,
                          const ink_event *event, ink_turnover *turnover, ink_error *error) {
    ink_state *state = &world->state;
    const bool local = is_local(world, edit);
    if (edit->type == INK_EDIT_NOTHING || (local && (manner & INK_AS_FOLLOWER))) {
        return INK_OK;
    }
    if (world->client && !local && !(manner & (INK_AS_FOLLOWER | INK_AS_PREDICTION))) {
        return INK_FAIL(error, INK_ERROR_AUTHORITY,
                        "only the server may do that: a client asks for hits and harvests");
    }
    const size_t waiting = ink_changes_count(&state->changes, INK_FOR_SCATTER);
    state->following = manner & INK_AS_FOLLOWER;
    state->predicting = manner & INK_AS_PREDICTION;
    const ink_status status = dispatch(world, edit, manner, event, turnover, error);
    state->following = state->predicting = false;
    INK_TRY(status);
    if (edit->type != INK_EDIT_HIT) {
        ink_ledger_mind_vacant(&state->ledger, &world->surfaces);
    }
    if (manner & INK_WITHOUT_EFFECTS) {
        ink_scatter_hush(&world->scatter, &state->changes, waiting);
    }
    if (!local && !(manner & INK_AS_PREDICTION)) {
        publish(world, edit);
    }
    if (edit->ban) {
        *edit->ban = (ink_outline_entry){0};
    }
    return INK_OK;
}

ink_status ink_world_perform(ink_world *world, const ink_edit *edit, uint32_t manner,
                             ink_error *error) {
    return ink_world_edit(world, edit, manner, NULL, NULL, error);
}
