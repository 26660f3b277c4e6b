/* Polls the path, which outlasts the file behind it and works on every file system. */
#include "viewer/watch.h"

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

static bool same_version(const struct stat *first, const struct stat *second) {
    return first->st_dev == second->st_dev && first->st_ino == second->st_ino &&
           first->st_size == second->st_size && first->st_mtim.tv_sec == second->st_mtim.tv_sec &&
           first->st_mtim.tv_nsec == second->st_mtim.tv_nsec;
}

/* All zero if it is not there. */
static struct stat look_at(const char *path) {
    struct stat found;
    return path && stat(path, &found) == 0 ? found : (struct stat){0};
}

void watch_start(file_watch *watch, const char *path) {
    struct stat found = look_at(path);
    *watch = (file_watch){.known = found, .seen = found};
}

bool watch_saved(file_watch *watch, const char *path, double seconds) {
    watch->waited += seconds;
    if (watch->waited < WATCH_INTERVAL) {
        return false;
    }
    watch->waited = 0;
    struct stat found = look_at(path);
    /* A file that is empty or missing is between two steps of being saved. */
    bool saved = found.st_size > 0 && same_version(&found, &watch->seen) &&
                 !same_version(&found, &watch->known);
    watch->seen = found;
    if (saved) {
        watch->known = found;
    }
    return saved;
}
