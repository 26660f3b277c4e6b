/* Brings probes and totals up to date with the paint. */
#include "paint/score/score.h"

#include "base/prefetch.h"

static bool is_scoring(const ink_score *score, uint32_t slot) {
    return !(score->surfaces->bodies.items[slot].flags & INK_SURFACE_NOT_SCORING);
}

void ink_score_count(ink_score *score, const ink_probe *probe, int sign) {
    const bool alike = probe->owners == INK_ALL_QUARTERS(ink_quarter_owner(probe->owners, 0));
    const int64_t area = probe->quarter_area * (alike ? sign * INK_QUARTERS : sign);
    const int64_t scoring_area =
        is_scoring(score, probe->slot) && !score->surfaces->bodies.items[probe->slot].berth ? area
                                                                                            : 0;
    for (int quarter = 0; quarter < (alike ? 1 : INK_QUARTERS); quarter++) {
        const int owner = ink_quarter_owner(probe->owners, quarter);
        score->by_surface.items[probe->slot].owned[owner] += area;
        score->by_slope[probe->slope].owned[owner] += scoring_area;
    }
}

/* A probe whose owners have changed. */
typedef struct upset {
    ink_stored_probe *probe;
    uint32_t owners;
} upset;

static void note_turnover(const ink_body *body, ink_key key, const upset *upsets, size_t count,
                          ink_turnover *turnover) {
    const ink_vector across = ink_from_facing((ink_vector){{0, 0, 1}}, ink_key_facing(key));
    const double growth =
        body->berth ? ink_length(ink_affine_normal(&body->berth->to_world, across)) : 1;
    for (const upset *next = upsets; next < upsets + count; next++) {
        for (int quarter = 0; quarter < INK_QUARTERS; quarter++) {
            const int before = ink_quarter_owner(next->probe->owners_or_slot, quarter);
            const int after = ink_quarter_owner(next->owners, quarter);
            const double area = (double)(next->probe->quarter_area * (before != after)) * growth;
            turnover->gained[after] += area;
            turnover->taken[before] += area;
        }
    }
}

static void count_upsets(ink_score *score, const ink_body *body, const upset *upsets,
                         size_t count) {
    const bool by_slope = is_scoring(score, body->slot) && !body->berth;
    int64_t *of_surface = score->by_surface.items[body->slot].owned;
    for (const upset *next = upsets; next < upsets + count; next++) {
        const ink_stored_probe probe = *next->probe;
        const uint32_t owners = next->owners;
        const int64_t area = probe.quarter_area;
        const int64_t sloped_area = by_slope ? area : 0;
        int64_t *of_slope = score->by_slope[probe.slope].owned;
        for (int quarter = 0; quarter < INK_QUARTERS; quarter++) {
            const int before = ink_quarter_owner(probe.owners_or_slot, quarter);
            const int after = ink_quarter_owner(owners, quarter);
            of_surface[before] -= area;
            of_surface[after] += area;
            of_slope[before] -= sloped_area;
            of_slope[after] += sloped_area;
        }
        next->probe->owners_or_slot = owners;
    }
}

static void settle_site(ink_score *score, const ink_site *site, const ink_brick *brick,
                        ink_turnover *turnover) {
    enum { MOST_UPSETS = 2 * INK_SLICE };
    ink_judge judge;
    ink_judge_begin(&judge, *score->kernels, brick);
    const ink_body *body = NULL;
    for (ink_stored_probe *probe = site->probes, *end = probe + site->count; probe < end;) {
        if (probe->slope == INK_HEADING || !body) {
            body = &score->surfaces->bodies.items[probe++->owners_or_slot];
            ink_judge_set_mask(&judge, body->owning_layers);
        }
        upset upsets[MOST_UPSETS];
        size_t count = 0;
        for (; probe < end && probe->slope != INK_HEADING && count < MOST_UPSETS; probe++) {
            const uint32_t owners = ink_judge_voxel(&judge, probe->voxel, probe->lean);
            upsets[count] = (upset){probe, owners};
            count += owners != probe->owners_or_slot;
        }
        if (turnover && is_scoring(score, body->slot)) {
            note_turnover(body, site->key, upsets, count, turnover);
        }
        count_upsets(score, body, upsets, count);
    }
}

/* A cell that is bare or uniform needs no site. */
static void settle_unvaried(ink_score *score, ink_key key, ink_turnover *turnover) {
    ink_site *site = ink_table_find(&score->sites, key);
    ink_brick *brick = ink_canvas_find(score->canvas, key);
    if (site && turnover) {
        settle_site(score, site, brick, turnover);
    }
    if (site) {
        ink_score_drop_site(score, site);
    }
    ink_score_tally(score, brick);
}

void ink_score_settle(ink_score *score, const ink_key *keys, size_t count, ink_turnover *turnover) {
    const ink_site *sites[INK_SETTLED_AT_ONCE];
    const ink_brick *bricks[INK_SETTLED_AT_ONCE];
    for (size_t index = 0; index < count; index++) {
        ink_table_prefetch(&score->sites, keys[index]);
        ink_table_prefetch(&score->canvas->bricks, keys[index]);
    }
    size_t varied = 0;
    uint32_t others = 0;
    for (size_t index = 0; index < count; index++) {
        sites[varied] = ink_table_find(&score->sites, keys[index]);
        bricks[varied] = ink_canvas_find(score->canvas, keys[index]);
        others |= (uint32_t)!ink_brick_is_varied(bricks[varied]) << index;
        varied += (sites[varied] != NULL) & ink_brick_is_varied(bricks[varied]);
    }
    for (size_t index = 0; index < varied; index++) {
        ink_prefetch_bytes(sites[index]->probes, sites[index]->count * sizeof(ink_stored_probe));
        ink_brick_prefetch(bricks[index]);
    }
    for (size_t index = 0; index < varied; index++) {
        settle_site(score, sites[index], bricks[index], turnover);
    }
    /* These come last, since they may move sites. */
    while (others) {
        settle_unvaried(score, keys[ink_take_bit(&others)], turnover);
    }
}

void ink_score_update(ink_score *score, uint32_t *budget) {
    for (size_t count;
         *budget > 0 && (count = ink_changes_count(score->changes, INK_FOR_SCORE)) > 0;) {
        count = count < *budget ? count : *budget;
        count = count < INK_SETTLED_AT_ONCE ? count : INK_SETTLED_AT_ONCE;
        const ink_key_queue *queue = &score->changes->queues[INK_FOR_SCORE];
        ink_score_settle(score, queue->keys.items + queue->head, count, NULL);
        ink_changes_drop(score->changes, INK_FOR_SCORE, count);
        *budget -= (uint32_t)count;
    }
}
