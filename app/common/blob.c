/* Reads and writes whole files of bytes. */
#include "common/blob.h"

#include "common/failure.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_BYTES = 1 << 30, MARK_SIZE = 4, FILE_MODE = 0666 };

static ink_status fail_by_system(const char *path, ink_error *error) {
    return app_fail(error, INK_ERROR_FILE, "%.150s: %s", path, strerror(errno));
}

static ink_status read_start(const char *path, void *bytes, size_t size, ink_error *error) {
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        return fail_by_system(path, error);
    }
    const bool whole = fread(bytes, 1, size, file) == size;
    fclose(file);
    return whole ? INK_OK : app_fail(error, INK_ERROR_FILE, "%.150s: it cannot be read", path);
}

ink_status blob_read(const char *path, ink_bytes *blob, ink_error *error) {
    struct stat facts;
    if (stat(path, &facts) != 0) {
        return fail_by_system(path, error);
    }
    if (!S_ISREG(facts.st_mode)) {
        return app_fail(error, INK_ERROR_FILE, "%.150s: not a regular file", path);
    }
    if (facts.st_size > MOST_BYTES) {
        return app_fail(error, INK_ERROR_LIMIT, "%.150s: larger than the limit of 1 GiB", path);
    }
    void *bytes = malloc(facts.st_size + 1);
    if (bytes == NULL) {
        return app_out_of_memory(error);
    }
    *blob = (ink_bytes){bytes, facts.st_size};
    const ink_status status = read_start(path, bytes, facts.st_size, error);
    if (status != INK_OK) {
        blob_free(blob);
    }
    return status;
}

void blob_free(ink_bytes *blob) {
    free((void *)blob->data);
    *blob = (ink_bytes){0};
}

ink_status blob_refuse_as_world(const char *path, ink_error *error) {
    struct stat facts;
    char mark[MARK_SIZE];
    if (stat(path, &facts) != 0 || !S_ISREG(facts.st_mode) ||
        read_start(path, mark, MARK_SIZE, NULL) != INK_OK || memcmp(mark, "INKF", MARK_SIZE) != 0) {
        return INK_OK;
    }
    return app_fail(
        error, INK_ERROR_FORMAT,
        "%.120s: not a world file, but a recording for \"seek\" or a snapshot for \"page-in\"",
        path);
}

bool blob_write_at(int file, const ink_bytes *blob, uint64_t offset) {
    for (uint64_t done = 0; done < blob->size;) {
        const ssize_t written =
            pwrite(file, (const char *)blob->data + done, blob->size - done, offset + done);
        if (written < 0 && errno != EINTR) {
            return false;
        }
        done += written > 0 ? written : 0;
    }
    return true;
}

static bool may_replace(const char *path, const ink_bytes *blob) {
    struct stat facts;
    char mark[MARK_SIZE];
    if (stat(path, &facts) != 0) {
        return true;
    }
    return S_ISREG(facts.st_mode) &&
           (facts.st_size == 0 ||
            (blob->size >= MARK_SIZE && read_start(path, mark, MARK_SIZE, NULL) == INK_OK &&
             memcmp(mark, blob->data, MARK_SIZE) == 0));
}

ink_status blob_write(const char *path, const ink_bytes *blob, ink_error *error) {
    if (!may_replace(path, blob)) {
        return app_fail(error, INK_ERROR_FILE, "%.150s: a file of another kind is there", path);
    }
    char draft[PATH_MAX + 32];
    snprintf(draft, sizeof draft, "%s.%ld.part", path, (long)getpid());
    const int file = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, FILE_MODE);
    if (file < 0) {
        return fail_by_system(path, error);
    }
    ink_status status = INK_OK;
    if (!blob_write_at(file, blob, 0) || fsync(file) != 0 || rename(draft, path) != 0) {
        status = fail_by_system(path, error);
        unlink(draft);
    }
    close(file);
    return status;
}
