/* Pages regions out to files, and knows which snapshots are a region's only copy. */
#include "scene/parts.h"

#include "common/blob.h"

#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

/* The last that was written of a region. */
typedef struct scene_page {
    ink_region region;
    uint64_t hash; /* of the snapshot's bytes */
} scene_page;

static uint64_t hash_of(const ink_bytes *bytes) {
    return bytes->data != NULL ? XXH64(bytes->data, bytes->size, 0) : 0;
}

static bool is_same_region(const ink_region *one, const ink_region *other) {
    return memcmp(one, other, sizeof *one) == 0;
}

static ink_status refuse_if_out(scene *stage, const ink_region *region, const char *path,
                                ink_error *error) {
    uint32_t count = 0;
    ink_status status =
        ink_regions_get(stage->world, NULL, 0, sizeof(ink_region_info), &count, error);
    ink_region_info *regions = calloc((size_t)count + 1, sizeof *regions);
    if (regions == NULL) {
        return app_out_of_memory(error);
    }
    if (status == INK_OK) {
        status = ink_regions_get(stage->world, regions, count, sizeof *regions, &count, error);
    }
    for (uint32_t index = 0; status == INK_OK && index < count; index++) {
        if (regions[index].paged_out && is_same_region(&regions[index].region, region)) {
            status = app_fail(error, INK_ERROR_FILE,
                              "%.120s holds the region %d,%d,%d, which is paged out: page it in "
                              "first, or name another file",
                              path, region->x, region->y, region->z);
        }
    }
    free(regions);
    return status;
}

static ink_status check_file(scene *stage, const char *path, ink_error *error) {
    ink_bytes held;
    if (stage->page_count == 0 || blob_read(path, &held, NULL) != INK_OK) {
        return INK_OK;
    }
    const uint64_t hash = hash_of(&held);
    blob_free(&held);
    for (uint32_t index = 0; index < stage->page_count; index++) {
        if (stage->pages[index].hash == hash) {
            return refuse_if_out(stage, &stage->pages[index].region, path, error);
        }
    }
    return INK_OK;
}

static void note_page(scene *stage, const ink_region *region, const ink_bytes *snapshot) {
    uint32_t index = 0;
    while (index < stage->page_count && !is_same_region(&stage->pages[index].region, region)) {
        index++;
    }
    stage->page_count += index == stage->page_count;
    stage->pages[index] = (scene_page){*region, hash_of(snapshot)};
}

ink_status scene_page_out(scene *stage, const ink_region *region, const char *path, uint64_t *size,
                          ink_error *error) {
    scene_page *pages = realloc(stage->pages, (stage->page_count + 1) * sizeof *pages);
    if (pages == NULL) {
        return app_out_of_memory(error);
    }
    stage->pages = pages;
    ink_bytes snapshot;
    ink_status status = check_file(stage, path, error);
    if (status == INK_OK) {
        status = ink_region_page_out(stage->world, region, &snapshot, error);
    }
    if (status != INK_OK) {
        return status;
    }
    *size = snapshot.size;
    ink_error unwritten = {0};
    status = blob_write(path, &snapshot, &unwritten);
    if (status == INK_OK) {
        note_page(stage, region, &snapshot);
        return INK_OK;
    }
    ink_error unread = {0};
    return ink_snapshot_read(stage->world, &snapshot, 1, NULL, NULL, 0, &unread) == INK_OK
               ? app_fail(error, status, "%s", unwritten.message)
               : app_fail(error, status, "%.150s; the region is lost: %.80s", unwritten.message,
                          unread.message);
}
