/* Brings a file's regions up to a world's, and writes only those whose hashes differ. */
#include "writer.h"

#include <inkfield/world.h>

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>
#include <zstd.h>

/* Snapshots are entropy coded already, so a higher level gains nothing. */
enum { COMPRESSION_LEVEL = 1 };

typedef struct rewrite {
    ink_database *database;
    ink_world *world;
    ink_region_info *regions; /* sorted */
    bool *kept;               /* for each, whether the file has it already */
    uint32_t count;
    ink_file_summary summary;
    ink_file_saved saved;
} rewrite;

/* An ink_region_info starts with its region, so this orders either. */
static int order_regions(const void *first, const void *second) {
    return memcmp(first, second, sizeof(ink_region));
}

static uint64_t encoding_of(const ink_world *world) {
    ink_world_desc desc;
    ink_world_desc_init(&desc, sizeof desc);
    ink_world_get_desc(world, &desc, NULL);
    const double terms[] = {
        INK_SAVE_VERSION, desc.voxel_size, desc.surface_margin, desc.units_per_meter, desc.up_axis,
        desc.handedness,  desc.seed};
    return XXH3_64bits(terms, sizeof terms);
}

/* Removes each row that is not what the world would write, and sums up the rest. */
static void prune(rewrite *work, bool verify) {
    const bool comparable =
        (uint64_t)ink_database_number(work->database, "SELECT encoding FROM summary") ==
        work->summary.encoding;
    sqlite3_stmt *statement = ink_database_prepare(
        work->database, verify ? INK_SELECT_ROWS : INK_SELECT_BARE_ROWS, NULL, 0);
    while (ink_database_step(work->database, statement)) {
        const ink_file_row row = ink_row_read(statement);
        const ink_region_info *live =
            bsearch(&row.region, work->regions, work->count, sizeof *live, order_regions);
        if (live != NULL && comparable && live->hash == row.hash && live->grid == row.grid &&
            !work->kept[live - work->regions] &&
            (!verify || ink_row_checksum(&row) == row.checksum)) {
            work->kept[live - work->regions] = true;
            ink_summary_add(&work->summary, &row);
        } else {
            ink_database_change(work->database, "DELETE FROM regions WHERE rowid = ?", &row.id, 1,
                                NULL);
            work->saved.regions_removed += live == NULL;
        }
    }
    sqlite3_finalize(statement);
}

static void insert(rewrite *work, ink_file_row *row) {
    row->checksum = ink_row_checksum(row);
    const int64_t numbers[] = {row->region.kind, row->region.x, row->region.y, row->region.z,
                               row->hash,        row->grid,     row->size,     row->checksum};
    ink_database_change(work->database, "INSERT INTO regions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                        numbers, sizeof numbers / sizeof *numbers, &row->packed);
    ink_summary_add(&work->summary, row);
    work->saved.regions_written++;
    work->saved.bytes_written += row->packed.size;
}

static void write_region(rewrite *work, const ink_region_info *live) {
    ink_bytes snapshot;
    ink_error cause;
    const ink_status status = ink_snapshot_write(work->world, &live->region, 1, &snapshot, &cause);
    if (!ink_database_check_core(work->database, status, &cause)) {
        return;
    }
    const size_t capacity = ZSTD_compressBound(snapshot.size);
    void *packed = malloc(capacity);
    const size_t size = packed != NULL ? ZSTD_compress(packed, capacity, snapshot.data,
                                                       snapshot.size, COMPRESSION_LEVEL)
                                       : 0;
    if (packed == NULL || ZSTD_isError(size)) {
        ink_database_check(work->database, SQLITE_NOMEM);
    } else {
        insert(work, &(ink_file_row){.region = live->region,
                                     .hash = live->hash,
                                     .grid = live->grid,
                                     .size = snapshot.size,
                                     .packed = {packed, size}});
    }
    free(packed);
}

static void refuse_paged_out(rewrite *work) {
    for (uint32_t index = 0; index < work->count; index++) {
        const ink_region *region = &work->regions[index].region;
        if (work->regions[index].paged_out) {
            ink_database_fail(work->database, INK_ERROR_ARGUMENT,
                              "region %d,%d,%d is paged out, and would be lost: page it in first",
                              region->x, region->y, region->z);
        }
    }
}

static void transact(rewrite *work, bool blank, bool verify) {
    ink_database *database = work->database;
    ink_database_run(database, "BEGIN IMMEDIATE");
    if (blank) {
        ink_schema_create(database);
    }
    ink_database_run(database, "DELETE FROM journal");
    prune(work, verify);
    for (uint32_t index = 0; index < work->count && ink_database_ok(database); index++) {
        if (!work->kept[index]) {
            write_region(work, &work->regions[index]);
        }
    }
    if (work->summary.size > INK_FILE_MAX_BYTES - INK_MAX_JOURNAL_BYTES) {
        ink_database_fail(database, INK_ERROR_LIMIT,
                          "the state is larger than a file's limit of %d MiB",
                          (int)(INK_FILE_MAX_BYTES >> 20));
    }
    ink_summary_write(database, &work->summary);
    ink_database_end_transaction(database);
}

ink_file_saved ink_writer_rewrite(ink_writer *writer, ink_world *world, uint64_t surfaces,
                                  bool verify) {
    rewrite work = {.database = &writer->database, .world = world, .summary.surfaces = surfaces};
    work.regions = ink_list_regions(work.database, world, &work.count);
    work.kept = calloc((size_t)work.count + 1, sizeof *work.kept);
    if (work.regions == NULL || work.kept == NULL) {
        ink_database_check(work.database, SQLITE_NOMEM);
    } else {
        work.summary.encoding = encoding_of(world);
        qsort(work.regions, work.count, sizeof *work.regions, order_regions);
        refuse_paged_out(&work);
        transact(&work, writer->blank, verify);
    }
    free(work.regions);
    free(work.kept);
    writer->blank = writer->blank && !ink_database_ok(work.database);
    work.saved.regions = work.summary.regions;
    return work.saved;
}

ink_status ink_file_save(const char *path, ink_world *world, ink_file_saved *saved, size_t size,
                         ink_error *error) {
    ink_writer writer = {.database = ink_database_at(path, world != NULL)};
    ink_writer_open(&writer);
    const ink_file_saved written = ink_writer_rewrite(&writer, world, 0, true);
    ink_writer_sync(&writer);
    ink_writer_close(&writer);
    ink_database_answer(&writer.database, saved, size, &written, sizeof written);
    return ink_database_result(&writer.database, error);
}
