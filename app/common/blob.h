/* Whole files of bytes, such as snapshots and recordings. Messages name the file. */
#ifndef APP_COMMON_BLOB_H
#define APP_COMMON_BLOB_H

#include <inkfield/snapshot.h>

#include <stdbool.h>

/* Up to 1 GiB. Free it with blob_free. */
ink_status blob_read(const char *path, ink_bytes *blob, ink_error *error);
void blob_free(ink_bytes *blob);

/* Fails unless the file is missing, is empty, or by its first bytes is of the same kind as `blob`.
 * PNG and JPEG are one kind, and snapshots and recordings are two. */
ink_status blob_check_kind(const char *path, const ink_bytes *blob, ink_error *error);

/* Checks that, and then replaces the file in one step, or leaves it. */
ink_status blob_write(const char *path, const ink_bytes *blob, ink_error *error);
/* Likewise, for what need not be read back: the path may also be a pipe or a device. */
ink_status blob_send(const char *path, const ink_bytes *blob, ink_error *error);

/* False, with errno set, unless all of it is written. */
bool blob_write_at(int file, const ink_bytes *blob, uint64_t offset);

/* Fails if the file is a recording or a snapshot, and names the commands for those. */
ink_status blob_refuse_as_world(const char *path, ink_error *error);

#endif
