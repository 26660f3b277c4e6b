/* Owned area, kept up incrementally. Each varied cell that a face passes through has a site that
 * holds its probes, and the totals are the sums of what the probes last saw. A cell that has
 * changed since is waiting in the changes, so a query corrects the totals by those few, and an
 * update settles them. */
#ifndef INK_PAINT_SCORE_SCORE_H
#define INK_PAINT_SCORE_SCORE_H

#include "base/angle.h"
#include "inkfield/area.h"
#include "paint/changes.h"
#include "paint/score/probe.h"
#include "surface/selection.h"

/* By owner, INK_NOBODY included, in INK_AREA_ONE. */
typedef struct ink_tally {
    int64_t owned[INK_MAX_LAYERS + 1];
} ink_tally;

typedef struct ink_site {
    ink_key key;
    ink_stored_probe *probes;
    uint32_t count;
    uint32_t capacity;
} ink_site;

/* Reads a site's probes in order, into the same `probe`. False for a heading. */
static inline bool ink_site_read(const ink_site *site, uint32_t index, ink_probe *probe) {
    const ink_stored_probe stored = site->probes[index];
    if (stored.slope == INK_HEADING) {
        probe->slot = stored.owners_or_slot;
        return false;
    }
    probe->owners = stored.owners_or_slot;
    probe->quarter_area = stored.quarter_area;
    probe->lean = stored.lean;
    probe->voxel = stored.voxel;
    probe->slope = stored.slope;
    return true;
}

/* Pieces that are being merged into one probe. They differ only in area, so any paint gives them
 * the same owners. */
typedef struct ink_probe_sum {
    ink_probe probe;
    int32_t next; /* in the same column */
} ink_probe_sum;

typedef struct ink_score {
    ink_memory *memory;
    const ink_surfaces *surfaces;
    const ink_canvas *canvas;
    ink_changes *changes;
    const ink_kernels *const *kernels; /* wherever the present choice is kept */
    ink_table sites;
    size_t tallied; /* uniform bricks, which have no sites */
    INK_ARRAY(ink_tally) by_surface;
    ink_tally by_slope[INK_SLOPES]; /* of scoring surfaces on the shared canvas */
    INK_ARRAY(ink_probe_sum) sums;
} ink_score;

/* How ownership moved on scoring surfaces. */
typedef struct ink_turnover {
    double gained[INK_MAX_LAYERS + 1], taken[INK_MAX_LAYERS + 1]; /* as in a tally */
} ink_turnover;

void ink_score_init(ink_score *score, ink_memory *memory, const ink_surfaces *surfaces,
                    const ink_canvas *canvas, ink_changes *changes,
                    const ink_kernels *const *kernels);
void ink_score_free(ink_score *score);

/* Makes sure that a cell that is about to become varied has its probes. It must be marked. */
bool ink_score_prepare(ink_score *score, ink_brick *brick);

/* uniform.c. A uniform brick is tallied when it is settled, and must be untallied and marked before
 * its owners may change. Other bricks are left alone. */
void ink_score_tally(ink_score *score, ink_brick *brick);
void ink_score_untally(ink_score *score, ink_brick *brick);

/* Adds or, if `sign` is -1, takes away one body's part in the tallied bricks of these layers. */
void ink_score_tally_body(ink_score *score, const ink_body *body, const ink_bounds *within,
                          uint32_t layers, int sign);

/* Adds a body's probes to the sites round it, or nothing if memory runs out; and removes them. */
bool ink_score_add_body(ink_score *score, const ink_body *body);
void ink_score_remove_body(ink_score *score, const ink_body *body);

/* Makes the probes of some cells afresh, or changes nothing. The cells must then be marked. */
bool ink_score_recut(ink_score *score, const ink_cubes *cubes);

/* Frees a site, and takes its area out of the totals. */
void ink_score_drop_site(ink_score *score, ink_site *site);

/* Brings up to INK_SETTLED_AT_ONCE cells up to date. `turnover` may be NULL. */
enum { INK_SETTLED_AT_ONCE = 24 };
void ink_score_settle(ink_score *score, const ink_key *keys, size_t count, ink_turnover *turnover);

/* Settles waiting cells, and spends them from the budget. */
void ink_score_update(ink_score *score, uint32_t *budget);

/* Adds a probe's area to the totals, or takes it away if `sign` is -1. */
void ink_score_count(ink_score *score, const ink_probe *probe, int sign);

/* The first takes one part of a selection, and counts in its canvas's voxels. The second takes a
 * whole one, and counts in the world's. */
void ink_score_measure(const ink_score *score, const ink_selection *selection, ink_tally *tally);
ink_coverage ink_score_coverage(const ink_score *score, const ink_selection *selection);

/* From the world's square voxels to square metres. */
ink_coverage ink_coverage_in_meters(ink_coverage coverage, const ink_space *space);

/* Visits what the selection holds of one cell, with owners that are current. */
typedef void (*ink_probe_visitor)(void *context, const ink_probe *probe);
void ink_score_visit_cell(const ink_score *score, const ink_selection *selection, ink_key key,
                          ink_probe_visitor visitor, void *context);

#endif
