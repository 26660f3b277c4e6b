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

enum { MOST_BYTES = 1 << 30, MARK_SIZE = 4, FRAME_KIND_AT = 6, START_SIZE = 8, FILE_MODE = 0666 };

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

static bool is_picture(const void *start) {
    return memcmp(start, "\x89PNG", 4) == 0 || memcmp(start, "\xff\xd8\xff", 3) == 0;
}

/* A recording starts with a frame of the whole world, and a snapshot is one of some regions. */
static bool are_of_a_kind(const char *one, const char *other) {
    return (is_picture(one) && is_picture(other)) ||
           (memcmp(one, other, MARK_SIZE) == 0 &&
            (memcmp(one, "INKF", MARK_SIZE) != 0 || one[FRAME_KIND_AT] == other[FRAME_KIND_AT]));
}

static ink_status fail_to_write(const char *path, const char *cause, ink_error *error) {
    return app_fail(error, INK_ERROR_FILE, "cannot write %.150s: %s", path, cause);
}

ink_status blob_check_kind(const char *path, const ink_bytes *blob, ink_error *error) {
    struct stat facts;
    char start[START_SIZE] = {0};
    if (stat(path, &facts) != 0) {
        return INK_OK;
    }
    const bool fits = S_ISREG(facts.st_mode) &&
                      (facts.st_size == 0 || (blob->size >= START_SIZE &&
                                              read_start(path, start, START_SIZE, NULL) == INK_OK &&
                                              are_of_a_kind(start, blob->data)));
    return fits ? INK_OK : fail_to_write(path, "a file of another kind is there", error);
}

/* The draft's name is short, so that the file's may be as long as any. */
static ink_status replace(const char *path, const ink_bytes *blob, ink_error *error) {
    char linked[PATH_MAX];
    const char *target = realpath(path, linked) != NULL ? linked : path;
    const char *slash = strrchr(target, '/');
    char draft[PATH_MAX + 32];
    snprintf(draft, sizeof draft, "%.*sinkfield.%ld.part", slash ? (int)(slash + 1 - target) : 0,
             target, (long)getpid());
    const int file = access(path, W_OK) == 0 || errno == ENOENT
                         ? open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, FILE_MODE)
                         : -1;
    if (file < 0) {
        return fail_to_write(path, strerror(errno), error);
    }
    ink_status status = INK_OK;
    if (!blob_write_at(file, blob, 0) || fsync(file) != 0 || rename(draft, target) != 0) {
        status = fail_to_write(path, strerror(errno), error);
        unlink(draft);
    }
    close(file);
    return status;
}

ink_status blob_write(const char *path, const ink_bytes *blob, ink_error *error) {
    const ink_status status = blob_check_kind(path, blob, error);
    return status == INK_OK ? replace(path, blob, error) : status;
}

ink_status blob_send(const char *path, const ink_bytes *blob, ink_error *error) {
    struct stat facts;
    if (stat(path, &facts) != 0 || !(S_ISFIFO(facts.st_mode) || S_ISCHR(facts.st_mode))) {
        return blob_write(path, blob, error);
    }
    FILE *stream = fopen(path, "wb");
    bool written = stream != NULL && fwrite(blob->data, 1, blob->size, stream) == blob->size;
    written = stream != NULL && fclose(stream) == 0 && written;
    return written ? INK_OK : fail_to_write(path, strerror(errno), error);
}
