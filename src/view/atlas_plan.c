/* When the paint outgrows the atlas, gives it to the cells nearest the cameras. An atlas in which
 * everything fits never plans. */
#include "view/atlas.h"

enum {
    SLOTS_PER_UNIT = 128, /* of the cell table: about as much work as refreshing a cell */
    /* A plan hands out 14 sixteenths. The rest takes new paint and gaps between runs of tiles. */
    SHARES = 16,
    SHARES_PLANNED = 14,
    MOST_REPEATS = 6,
    TRAVEL_PER_RADIUS = 8 /* plan again when a camera has gone an eighth of the way to a border */
};

static uint64_t tile_capacity(const ink_atlas *atlas) {
    return (uint64_t)ink_atlas_tiles_usable_rows(&atlas->tiles) * INK_TILES_PER_ROW;
}

/* In cells. */
static double slack_at(int border) {
    return ink_max(1, ink_ring_radius(border) / TRAVEL_PER_RADIUS);
}

void ink_atlas_watch(const ink_atlas *atlas, const ink_atlas_cell *cell, int ring) {
    const ink_body *body =
        ink_atlas_is_exact(cell) ? NULL : ink_surfaces_of_cell(atlas->bins->surfaces, cell->key);
    if (body) {
        const int border = cell->indexed ? atlas->plan.tiles.border : atlas->plan.entries.border;
        const double beyond = ink_max(0, ink_ring_radius(ring) - ink_ring_radius(border));
        ink_berth_tether(body->berth, (beyond + slack_at(border)) * INK_CELL_SIDE);
    }
}

static bool needs_plan(const ink_atlas *atlas) {
    const ink_atlas_plan *plan = &atlas->plan;
    if (atlas->exact_cells == atlas->cells.count) {
        return false;
    }
    const int border =
        plan->tiles.border < plan->entries.border ? plan->tiles.border : plan->entries.border;
    return plan->outdated || plan->crowded || plan->drift > tile_capacity(atlas) / SHARES ||
           ink_cameras_travel(&plan->cameras, &atlas->cameras) > slack_at(border) ||
           plan->strays != atlas->bins->surfaces->strays;
}

static void start(ink_atlas *atlas) {
    ink_atlas_plan *plan = &atlas->plan;
    plan->cameras = atlas->cameras;
    plan->strays = atlas->bins->surfaces->strays;
    plan->sweep = INK_ATLAS_MEASURE;
    plan->drift = 0;
    plan->outdated = false;
    plan->missed = false;
}

static void evict(ink_atlas *atlas, ink_atlas_cell *cell, int ring) {
    const ink_body *body = ink_surfaces_of_cell(atlas->bins->surfaces, cell->key);
    if (body) {
        body->berth->tether = 0; /* it was for the old border */
    }
    /* A cell that shows nowhere tries its block again. */
    if (cell->indexed ? !ink_quota_grant(&atlas->plan.entries, ring, 1) : !cell->distant) {
        ink_atlas_drop(atlas, cell);
    } else if (cell->tiled && !ink_quota_grant(&atlas->plan.tiles, ring, cell->tile_count)) {
        ink_atlas_coarsen(atlas, cell);
    }
}

static bool deserves_more(const ink_atlas_plan *plan, const ink_atlas_cell *cell, int ring) {
    if (!cell->indexed) {
        return ink_quota_allows(&plan->entries, ring, 1);
    }
    return !cell->tiled && cell->tile_count != 0 &&
           ink_quota_allows(&plan->tiles, ring, cell->tile_count);
}

/* Spends one unit: on a stretch of the table, or on as far as one admission. */
static bool sweep_some(ink_atlas *atlas) {
    ink_atlas_plan *plan = &atlas->plan;
    const size_t end = plan->cursor + SLOTS_PER_UNIT;
    for (; plan->cursor < end && plan->cursor < atlas->cells.capacity; plan->cursor++) {
        ink_atlas_cell *cell = (ink_atlas_cell *)ink_table_slot(&atlas->cells, plan->cursor);
        if (cell->key.kind == 0) {
            continue;
        }
        const int ring = ink_atlas_ring(atlas, cell->key);
        if (plan->sweep == INK_ATLAS_MEASURE) {
            plan->entries.demand[ring]++;
            plan->tiles.demand[ring] += cell->tile_count;
        } else if (plan->sweep == INK_ATLAS_EVICT) {
            evict(atlas, cell, ring);
        } else if (deserves_more(plan, cell, ring)) {
            const bool admitted = ink_atlas_place(atlas, cell);
            plan->cursor += admitted;
            return admitted;
        } else {
            ink_atlas_watch(atlas, cell, ring);
        }
    }
    return true;
}

static void finish_sweep(ink_atlas *atlas) {
    ink_atlas_plan *plan = &atlas->plan;
    if (plan->sweep == INK_ATLAS_MEASURE) {
        const uint64_t shares = SHARES_PLANNED - plan->retries;
        ink_quota_settle(&plan->entries, ink_index_capacity(&atlas->index) * shares / SHARES);
        ink_quota_settle(&plan->tiles, tile_capacity(atlas) * shares / SHARES);
    } else if (plan->sweep == INK_ATLAS_EVICT) {
        plan->crowded = false;
    } else {
        /* Gaps between runs can leave no room for a near cell: hand out less, but not for ever. */
        const bool again = (plan->crowded || plan->missed) && plan->repeats < MOST_REPEATS;
        plan->repeats = again ? plan->repeats + 1 : 0;
        plan->retries = again ? plan->retries + plan->crowded : 0;
        plan->outdated |= again;
        plan->crowded = false;
    }
    plan->sweep++;
    plan->cursor = 0;
}

bool ink_atlas_plan_update(ink_atlas *atlas, uint32_t *budget) {
    ink_atlas_plan *plan = &atlas->plan;
    for (; *budget > 0; --*budget) {
        if (plan->sweep == INK_ATLAS_IDLE) {
            if (!needs_plan(atlas)) {
                break;
            }
            start(atlas);
        }
        if (!sweep_some(atlas)) {
            return false;
        }
        if (plan->cursor >= atlas->cells.capacity) {
            finish_sweep(atlas);
        }
    }
    return true;
}

size_t ink_atlas_plan_pending(const ink_atlas *atlas) {
    const ink_atlas_plan *plan = &atlas->plan;
    const bool idle = plan->sweep == INK_ATLAS_IDLE;
    if (idle && !needs_plan(atlas)) {
        return 0;
    }
    const size_t sweeps = INK_ATLAS_IDLE - (idle ? INK_ATLAS_MEASURE : plan->sweep);
    return (sweeps * atlas->cells.capacity - plan->cursor) / SLOTS_PER_UNIT + 1;
}
