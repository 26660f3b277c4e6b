/* Notices that a file has been saved, be it in place or by renaming another over it. */
#ifndef APP_VIEWER_WATCH_H
#define APP_VIEWER_WATCH_H

#include <stdbool.h>
#include <sys/stat.h>

#define WATCH_INTERVAL 0.2 /* seconds between looks */

typedef struct file_watch {
    struct stat known; /* the version that the caller has */
    struct stat seen;  /* at the last look */
    double waited;
} file_watch;

/* Takes the file as it is now for known. `path` may be NULL, here and below. */
void watch_start(file_watch *watch, const char *path);

/* Lets time pass. True once for each new version, when it has stayed the same for two looks: an
 * editor may still be writing at the first. */
bool watch_saved(file_watch *watch, const char *path, double seconds);

#endif
