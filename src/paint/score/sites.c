/* Makes and frees the probes of painted cells. */
#include "paint/score/score.h"

void ink_score_init(ink_score *score, ink_memory *memory, const ink_surfaces *surfaces,
                    const ink_canvas *canvas, ink_changes *changes,
                    const ink_kernels *const *kernels) {
    memset(score, 0, sizeof *score);
    score->memory = memory;
    score->surfaces = surfaces;
    score->canvas = canvas;
    score->changes = changes;
    score->kernels = kernels;
    score->sites = INK_TABLE(ink_site);
}

static void release_site(ink_score *score, const ink_site *site) {
    ink_release(score->memory, site->probes, site->capacity * sizeof(ink_stored_probe));
}

void ink_score_free(ink_score *score) {
    size_t cursor = 0;
    for (const ink_site *site; (site = ink_table_next(&score->sites, &cursor));) {
        release_site(score, site);
    }
    ink_table_free(&score->sites, score->memory);
    INK_FREE(score->memory, &score->by_surface);
    INK_FREE(score->memory, &score->sums);
}

typedef struct merger {
    ink_score *score;
    int32_t columns[INK_SLICE]; /* the latest sum in each */
} merger;

static bool merge_piece(void *context, const ink_piece *piece) {
    merger *merging = context;
    ink_score *score = merging->score;
    const ink_probe probe = ink_probe_for(piece);
    int32_t *column = &merging->columns[probe.voxel % INK_SLICE];
    for (int32_t index = *column; index != INK_NONE; index = score->sums.items[index].next) {
        ink_probe *sum = &score->sums.items[index].probe;
        if (sum->voxel == probe.voxel && sum->lean == probe.lean && sum->slope == probe.slope &&
            sum->slot == probe.slot) {
            sum->quarter_area += probe.quarter_area;
            return true;
        }
    }
    if (!INK_RESERVE(score->memory, &score->sums, 1)) {
        return false;
    }
    score->sums.items[score->sums.count] = (ink_probe_sum){probe, *column};
    *column = (int32_t)score->sums.count++;
    return true;
}

/* Stores the sums as probes, or only counts those if `probes` is NULL. */
static uint32_t store_sums(const ink_score *score, ink_stored_probe *probes) {
    uint32_t count = 0;
    for (size_t index = 0; index < score->sums.count; index++) {
        const ink_probe probe = score->sums.items[index].probe;
        const bool heads = index == 0 || probe.slot != score->sums.items[index - 1].probe.slot;
        if (heads && probes) {
            probes[count] = (ink_stored_probe){0, 0, 0, INK_HEADING, probe.slot};
        }
        count += heads;
        for (int64_t steps = probe.quarter_area; steps > 0;
             steps -= INK_MOST_QUARTER_AREA, count++) {
            if (probes) {
                const uint32_t some =
                    steps < INK_MOST_QUARTER_AREA ? (uint32_t)steps : INK_MOST_QUARTER_AREA;
                probes[count] = (ink_stored_probe){(uint32_t)probe.voxel, (uint32_t)probe.lean,
                                                   some, (uint32_t)probe.slope, probe.owners};
            }
        }
    }
    return count;
}

static void uncount(ink_score *score, const ink_site *site, const ink_body *only) {
    ink_probe probe = {0};
    for (uint32_t index = 0; index < site->count; index++) {
        if (ink_site_read(site, index, &probe) && (!only || probe.slot == only->slot)) {
            ink_score_count(score, &probe, -1);
        }
    }
}

/* A site with the probes of one more body, or with those of all in place of the old ones. Its
 * `probes` stay NULL if that would change nothing. False if memory ran out. */
static bool make_site(ink_score *score, const ink_site *old, const ink_cutting *cutting,
                      ink_site *made) {
    merger merging = {score, {0}};
    memset(merging.columns, 0xFF, sizeof merging.columns);
    INK_RESET(score->memory, &score->sums);
    *made = (ink_site){0};
    if (!ink_pieces_visit(cutting, merge_piece, &merging)) {
        return false;
    }
    const uint32_t kept = cutting->only && old ? old->count : 0;
    const uint32_t count = kept + store_sums(score, NULL);
    if (count == 0 ? !old : count == kept) {
        return true;
    }
    *made = (ink_site){cutting->key, ink_allocate(score->memory, count * sizeof(ink_stored_probe)),
                       count, count};
    if (!made->probes) {
        return false;
    }
    for (uint32_t index = 0; index < kept; index++) {
        made->probes[index] = old->probes[index];
    }
    (void)store_sums(score, made->probes + kept);
    return true;
}

/* The table must have room. */
static void install_site(ink_score *score, const ink_site *made, bool keeps_probes) {
    ink_site *site = ink_table_insert(&score->sites, made->key);
    if (!keeps_probes) {
        uncount(score, site, NULL);
    }
    release_site(score, site);
    *site = *made;
}

/* A cell with no probes has no site. Changes nothing if memory runs out. */
static bool add_probes(ink_score *score, const ink_site *found, const ink_cutting *cutting) {
    ink_site made;
    if (!make_site(score, found, cutting, &made)) {
        return false;
    }
    if (made.probes && !ink_table_reserve(&score->sites, score->memory, found ? 0 : 1)) {
        release_site(score, &made);
        return false;
    }
    if (made.probes) {
        install_site(score, &made, cutting->only != NULL);
    }
    return true;
}

typedef struct recutting {
    ink_score *score;
    INK_ARRAY(ink_site) sites;
} recutting;

static bool recut_cell(void *context, void *entry) {
    recutting *work = context;
    const ink_brick *brick = entry;
    const ink_site *site = ink_table_find(&work->score->sites, brick->key);
    const ink_cutting cutting = {
        .surfaces = work->score->surfaces, .key = brick->key, .fine = true};
    if (!site && !ink_brick_is_varied(brick)) {
        return true;
    }
    if (!INK_RESERVE(work->score->memory, &work->sites, 1) ||
        !make_site(work->score, site, &cutting, &work->sites.items[work->sites.count])) {
        return false;
    }
    work->sites.count += work->sites.items[work->sites.count].probes != NULL;
    return true;
}

bool ink_score_recut(ink_score *score, const ink_cubes *cubes) {
    recutting work = {.score = score};
    const bool roomy = ink_table_visit(&score->canvas->bricks, cubes, recut_cell, &work) &&
                       ink_table_reserve(&score->sites, score->memory, work.sites.count);
    for (size_t index = 0; index < work.sites.count; index++) {
        if (roomy) {
            install_site(score, &work.sites.items[index], false);
        } else {
            release_site(score, &work.sites.items[index]);
        }
    }
    INK_FREE(score->memory, &work.sites);
    return roomy;
}

bool ink_score_prepare(ink_score *score, ink_brick *brick) {
    const ink_cutting cutting = {.surfaces = score->surfaces, .key = brick->key, .fine = true};
    ink_score_untally(score, brick);
    return ink_table_find(&score->sites, brick->key) || add_probes(score, NULL, &cutting);
}

void ink_score_drop_site(ink_score *score, ink_site *site) {
    uncount(score, site, NULL);
    release_site(score, site);
    ink_table_remove(&score->sites, site);
}

typedef struct body_change {
    ink_score *score;
    const ink_body *body;
} body_change;

static bool add_body_to_cell(void *context, void *entry) {
    const body_change *change = context;
    const ink_brick *brick = entry;
    const ink_site *site = ink_table_find(&change->score->sites, brick->key);
    const ink_cutting cutting = {
        .surfaces = change->score->surfaces, .key = brick->key, .only = change->body, .fine = true};
    return (!site && !ink_brick_is_varied(brick)) || add_probes(change->score, site, &cutting);
}

static bool remove_body_from_cell(void *context, void *entry) {
    const body_change *change = context;
    ink_site *site = ink_table_find(&change->score->sites, ((const ink_brick *)entry)->key);
    if (!site) {
        return true;
    }
    uncount(change->score, site, change->body);
    uint32_t kept = 0;
    ink_probe probe = {0};
    for (uint32_t index = 0; index < site->count; index++) {
        (void)ink_site_read(site, index, &probe);
        site->probes[kept] = site->probes[index];
        kept += probe.slot != change->body->slot;
    }
    site->count = kept;
    return true;
}

static bool visit_cells_of(ink_score *score, const ink_body *body, ink_entry_visitor visitor) {
    body_change change = {score, body};
    const ink_cubes cubes = ink_cubes_touching(body->geometry.bounds);
    return ink_table_visit(&score->canvas->bricks, &cubes, visitor, &change);
}

bool ink_score_add_body(ink_score *score, const ink_body *body) {
    if (body->slot >= score->by_surface.count) {
        const size_t missing = body->slot + 1 - score->by_surface.count;
        if (!INK_RESERVE(score->memory, &score->by_surface, missing)) {
            return false;
        }
        memset(score->by_surface.items + score->by_surface.count, 0, missing * sizeof(ink_tally));
        score->by_surface.count += missing;
    }
    if (!visit_cells_of(score, body, add_body_to_cell)) {
        (void)visit_cells_of(score, body, remove_body_from_cell);
        return false;
    }
    ink_score_tally_body(score, body, &body->geometry.bounds, UINT32_MAX, 1);
    return true;
}

void ink_score_remove_body(ink_score *score, const ink_body *body) {
    ink_score_tally_body(score, body, &body->geometry.bounds, UINT32_MAX, -1);
    (void)visit_cells_of(score, body, remove_body_from_cell);
}
