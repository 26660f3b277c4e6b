/* The world owns every part, and hands each what it needs. */
#ifndef INK_WORLD_WORLD_H
#define INK_WORLD_WORLD_H

#include "base/jobs.h"
#include "inkfield/inkfield.h"
#include "instance/catalog.h"
#include "instance/store.h"
#include "paint/fit/fit.h"
#include "scatter/edge.h"
#include "scatter/scatter.h"
#include "state/state.h"
#include "view/views.h"
#include "zone/listeners.h"

struct ink_world {
    ink_memory memory;
    ink_space space;
    ink_jobs jobs;
    ink_log_function log;
    void *log_user;
    ink_surfaces surfaces;
    ink_layers layers;
    ink_stamps stamps;
    ink_settings settings;
    ink_catalog catalog;
    ink_styles styles;
    ink_fitter fitter;
    ink_state state;
    ink_events events;
    ink_store store;
    ink_store decals, effects, builds;
    ink_scatter scatter;
    ink_front *fronts[INK_MAX_LAYERS]; /* of the layers that have spread */
    ink_views views;
    ink_listeners listeners;
    bool warned_of_overflow;
    uint32_t update_turn;
};

/* Every call that may raise events starts with this, to keep an unpolled queue bounded. */
void ink_world_bound_events(ink_world *world);

/* Forgets what the host was asked to build, and tells it so. There must be room for one event. */
void ink_world_clean_up_builds(ink_world *world);

static inline ink_soil ink_world_soil(const ink_world *world) {
    const ink_state *state = &world->state;
    return (ink_soil){&world->surfaces, &state->canvas, &state->cells,  &state->recent,
                      &state->harvests, &world->layers, state->kernels, world->settings.quality};
}

#endif
