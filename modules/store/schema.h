/* The tables of a world file, and what their rows must add up to. */
#ifndef INKFIELD_STORE_SCHEMA_H
#define INKFIELD_STORE_SCHEMA_H

#include "database.h"

#include <sys/stat.h>

/* The one row of `summary`. */
typedef struct ink_file_summary {
    uint64_t regions;
    uint64_t size;     /* the sum of the regions' sizes */
    uint64_t checksum; /* and of their checksums */
    uint64_t surfaces; /* among which the journal was recorded */
    uint64_t encoding; /* of all but the state that decides a snapshot's bytes */
} ink_file_summary;

/* A row of `regions`. */
typedef struct ink_file_row {
    ink_region region;
    uint64_t hash, grid;
    uint64_t size; /* unpacked */
    uint64_t checksum;
    ink_bytes packed;
    int64_t id;
} ink_file_row;

#define INK_SELECT_ROWS "SELECT kind, x, y, z, hash, grid, size, checksum, data, rowid FROM regions"
#define INK_SELECT_BARE_ROWS                                                                       \
    "SELECT kind, x, y, z, hash, grid, size, checksum, NULL, rowid FROM regions"

/* Refuses what cannot be a database before SQLite sees it. False if nothing is at the path. */
bool ink_schema_look(ink_database *database, struct stat *facts);

/* Checks the marks, the version, the tables and SQLite's own structure. False for a database that
 * is still blank, which is no failure. */
bool ink_schema_check(ink_database *database);

/* Inside a transaction. */
void ink_schema_create(ink_database *database);

ink_file_summary ink_summary_read(ink_database *database);
void ink_summary_write(ink_database *database, const ink_file_summary *summary);
void ink_summary_add(ink_file_summary *summary, const ink_file_row *row);

/* From a statement of INK_SELECT_ROWS or, leaving `packed` empty, of INK_SELECT_BARE_ROWS. */
ink_file_row ink_row_read(sqlite3_stmt *statement);
uint64_t ink_row_checksum(const ink_file_row *row);

/* Fills `row->size` bytes, and never more. False if the row is damaged. */
bool ink_row_unpack(const ink_file_row *row, void *snapshot);

#endif
