/* The recording that the console is making, if any: frames on their way to a file. */
#ifndef APP_SCENE_TAPE_H
#define APP_SCENE_TAPE_H

#include "scene/scene.h"

typedef struct scene_tape {
    ink_recorder *recorder;
    int file;
    uint64_t tick;     /* of the last frame */
    uint64_t surfaces; /* the recorder's hash of those that were loaded then */
    uint64_t bytes;    /* in the file */
    bool torn;         /* a frame could not be written, so the next must be a keyframe */
} scene_tape;

/* Starts `stage->tape` with a keyframe. Whatever is at `path` must be a recording, or empty. */
ink_status scene_tape_start(scene *stage, const char *path, uint64_t tick, ink_error *error);

/* Ends a frame, which is a keyframe also if surfaces have come or gone. A failure leaves the file
 * as it was. */
ink_status scene_tape_frame(scene_tape *tape, uint64_t tick, bool keyframe, ink_error *error);

/* Edits since the last frame are left out. */
void scene_tape_stop(scene *stage);

#endif
