/* The world owns every part, and hands each what it needs. */
#ifndef INK_WORLD_WORLD_H
#define INK_WORLD_WORLD_H

#include "base/jobs.h"
#include "inkfield/inkfield.h"
#include "instance/backend/backends.h"
#include "paint/fit/fit.h"
#include "scatter/edge.h"
#include "scatter/scatter.h"
#include "state/edit.h"
#include "sync/client.h"
#include "view/views.h"
#include "zone/listeners.h"

struct ink_world {
    ink_world_desc desc;
    ink_memory memory;
    ink_space space;
    ink_jobs jobs;
    ink_surfaces surfaces;
    ink_layers layers;
    ink_stamps stamps;
    ink_settings settings;
    ink_catalog catalog;
    ink_styles styles;
    ink_fitter fitter;
    INK_ARRAY(ink_splat) splats;  /* of the last hit that was resolved */
    INK_ARRAY(uint8_t) foresight; /* room for that of a batch, with a count of zero */
    uint32_t foresight_doublings; /* of its fitters */
    ink_state state;
    ink_events events;
    ink_store store;
    ink_store decals, effects, builds;
    ink_backends backends;
    ink_scatter scatter;
    ink_tiles tiles;
    ink_front *fronts[INK_MAX_LAYERS]; /* of the layers that have spread */
    ink_views views;
    ink_listeners listeners;
    ink_stage stage;
    ink_client *client;
    ink_buffer snapshot; /* the last that was written */
    bool warned_of_overflow;
    bool has_riders; /* some movable has had scatter */
    uint32_t update_turn;
};

void ink_world_log(const ink_world *world, int32_t level, const char *message);

uint64_t ink_world_pending(const ink_world *world);

/* Every call that may raise events starts with one of these, to bound an unpolled queue. */
void ink_world_bound_events(ink_world *world);
void ink_world_bound_events_of_update(ink_world *world);

/* edit.c: all edits go through here. A hit of this machine's brings its event, and may be measured.
 */
ink_status ink_world_edit(ink_world *world, const ink_edit *edit, uint32_t manner,
                          const ink_event *event, ink_turnover *turnover, ink_error *error);
ink_status ink_world_perform(ink_world *world, const ink_edit *edit, uint32_t manner,
                             ink_error *error);

/* It needs room for the event. */
void ink_world_raise_splat(ink_world *world, const ink_event *event);

/* Tells recorders that new layers may have changed any cell. */
void ink_world_announce_rules(ink_world *world);

/* record.c: what a server, a client and a recorder all need of their world. */
ink_status ink_world_start_following(ink_world *world, ink_error *error);

/* instance.c: harvests these, or on a client asks for that. */
ink_status ink_world_harvest(ink_world *world, const ink_harvest_entry *entries, size_t count,
                             ink_error *error);

/* Whatever grows instances starts with this. False if memory ran out. */
static inline bool ink_world_add_riders(ink_world *world) {
    return !world->has_riders || ink_catalog_add_twins(&world->catalog, &world->catalog.riders);
}

/* sample.c: where a point's paint is. Its body is NULL if its surface does not pass near it. */
ink_spot ink_point_in_canvas(const ink_world *world, const ink_point *point);

/* Forgets what the host was asked to build, and tells it so. There must be room for one event. */
void ink_world_clean_up_builds(ink_world *world);

/* tile.c: new tile layers, in two steps. The second follows whatever the first returns, and makes
 * the change only if it is given INK_OK. */
typedef struct ink_tiling_change {
    const ink_tile_layer_desc *descs;
    uint32_t count;
    ink_tile_layers made;
} ink_tiling_change;

ink_status ink_world_prepare_tiling(ink_world *world, const ink_layers *paint_layers,
                                    ink_tiling_change *change, int32_t *culprit, ink_error *error);
void ink_world_finish_tiling(ink_world *world, ink_tiling_change *change, ink_status status);

/* NULL unless the cell is a chunk of one. */
const ink_tile_layer *ink_world_tile_layer(const ink_world *world, ink_key key);

/* tile_lookup.c: whether it does with local bans left aside, loaded or not. */
bool ink_world_tile_grows(const ink_world *world, const ink_tile_layer *layer, ink_tile tile,
                          ink_instance *instance);

/* instance.c */
ink_status ink_world_harvest_instance(ink_world *world, const ink_instance *instance,
                                      uint64_t value);
ink_box ink_world_cell_box(const ink_world *world, ink_key key);

static inline ink_soil ink_world_soil(const ink_world *world) {
    const ink_state *state = &world->state;
    return (ink_soil){&world->surfaces,      &state->canvas,          &state->cells,
                      &state->recent,        &state->harvests,        &state->harvest_counts,
                      &world->backends.lots, &world->layers,          state->kernels,
                      &state->bans,          world->settings.quality, world->settings.ghosts};
}

ink_land ink_world_land(const ink_world *world);

#endif
