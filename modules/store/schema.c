/* Tells a world file from any other, and reads and writes its rows. */
#include "schema.h"

#include <errno.h>
#include <string.h>
#include <xxhash.h>
#include <zstd.h>

enum {
    APPLICATION_ID = 0x496e6b57, /* "InkW" */
    SMALLEST_DATABASE = 512
};

static const char *const SCHEMA[] = {
    "CREATE TABLE summary (regions INTEGER, size INTEGER, checksum INTEGER, surfaces INTEGER, "
    "encoding INTEGER)",
    "CREATE TABLE regions (kind INTEGER, x INTEGER, y INTEGER, z INTEGER, hash INTEGER, "
    "grid INTEGER, size INTEGER, checksum INTEGER, data BLOB)",
    "CREATE TABLE journal (number INTEGER PRIMARY KEY, frames BLOB)"};
enum { SCHEMA_COUNT = sizeof SCHEMA / sizeof *SCHEMA };

bool ink_schema_look(ink_database *database, struct stat *facts) {
    if (stat(database->path, facts) != 0) {
        if (errno != ENOENT || database->path[0] == '\0') {
            ink_database_fail(database, INK_ERROR_FILE, "%s", strerror(errno));
        }
        return false;
    }
    if (!S_ISREG(facts->st_mode)) {
        ink_database_fail(database, INK_ERROR_FILE, "not a regular file");
    } else if (facts->st_size > 0 && facts->st_size < SMALLEST_DATABASE) {
        /* SQLite would take a file of one byte for an empty one, and write over it. */
        ink_database_fail(database, INK_ERROR_FORMAT, "not a world file, or one that is cut short");
    }
    return true;
}

static void check_tables(ink_database *database) {
    sqlite3_stmt *statement =
        ink_database_prepare(database, "SELECT sql FROM sqlite_schema", NULL, 0);
    uint32_t found = 0;
    uint32_t rows = 0;
    for (; ink_database_step(database, statement); rows++) {
        const char *sql = (const char *)sqlite3_column_text(statement, 0);
        for (uint32_t index = 0; index < SCHEMA_COUNT && sql != NULL; index++) {
            found |= strcmp(sql, SCHEMA[index]) == 0 ? 1U << index : 0;
        }
    }
    sqlite3_finalize(statement);
    if (rows != SCHEMA_COUNT || found != (1U << SCHEMA_COUNT) - 1) {
        ink_database_fail(database, INK_ERROR_FORMAT,
                          "damaged: its tables are not those of a world file");
    }
}

static void check_structure(ink_database *database) {
    sqlite3_stmt *statement = ink_database_prepare(database, "PRAGMA integrity_check(1)", NULL, 0);
    if (ink_database_step(database, statement)) {
        const char *verdict = (const char *)sqlite3_column_text(statement, 0);
        if (verdict == NULL) {
            ink_database_check(database, SQLITE_NOMEM);
        } else if (strcmp(verdict, "ok") != 0) {
            const char *last_line = strrchr(verdict, '\n');
            ink_database_fail(database, INK_ERROR_FORMAT, "damaged: %s",
                              last_line != NULL ? last_line + 1 : verdict);
        }
    }
    sqlite3_finalize(statement);
}

bool ink_schema_check(ink_database *database) {
    const int64_t application = ink_database_number(database, "PRAGMA application_id");
    const int64_t version = ink_database_number(database, "PRAGMA user_version");
    if (application == 0 && version == 0 &&
        ink_database_number(database, "SELECT count(*) FROM sqlite_schema") == 0) {
        return false;
    }
    if (application != APPLICATION_ID) {
        ink_database_fail(database, INK_ERROR_FORMAT, "a database, but not a world file");
    } else if (version > INK_FILE_VERSION) {
        ink_database_fail(database, INK_ERROR_UNSUPPORTED,
                          "its version, %lld, is newer than this program's, %d", (long long)version,
                          INK_FILE_VERSION);
    } else if (version < 1) {
        ink_database_fail(database, INK_ERROR_FORMAT, "damaged: it has no version");
    }
    check_tables(database);
    check_structure(database);
    return true;
}

void ink_schema_create(ink_database *database) {
    char marks[64];
    sqlite3_snprintf(sizeof marks, marks, "PRAGMA application_id = %d; PRAGMA user_version = %d",
                     APPLICATION_ID, INK_FILE_VERSION);
    ink_database_run(database, marks);
    for (uint32_t index = 0; index < SCHEMA_COUNT; index++) {
        ink_database_run(database, SCHEMA[index]);
    }
}

ink_file_summary ink_summary_read(ink_database *database) {
    ink_file_summary summary = {0};
    sqlite3_stmt *statement = ink_database_prepare(
        database, "SELECT regions, size, checksum, surfaces, encoding FROM summary", NULL, 0);
    if (ink_database_step(database, statement)) {
        summary = (ink_file_summary){
            sqlite3_column_int64(statement, 0), sqlite3_column_int64(statement, 1),
            sqlite3_column_int64(statement, 2), sqlite3_column_int64(statement, 3),
            sqlite3_column_int64(statement, 4)};
    } else {
        ink_database_fail(database, INK_ERROR_FORMAT, "damaged: its summary is missing");
    }
    sqlite3_finalize(statement);
    return summary;
}

void ink_summary_write(ink_database *database, const ink_file_summary *summary) {
    const int64_t numbers[] = {summary->regions, summary->size, summary->checksum,
                               summary->surfaces, summary->encoding};
    ink_database_run(database, "DELETE FROM summary");
    ink_database_change(database, "INSERT INTO summary VALUES (?, ?, ?, ?, ?)", numbers,
                        sizeof numbers / sizeof *numbers, NULL);
}

void ink_summary_add(ink_file_summary *summary, const ink_file_row *row) {
    summary->regions++;
    summary->size += row->size;
    summary->checksum += row->checksum;
}

ink_file_row ink_row_read(sqlite3_stmt *statement) {
    return (ink_file_row){
        .region = {sqlite3_column_int(statement, 0), sqlite3_column_int(statement, 1),
                   sqlite3_column_int(statement, 2), sqlite3_column_int(statement, 3)},
        .hash = sqlite3_column_int64(statement, 4),
        .grid = sqlite3_column_int64(statement, 5),
        .size = sqlite3_column_int64(statement, 6),
        .checksum = sqlite3_column_int64(statement, 7),
        .packed = ink_database_blob(statement, 8),
        .id = sqlite3_column_int64(statement, 9)};
}

uint64_t ink_row_checksum(const ink_file_row *row) {
    const uint64_t key[] = {row->region.kind, row->region.x, row->region.y, row->region.z,
                            row->hash,        row->grid,     row->size};
    uint8_t bytes[sizeof key];
    for (size_t index = 0; index < sizeof bytes; index++) {
        bytes[index] = (uint8_t)(key[index / 8] >> (8 * (index % 8)));
    }
    return XXH3_64bits_withSeed(row->packed.data, row->packed.size,
                                XXH3_64bits(bytes, sizeof bytes));
}

bool ink_row_unpack(const ink_file_row *row, void *snapshot) {
    return ink_row_checksum(row) == row->checksum &&
           ZSTD_decompress(snapshot, row->size, row->packed.data, row->packed.size) == row->size;
}
