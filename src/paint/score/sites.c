/* Makes and frees the probes of painted cells. */
#include "paint/score/score.h"

void ink_score_init(ink_score *score, ink_memory *memory, const ink_surfaces *surfaces,
                    const ink_canvas *canvas, ink_changes *changes) {
    memset(score, 0, sizeof *score);
    score->memory = memory;
    score->surfaces = surfaces;
    score->canvas = canvas;
    score->changes = changes;
    score->sites = INK_TABLE(ink_site);
}

void ink_score_free(ink_score *score) {
    size_t cursor = 0;
    for (const ink_site *site; (site = ink_table_next(&score->sites, &cursor));) {
        ink_release(score->memory, site->probes, site->capacity * sizeof(ink_probe));
    }
    ink_table_free(&score->sites, score->memory);
    INK_FREE(score->memory, &score->by_surface);
    INK_FREE(score->memory, &score->sums);
}

typedef struct merger {
    ink_score *score;
    bool fine;
    int32_t columns[INK_SLICE]; /* the latest sum in each */
} merger;

static int voxel_of(const merger *merging, const ink_piece *piece, int axis) {
    return merging->fine ? (int)ink_clamp(piece->center.at[axis], 0, INK_CELL_SIDE - 1) : 0;
}

static bool merge_piece(void *context, const ink_piece *piece) {
    merger *merging = context;
    ink_score *score = merging->score;
    const int depth = (int)piece->center.at[2];
    int32_t *column =
        &merging
             ->columns[voxel_of(merging, piece, 1) * INK_CELL_SIDE + voxel_of(merging, piece, 0)];
    for (int32_t index = *column; index != INK_NONE; index = score->sums.items[index].next) {
        ink_probe_sum *sum = &score->sums.items[index];
        if (sum->depth == depth && sum->piece.slope == piece->slope &&
            sum->piece.body == piece->body) {
            sum->piece.center = ink_along(sum->piece.center, piece->center, piece->area);
            sum->piece.area += piece->area;
            return true;
        }
    }
    if (!INK_RESERVE(score->memory, &score->sums, 1)) {
        return false;
    }
    ink_probe_sum *sum = &score->sums.items[score->sums.count];
    *sum = (ink_probe_sum){*piece, depth, *column};
    sum->piece.center = ink_scale(piece->center, piece->area);
    *column = (int32_t)score->sums.count++;
    return true;
}

/* Leaves the site with its first `kept` probes and new ones, or unchanged if memory runs out. */
static bool add_probes(ink_score *score, ink_site *site, uint32_t kept,
                       const ink_cutting *cutting) {
    merger merging = {score, cutting->fine, {0}};
    memset(merging.columns, 0xFF, sizeof merging.columns);
    INK_RESET(score->memory, &score->sums);
    if (!ink_pieces_visit(cutting, merge_piece, &merging)) {
        return false;
    }
    const size_t count = kept + score->sums.count;
    ink_probe *probes = site->probes;
    if (count > site->capacity) {
        probes = ink_allocate(score->memory, count * sizeof(ink_probe));
        if (!probes) {
            return false;
        }
    }
    while (site->count > kept) {
        ink_score_count(score, &site->probes[--site->count], -1);
    }
    if (probes != site->probes) {
        for (uint32_t index = 0; index < kept; index++) {
            probes[index] = site->probes[index];
        }
        ink_release(score->memory, site->probes, site->capacity * sizeof(ink_probe));
        site->probes = probes;
        site->capacity = (uint32_t)count;
    }
    for (; site->count < count; site->count++) {
        ink_piece piece = score->sums.items[site->count - kept].piece;
        piece.center = ink_scale(piece.center, 1 / piece.area);
        site->probes[site->count] = ink_probe_for(&piece);
    }
    return true;
}

bool ink_score_prepare(ink_score *score, ink_key key, bool fine) {
    ink_site *site = ink_table_find(&score->sites, key);
    if (site && (site->fine || !fine)) {
        return true;
    }
    ink_site made = site ? *site : (ink_site){.key = key};
    const ink_cutting cutting = {.surfaces = score->surfaces, .key = key, .fine = fine};
    if (!ink_table_reserve(&score->sites, score->memory, 1) ||
        !add_probes(score, &made, 0, &cutting)) {
        return false;
    }
    made.fine = fine;
    *(ink_site *)ink_table_insert(&score->sites, key) = made;
    ink_changes_mark(score->changes, key, 1U << INK_FOR_SCORE);
    return true;
}

typedef struct body_change {
    ink_score *score;
    const ink_body *body;
} body_change;

static bool add_body_to_site(void *context, void *entry) {
    const body_change *change = context;
    ink_site *site = entry;
    const ink_cutting cutting = {change->score->surfaces, site->key, change->body, NULL,
                                 site->fine};
    return add_probes(change->score, site, site->count, &cutting);
}

static bool remove_body_from_site(void *context, void *entry) {
    const body_change *change = context;
    ink_site *site = entry;
    uint32_t kept = 0;
    for (uint32_t index = 0; index < site->count; index++) {
        if (site->probes[index].slot == change->body->slot) {
            ink_score_count(change->score, &site->probes[index], -1);
        } else {
            site->probes[kept++] = site->probes[index];
        }
    }
    site->count = kept;
    return true;
}

static bool visit_sites_of(ink_score *score, const ink_body *body, ink_entry_visitor visitor) {
    body_change change = {score, body};
    const ink_cubes cubes = ink_cubes_touching(body->geometry.bounds);
    return ink_table_visit(&score->sites, &cubes, visitor, &change);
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
    if (!visit_sites_of(score, body, add_body_to_site)) {
        ink_score_remove_body(score, body);
        return false;
    }
    return true;
}

void ink_score_remove_body(ink_score *score, const ink_body *body) {
    (void)visit_sites_of(score, body, remove_body_from_site);
}
