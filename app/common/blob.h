/* Whole files of bytes, such as snapshots and recordings. Messages name the file. */
#ifndef APP_COMMON_BLOB_H
#define APP_COMMON_BLOB_H

#include <inkfield/snapshot.h>

#include <stdbool.h>

/* Up to 1 GiB. Free it with blob_free. */
ink_status blob_read(const char *path, ink_bytes *blob, ink_error *error);
void blob_free(ink_bytes *blob);

/* Replaces the file in one step, or leaves it. A file that is there must be empty, or start with
 * the same four bytes as `blob`, which mark its kind. */
ink_status blob_write(const char *path, const ink_bytes *blob, ink_error *error);

/* False, with errno set, unless all of it is written. */
bool blob_write_at(int file, const ink_bytes *blob, uint64_t offset);

/* Fails if the file is a recording or a snapshot, and names the commands for those. */
ink_status blob_refuse_as_world(const char *path, ink_error *error);

#endif
