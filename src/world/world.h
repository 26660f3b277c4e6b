/* The world owns every part, and hands each what it needs. */
#ifndef INK_WORLD_WORLD_H
#define INK_WORLD_WORLD_H

#include "base/jobs.h"
#include "inkfield/inkfield.h"
#include "instance/catalog.h"
#include "instance/store.h"
#include "paint/fit/fit.h"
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
    ink_views views;
    ink_listeners listeners;
    bool warned_of_overflow;
    uint32_t update_turn;
};

/* Every call that may raise events starts with this, to keep an unpolled queue bounded. */
void ink_world_bound_events(ink_world *world);

#endif
