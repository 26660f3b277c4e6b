/* Answers how much of a selection each layer owns, without changing anything. */
#include "paint/score/score.h"

static bool is_selected(const ink_score *score, const ink_selection *selection,
                        const ink_probe *probe) {
    return ink_selection_has_slope(selection, probe->slope) &&
           ink_selection_has_body(selection, &score->surfaces->bodies.items[probe->slot]);
}

typedef struct cell_visit {
    const ink_score *score;
    const ink_selection *selection;
    ink_judge *judge; /* NULL to trust what the probes remember */
    ink_probe_visitor visitor;
    void *context;
} cell_visit;

static void offer(const cell_visit *visit, ink_probe probe) {
    if (!is_selected(visit->score, visit->selection, &probe)) {
        return;
    }
    if (visit->judge) {
        const ink_body *body = &visit->score->surfaces->bodies.items[probe.slot];
        probe.owners = ink_judge_probe(visit->judge, &probe, body->owning_layers);
    }
    visit->visitor(visit->context, &probe);
}

static bool offer_piece(void *context, const ink_piece *piece) {
    offer(context, ink_probe_for(piece));
    return true;
}

static void offer_site(const cell_visit *visit, const ink_site *site) {
    ink_probe probe = {0};
    for (uint32_t index = 0; index < site->count; index++) {
        if (ink_site_read(site, index, &probe)) {
            offer(visit, probe);
        }
    }
}

void ink_score_visit_cell(const ink_score *score, const ink_selection *selection, ink_key key,
                          ink_probe_visitor visitor, void *context) {
    const ink_site *site = ink_table_find(&score->sites, key);
    const ink_bounds cube = ink_cube_bounds(key.cube);
    const ink_brick *brick = ink_canvas_find(score->canvas, key);
    const bool probed =
        site && !ink_brick_is_uniform(brick) && ink_selection_contains(selection, &cube);
    const bool settled = probed && !ink_changes_has(score->changes, INK_FOR_SCORE, key);
    ink_judge judge;
    ink_judge_begin(&judge, *score->kernels, brick);
    cell_visit visit = {score, selection, settled ? NULL : &judge, visitor, context};
    if (probed) {
        offer_site(&visit, site);
        return;
    }
    const ink_slant slant = selection->to_world ? ink_selection_slant(selection) : (ink_slant){0};
    const ink_cutting cutting = {.surfaces = score->surfaces,
                                 .key = key,
                                 .box = &selection->box,
                                 .fine = ink_brick_is_varied(brick),
                                 .depths = brick ? brick->depths : 0,
                                 .slant = selection->to_world ? &slant : NULL};
    (void)ink_pieces_visit(&cutting, offer_piece, &visit);
}

static void add_probe(void *context, const ink_probe *probe) {
    for (int quarter = 0; quarter < INK_QUARTERS; quarter++) {
        ((ink_tally *)context)->owned[ink_quarter_owner(probe->owners, quarter)] +=
            probe->quarter_area;
    }
}

static void add_tally(ink_tally *sum, const ink_tally *part, int sign) {
    for (int layer = 0; layer < INK_MAX_LAYERS; layer++) {
        sum->owned[layer] += sign * part->owned[layer];
    }
}

static bool add_cell(void *context, void *entry) {
    const cell_visit *visit = context;
    const ink_key key = ((const ink_brick *)entry)->key;
    const int axis = visit->selection->axis;
    if ((axis == INK_NONE || axis == ink_depth_axis(ink_key_facing(key))) &&
        (ink_brick_is_uniform(entry) || ink_table_find(&visit->score->sites, key))) {
        ink_score_visit_cell(visit->score, visit->selection, key, add_probe, visit->context);
    }
    return true;
}

/* Replaces what the waiting cells last counted with what they hold now. */
static void correct(const ink_score *score, const ink_selection *selection, ink_tally *tally) {
    ink_tally remembered = {{0}};
    const cell_visit past = {score, selection, NULL, add_probe, &remembered};
    for (size_t index = 0; index < ink_changes_count(score->changes, INK_FOR_SCORE); index++) {
        const ink_key key = ink_changes_peek(score->changes, INK_FOR_SCORE, index);
        const ink_bounds cube = ink_cube_bounds(key.cube);
        if (!ink_bounds_overlap(&cube, &selection->box)) {
            continue;
        }
        const ink_site *site = ink_table_find(&score->sites, key);
        const ink_brick *brick = ink_canvas_find(score->canvas, key);
        if (site) {
            offer_site(&past, site);
        }
        if (ink_brick_is_uniform(brick) ? !ink_brick_is_tallied(brick) : site != NULL) {
            ink_score_visit_cell(score, selection, key, add_probe, tally);
        }
    }
    add_tally(tally, &remembered, -1);
}

void ink_score_measure(const ink_score *score, const ink_selection *selection, ink_tally *tally) {
    *tally = (ink_tally){{0}};
    const bool by_slope =
        !selection->berthed && !ink_selection_names_bodies(selection) && selection->scoring_only;
    if (selection->boxed || selection->axis != INK_NONE ||
        (!by_slope && ink_selection_limits_slope(selection))) {
        cell_visit visit = {score, selection, NULL, add_probe, tally};
        const ink_cubes cubes =
            ink_cubes_touching(ink_selection_bounds(selection, score->surfaces));
        (void)ink_table_visit(&score->canvas->bricks, &cubes, add_cell, &visit);
        return;
    }
    for (int slope = selection->min_slope; by_slope && slope <= selection->max_slope; slope++) {
        add_tally(tally, &score->by_slope[slope], 1);
    }
    if (selection->berthed) {
        add_tally(tally, &score->by_surface.items[selection->berthed->slot], 1);
    }
    for (size_t slot = 0; !by_slope && !selection->berthed && slot < score->by_surface.count;
         slot++) {
        if (ink_selection_has_body(selection, &score->surfaces->bodies.items[slot])) {
            add_tally(tally, &score->by_surface.items[slot], 1);
        }
    }
    correct(score, selection, tally);
}
