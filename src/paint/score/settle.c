/* Brings probes and totals up to date with the paint. */
#include "paint/score/score.h"

enum { SITES_AT_ONCE = 64 };

static bool is_scoring(const ink_score *score, const ink_probe *probe) {
    return !(score->surfaces->bodies.items[probe->slot].flags & INK_SURFACE_NOT_SCORING);
}

void ink_score_count(ink_score *score, const ink_probe *probe, int sign) {
    const int64_t area = sign * (int64_t)probe->quarter_area;
    const int64_t scoring_area = is_scoring(score, probe) ? area : 0;
    for (int quarter = 0; quarter < INK_QUARTERS; quarter++) {
        score->by_surface.items[probe->slot].owned[probe->owners[quarter]] += area;
        score->by_slope[probe->slope].owned[probe->owners[quarter]] += scoring_area;
    }
}

typedef struct verdict {
    uint8_t owners[INK_QUARTERS];
} verdict;

static void record(ink_score *score, ink_probe *probe, verdict found, ink_turnover *turnover) {
    if (memcmp(probe->owners, found.owners, INK_QUARTERS) == 0) {
        return;
    }
    for (int quarter = 0; turnover && is_scoring(score, probe) && quarter < INK_QUARTERS;
         quarter++) {
        if (found.owners[quarter] != probe->owners[quarter]) {
            turnover->gained.owned[found.owners[quarter]] += probe->quarter_area;
            turnover->taken.owned[probe->owners[quarter]] += probe->quarter_area;
        }
    }
    ink_score_count(score, probe, -1);
    memcpy(probe->owners, found.owners, INK_QUARTERS);
    ink_score_count(score, probe, 1);
}

static verdict judge_probe(const ink_score *score, const ink_judge *judge, const ink_probe *probe) {
    verdict found;
    ink_judge_probe(judge, probe, score->surfaces->bodies.items[probe->slot].layer_mask,
                    found.owners);
    return found;
}

void ink_score_settle(ink_score *score, ink_key key, ink_turnover *turnover) {
    ink_site *site = ink_table_find(&score->sites, key);
    if (!site) {
        return;
    }
    if (site->count > 0) {
        ink_judge judge;
        ink_judge_begin(&judge, score->canvas, key);
        for (uint32_t index = 0; index < site->count; index++) {
            record(score, &site->probes[index], judge_probe(score, &judge, &site->probes[index]),
                   turnover);
        }
    }
    if (!ink_canvas_find(score->canvas, key)) {
        ink_release(score->memory, site->probes, site->capacity * sizeof(ink_probe));
        ink_table_remove(&score->sites, site);
    }
}

/* Ordinary sites are judged on the host's threads. Crowded or bare ones are left for afterwards. */
enum { ORDINARY_PROBES = 128 };

typedef struct hearing {
    const ink_score *score;
    ink_site *sites[SITES_AT_ONCE];
    verdict verdicts[SITES_AT_ONCE][ORDINARY_PROBES];
} hearing;

static void judge_site(void *context, uint32_t number) {
    hearing *batch = context;
    const ink_site *site = batch->sites[number];
    ink_judge judge;
    ink_judge_begin(&judge, batch->score->canvas, site->key);
    for (uint32_t index = 0; index < site->count; index++) {
        batch->verdicts[number][index] = judge_probe(batch->score, &judge, &site->probes[index]);
    }
}

static void settle_batch(ink_score *score, const ink_jobs *jobs, size_t count) {
    hearing batch;
    batch.score = score;
    uint32_t ordinary = 0;
    ink_key others[SITES_AT_ONCE];
    size_t other_count = 0;
    for (size_t index = 0; index < count; index++) {
        const ink_key key = ink_changes_peek(score->changes, INK_FOR_SCORE, index);
        ink_site *site = ink_table_find(&score->sites, key);
        if (!site || site->count > ORDINARY_PROBES || !ink_canvas_find(score->canvas, key)) {
            others[other_count++] = key;
        } else if (site->count > 0) {
            batch.sites[ordinary++] = site;
        }
    }
    ink_jobs_run(jobs, judge_site, &batch, ordinary);
    for (uint32_t number = 0; number < ordinary; number++) {
        for (uint32_t index = 0; index < batch.sites[number]->count; index++) {
            record(score, &batch.sites[number]->probes[index], batch.verdicts[number][index], NULL);
        }
    }
    for (size_t index = 0; index < other_count; index++) {
        ink_score_settle(score, others[index], NULL);
    }
}

void ink_score_update(ink_score *score, const ink_jobs *jobs, uint32_t *budget) {
    while (*budget > 0 && ink_changes_count(score->changes, INK_FOR_SCORE) > 0) {
        size_t count = ink_changes_count(score->changes, INK_FOR_SCORE);
        count = count < SITES_AT_ONCE ? count : SITES_AT_ONCE;
        count = count < *budget ? count : *budget;
        settle_batch(score, jobs, count);
        ink_changes_drop(score->changes, INK_FOR_SCORE, count);
        *budget -= (uint32_t)count;
    }
}
