/* Reads a world file's rows into memory, within the limit, and verifies them. */
#include "contents.h"

#include <inkfield/record.h>

#include <stdlib.h>
#include <string.h>

static bool has_room(ink_database *database, const ink_file_info *info, uint64_t size) {
    if (size > INK_FILE_MAX_BYTES - info->unpacked_bytes - info->journal_bytes) {
        ink_database_fail(database, INK_ERROR_LIMIT, "it unpacks to more than the limit of %d MiB",
                          (int)(INK_FILE_MAX_BYTES >> 20));
    }
    return ink_database_ok(database);
}

/* Never NULL while all is well. */
static void *allocate(ink_database *database, uint64_t size) {
    void *block = malloc(size > 0 ? size : 1);
    ink_database_check(database, block != NULL ? SQLITE_OK : SQLITE_NOMEM);
    return block;
}

static void read_region(ink_database *database, const ink_file_row *row,
                        ink_file_contents *contents) {
    ink_file_info *info = &contents->info;
    void *snapshot = has_room(database, info, row->size) ? allocate(database, row->size) : NULL;
    if (snapshot == NULL) {
        return;
    }
    contents->snapshots[info->regions++] = (ink_bytes){snapshot, row->size};
    info->hash += row->hash;
    info->packed_bytes += row->packed.size;
    info->unpacked_bytes += row->size;
    if (!ink_row_unpack(row, snapshot)) {
        ink_database_fail(database, INK_ERROR_FORMAT,
                          "damaged: region %d,%d,%d of kind %d does not match its checksum",
                          row->region.x, row->region.y, row->region.z, row->region.kind);
    }
}

static void read_regions(ink_database *database, const ink_file_summary *summary,
                         ink_file_contents *contents) {
    const uint64_t count = ink_database_number(database, "SELECT count(*) FROM regions");
    if (count != summary->regions) {
        ink_database_fail(database, INK_ERROR_FORMAT, "damaged: it has %llu of its %llu regions",
                          (unsigned long long)count, (unsigned long long)summary->regions);
    }
    contents->snapshots = allocate(database, count * sizeof *contents->snapshots);
    ink_file_summary found = {0};
    sqlite3_stmt *statement = ink_database_prepare(database, INK_SELECT_ROWS, NULL, 0);
    while (contents->snapshots != NULL && found.regions < count &&
           ink_database_step(database, statement)) {
        const ink_file_row row = ink_row_read(statement);
        ink_summary_add(&found, &row);
        read_region(database, &row, contents);
    }
    sqlite3_finalize(statement);
    if (found.regions != count || found.size != summary->size ||
        found.checksum != summary->checksum) {
        ink_database_fail(database, INK_ERROR_FORMAT,
                          "damaged: its regions do not add up to their summary");
    }
}

static void gather_journal(ink_database *database, ink_file_contents *contents) {
    const uint64_t size = ink_database_number(database, "SELECT sum(length(frames)) FROM journal");
    contents->journal = has_room(database, &contents->info, size) ? allocate(database, size) : NULL;
    uint64_t *used = &contents->info.journal_bytes;
    sqlite3_stmt *statement = ink_database_prepare(
        database, "SELECT number, frames FROM journal ORDER BY number", NULL, 0);
    for (int64_t number = 1; contents->journal != NULL && ink_database_step(database, statement);
         number++) {
        const ink_bytes frames = ink_database_blob(statement, 1);
        if (sqlite3_column_int64(statement, 0) != number || frames.size == 0 ||
            frames.size > size - *used) {
            ink_database_fail(database, INK_ERROR_FORMAT,
                              "damaged: row %lld of its journal is missing", (long long)number);
        } else {
            memcpy(contents->journal + *used, frames.data, frames.size);
            *used += frames.size;
        }
    }
    sqlite3_finalize(statement);
}

static void check_journal(ink_database *database, ink_file_contents *contents) {
    const ink_bytes journal = {contents->journal, contents->info.journal_bytes};
    if (!ink_database_ok(database) || journal.size == 0) {
        return;
    }
    ink_recording_info recording = {0};
    ink_error cause;
    const ink_status status = ink_recording_check(&journal, &recording, sizeof recording, &cause);
    if (status != INK_OK) {
        ink_database_fail(database, status, "its journal: %s", cause.message);
    }
    contents->info.journal_frames = recording.frames;
    contents->info.journal_edits = recording.edits;
}

void ink_contents_read(ink_database *database, ink_file_contents *contents) {
    const ink_file_summary summary = ink_summary_read(database);
    contents->surfaces = summary.surfaces;
    contents->info.version = ink_database_number(database, "PRAGMA user_version");
    contents->info.file_bytes = ink_database_number(database, "PRAGMA page_count") *
                                ink_database_number(database, "PRAGMA page_size");
    read_regions(database, &summary, contents);
    gather_journal(database, contents);
    check_journal(database, contents);
}

void ink_contents_free(ink_file_contents *contents) {
    for (uint64_t index = 0; index < contents->info.regions; index++) {
        free((void *)contents->snapshots[index].data);
    }
    free(contents->snapshots);
    free(contents->journal);
    *contents = (ink_file_contents){0};
}
