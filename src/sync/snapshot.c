/* Writes regions, and reads them into one parcel, so that all are installed or none. */
#include "sync/snapshot.h"

#include <stdio.h>

/* Paint is the same under any seed, so another is reported and not refused. */
static bool code_seed_differs(ink_coder *coder, const ink_state *state) {
    const uint32_t seed = (uint32_t)state->cells.styles->seed;
    return ink_code_unusual(coder, seed, 0, 32) != seed;
}

ink_status ink_snapshot_append(ink_state *state, const ink_key_list *regions, uint64_t tick,
                               ink_buffer *buffer, ink_error *error) {
    const size_t start = buffer->count;
    ink_key_list all = {.memory = state->memory};
    ink_coder coder = ink_coder_writing(buffer, state->memory);
    ink_contents_coder work = {.coder = &coder, .state = state};
    (void)ink_code_room(
        &coder, ink_envelope_begin(buffer, state->memory) &&
                    (regions ? ink_state_keep_ledger(state) : ink_state_list_regions(state, &all)));
    const ink_key_list *list = regions ? regions : &all;
    (void)ink_code_grid(&coder, state->surfaces->space, NULL);
    (void)code_seed_differs(&coder, state);
    for (size_t index = 0; index < list->keys.count && !coder.failed; index++) {
        (void)ink_write_contents(&work, ink_code_region(&coder, list->keys.items[index]),
                                 (ink_key){0}, SIZE_MAX);
    }
    ink_coder_finish(&coder);
    const ink_envelope envelope = {
        regions ? INK_OF_REGIONS : INK_OF_WORLD, tick, list->keys.count, {0}, 0};
    INK_FREE(all.memory, &all.keys);
    if (coder.failed || !ink_envelope_seal(buffer, state->memory, start, envelope)) {
        buffer->count = start;
        return INK_FAIL_MEMORY(error);
    }
    return INK_OK;
}

typedef struct reading {
    ink_state *state;
    ink_parcel parcel;
    ink_key_list regions;
    ink_read_report *report;
    uint64_t most_bytes;
    bool whole;
    char lost_layer[48];
} reading;

static ink_status read_one(reading *all, const ink_bytes *snapshot, ink_error *error) {
    ink_envelope envelope;
    INK_TRY(ink_envelope_open(snapshot, 0, true, &envelope, error));
    if (envelope.kind == INK_OF_EDITS || envelope.size != snapshot->size) {
        return INK_FAIL(error, INK_ERROR_FORMAT,
                        "the data is a recording, or has something after its snapshot");
    }
    ink_coder coder =
        ink_coder_reading(envelope.body.data, (size_t)envelope.body.size, all->state->memory);
    ink_contents_coder work = {.coder = &coder,
                               .state = all->state,
                               .parcel = &all->parcel,
                               .most_bytes = all->most_bytes,
                               .report = all->report};
    if (!ink_code_grid(&coder, all->state->surfaces->space, error)) {
        return INK_ERROR_ARGUMENT;
    }
    all->report->other_seed |= code_seed_differs(&coder, all->state);
    all->whole = all->whole || envelope.kind == INK_OF_WORLD;
    for (uint64_t index = 0;
         index < envelope.count &&
         ink_code_room(&coder, INK_RESERVE(coder.memory, &all->regions.keys, 1));
         index++) {
        const ink_key region = ink_code_region(&coder, (ink_key){0});
        all->regions.keys.items[all->regions.keys.count++] = region;
        (void)ink_code_check(&coder, ink_read_contents(&work, region, (ink_key){0}).kind == 0);
    }
    if (work.oversized) {
        return INK_FAIL(error, INK_ERROR_LIMIT,
                        "the snapshot unpacks to more than max_bytes, which is %llu",
                        (unsigned long long)all->most_bytes);
    }
    if (work.lost_layer[0]) {
        memcpy(all->lost_layer, work.lost_layer, sizeof all->lost_layer);
    }
    return ink_code_status(&coder, "the snapshot", error);
}

static void add_finding(ink_read_report *report, uint64_t count, const char *what,
                        const char *name) {
    const size_t used = strlen(report->message);
    if (count > 0) {
        snprintf(report->message + used, sizeof report->message - used, "%s%llu %s%s%s%s",
                 used > 0 ? "; " : "", (unsigned long long)count, what,
                 name[0] ? ", such as \"" : "", name, name[0] ? "\"" : "");
    }
}

/* A varied cell that any face passes through has a site, which saves looking. */
static void finish_report(const reading *all) {
    const ink_state *state = all->state;
    ink_read_report *report = all->report;
    size_t cursor = 0;
    for (const ink_parcel_cell *cell; (cell = ink_table_next(&all->parcel.cells, &cursor));) {
        report->stranded_cells += cell->layers != 0 &&
                                  !ink_table_find(&state->score.sites, cell->key) &&
                                  ink_bins_peek(&state->bins, cell->key) == 0;
    }
    report->regions = all->regions.keys.count;
    if (report->other_seed) {
        snprintf(report->message, sizeof report->message, "it was saved with another seed");
    }
    add_finding(report, report->cells_of_lost_layers, "cells had paint of layers that are gone",
                all->lost_layer);
    add_finding(report, report->cells_of_lost_styles, "cells had styles that are gone", "");
    add_finding(report, report->stranded_cells, "painted cells are near no surface", "");
    add_finding(report, report->lost_harvests, "harvests were of layers that are gone", "");
}

static ink_status read_all(ink_stage *stage, reading *all, const ink_bytes *snapshots,
                           uint32_t count, ink_error *error) {
    for (uint32_t index = 0; index < count; index++) {
        INK_TRY(read_one(all, &snapshots[index], error));
    }
    const ink_key *regions = all->regions.keys.items;
    ink_sort(all->regions.keys.items, all->regions.keys.count, sizeof(ink_key), ink_key_precedes);
    for (size_t index = 1; index < all->regions.keys.count; index++) {
        if (ink_key_equal(&regions[index - 1], &regions[index])) {
            return INK_FAIL(error, INK_ERROR_FORMAT, "a region is in the snapshots twice");
        }
    }
    size_t cursor = 0;
    for (const ink_grid_entry *entry; (entry = ink_table_next(&all->parcel.grids, &cursor));) {
        INK_TRY(ink_state_check_grid(all->state, entry, error));
    }
    const ink_extent extent = {
        .whole = all->whole, .regions = regions, .region_count = all->regions.keys.count};
    const ink_edit edit = {.type = INK_EDIT_INSTALL, .parcel = &all->parcel, .extent = &extent};
    INK_TRY(stage->perform(stage->world, &edit, INK_WITHOUT_EFFECTS, error));
    finish_report(all);
    return INK_OK;
}

ink_status ink_snapshots_install(ink_stage *stage, const ink_bytes *snapshots, uint32_t count,
                                 const ink_read_desc *desc, ink_read_report *report,
                                 ink_error *error) {
    ink_memory *memory = stage->state->memory;
    reading all = {stage->state,
                   ink_parcel_make(memory),
                   {.memory = memory},
                   report,
                   desc->max_bytes,
                   desc->flags & INK_READ_WHOLE,
                   ""};
    *report = (ink_read_report){0};
    const ink_status status = read_all(stage, &all, snapshots, count, error);
    ink_parcel_free(&all.parcel);
    INK_FREE(memory, &all.regions.keys);
    return status;
}
