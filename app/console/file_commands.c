/* The commands that save and load the state, and page its regions out and in. */
#include "common/blob.h"
#include "console/answer.h"
#include "console/arguments.h"
#include "wilds/wilds.h"

#include <inkfield/store.h>

#include <inttypes.h>
#include <stdlib.h>

static json_t *json_hash(uint64_t hash) {
    return json_sprintf("%016" PRIx64, hash);
}

static void put_report(console_call *call, const ink_read_report *report) {
    const bool fits = report->message[0] == '\0';
    console_put_count(call, "regions", report->regions);
    console_put_count(call, "cells", report->cells);
    console_put_count(call, "cells_of_lost_layers", report->cells_of_lost_layers);
    console_put_count(call, "cells_of_lost_styles", report->cells_of_lost_styles);
    console_put_count(call, "stranded_cells", report->stranded_cells);
    console_put_count(call, "lost_harvests", report->lost_harvests);
    console_put(call, "other_seed", json_boolean(report->other_seed));
    console_put(call, "warning", json_text(fits ? NULL : report->message));
    if (!fits) {
        fprintf(stderr, "warning: %s: %s\n", console_text(call, "FILE"), report->message);
    }
}

static bool run_save(console_call *call) {
    char path[PATH_MAX];
    ink_file_saved saved;
    if (!console_path(call, "FILE", path) ||
        !console_check(call,
                       ink_file_save(path, call->world, &saved, sizeof saved, &call->error)) ||
        !console_check(call, wilds_save_cabins(call->scene, path, &call->error))) {
        return false;
    }
    console_put_count(call, "regions", saved.regions);
    console_put_count(call, "written", saved.regions_written);
    console_put_count(call, "removed", saved.regions_removed);
    console_put_count(call, "bytes", saved.bytes_written);
    return true;
}

static bool run_open(console_call *call) {
    char path[PATH_MAX];
    ink_read_report report;
    if (!console_path(call, "FILE", path) ||
        !console_check(call, blob_refuse_as_world(path, &call->error)) ||
        !console_check(call, wilds_load(call->scene, path, &report, &call->error))) {
        return false;
    }
    put_report(call, &report);
    return true;
}

static bool run_reset(console_call *call) {
    return console_check(call, ink_world_reset(call->world, &call->error)) &&
           console_check(call, wilds_ban_yards(call->scene, &call->error));
}

static json_t *json_region(const ink_region_info *info) {
    static const char *const kinds[] = {"common", "space", "canvas"};
    const ink_region *region = &info->region;
    return json_pack("{ss s[iii] so so so sb}", "kind", kinds[region->kind], "region", region->x,
                     region->y, region->z, "hash", json_hash(info->hash), "min",
                     console_json_vector(info->box.min), "max", console_json_vector(info->box.max),
                     "paged_out", info->paged_out);
}

static bool run_regions(console_call *call) {
    uint32_t count = 0;
    if (!console_check(call, ink_regions_get(call->world, NULL, 0, sizeof(ink_region_info), &count,
                                             &call->error))) {
        return false;
    }
    ink_region_info *regions = calloc((size_t)count + 1, sizeof *regions);
    if (regions == NULL) {
        return console_fail(call, "out of memory");
    }
    const bool listed =
        console_check(call, ink_regions_get(call->world, regions, count, sizeof *regions, &count,
                                            &call->error)) &&
        console_list_begin(call, "regions");
    for (uint32_t index = 0; listed && index < count; index++) {
        console_list_add(call, index, json_region(&regions[index]));
    }
    free(regions);
    return listed;
}

static bool run_page_out(console_call *call) {
    char path[PATH_MAX];
    ink_vec3 point;
    ink_region region;
    uint64_t size = 0;
    if (!console_vector(call, "POINT", &point) || !console_path(call, "FILE", path) ||
        !console_check(call, ink_region_at(call->world, &point, &region, &call->error)) ||
        !console_check(call, scene_page_out(call->scene, &region, path, &size, &call->error))) {
        return false;
    }
    console_put(call, "region", json_pack("[iii]", region.x, region.y, region.z));
    console_put_count(call, "bytes", size);
    return true;
}

static bool run_page_in(console_call *call) {
    char path[PATH_MAX];
    ink_bytes snapshot;
    ink_read_report report;
    if (!console_path(call, "FILE", path) ||
        !console_check(call, blob_read(path, &snapshot, &call->error))) {
        return false;
    }
    const ink_status status =
        ink_snapshot_read(call->world, &snapshot, 1, NULL, &report, sizeof report, &call->error);
    blob_free(&snapshot);
    if (status != INK_OK) {
        return console_fail(call, "%.300s: %s", path, call->error.message);
    }
    put_report(call, &report);
    return true;
}

const console_command console_file_commands[] = {
    {"save", "FILE", "Writes the state to a world file", run_save},
    {"open", "FILE", "Replaces the state with a world file's", run_open},
    {"reset", "", "Starts a new round, with no paint, harvests or bans", run_reset},
    {"regions", "", "Lists the regions that hold something, with their hashes", run_regions},
    {"page-out", "POINT FILE", "Moves the region round a point from memory to a file",
     run_page_out},
    {"page-in", "FILE", "Reads a region back", run_page_in},
    {0}};
