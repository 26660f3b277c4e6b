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

static void note_turnover(const ink_body *body, ink_key key, const ink_probe *probe,
                          uint32_t owners, ink_turnover *turnover) {
    const ink_vector across = ink_from_facing((ink_vector){{0, 0, 1}}, ink_key_facing(key));
    const double growth =
        body->berth ? ink_length(ink_affine_normal(&body->berth->to_world, across)) : 1;
    for (int quarter = 0; quarter < INK_QUARTERS; quarter++) {
        const int before = ink_quarter_owner(probe->owners, quarter);
        const int after = ink_quarter_owner(owners, quarter);
        const double area = before != after ? (double)probe->quarter_area * growth : 0;
        turnover->gained[after] += area;
        turnover->taken[before] += area;
    }
}

static void settle_site(ink_score *score, ink_site *site, const ink_brick *brick,
                        ink_turnover *turnover) {
    ink_judge judge;
    ink_judge_begin(&judge, *score->kernels, brick);
    ink_probe probe = {0};
    uint32_t layer_mask = 0;
    for (uint32_t index = 0; index < site->count; index++) {
        if (!ink_site_read(site, index, &probe)) {
            layer_mask = score->surfaces->bodies.items[probe.slot].owning_layers;
            continue;
        }
        const uint32_t owners = ink_judge_probe(&judge, &probe, layer_mask);
        if (owners == probe.owners) {
            continue;
        }
        if (turnover && is_scoring(score, probe.slot)) {
            note_turnover(&score->surfaces->bodies.items[probe.slot], site->key, &probe, owners,
                          turnover);
        }
        ink_score_count(score, &probe, -1);
        probe.owners = owners;
        site->probes[index].owners_or_slot = owners;
        ink_score_count(score, &probe, 1);
    }
}

void ink_score_settle(ink_score *score, ink_key key, ink_turnover *turnover) {
    ink_site *site = ink_table_find(&score->sites, key);
    ink_brick *brick = ink_canvas_find(score->canvas, key);
    if (site && (turnover || ink_brick_is_varied(brick))) {
        settle_site(score, site, brick, turnover);
    }
    if (site && !ink_brick_is_varied(brick)) {
        ink_score_drop_site(score, site);
    }
    ink_score_tally(score, brick);
}

static void prefetch_probes(const ink_score *score, ink_key key) {
    const ink_site *site = ink_table_find(&score->sites, key);
    for (size_t index = 0; site && index < site->count;
         index += INK_LINE / sizeof(ink_stored_probe)) {
        INK_PREFETCH(site->probes + index);
    }
}

void ink_score_update(ink_score *score, uint32_t *budget) {
    enum { PROBES_AHEAD = 2, SITES_AHEAD = 6 };
    const size_t waiting = ink_changes_count(score->changes, INK_FOR_SCORE);
    const size_t count = waiting < *budget ? waiting : *budget;
    for (size_t index = 0; index < count; index++) {
        if (index + SITES_AHEAD < count) {
            const ink_key later =
                ink_changes_peek(score->changes, INK_FOR_SCORE, index + SITES_AHEAD);
            ink_table_prefetch(&score->sites, later);
            prefetch_probes(score,
                            ink_changes_peek(score->changes, INK_FOR_SCORE, index + PROBES_AHEAD));
        }
        ink_score_settle(score, ink_changes_peek(score->changes, INK_FOR_SCORE, index), NULL);
    }
    ink_changes_drop(score->changes, INK_FOR_SCORE, count);
    *budget -= (uint32_t)count;
}
