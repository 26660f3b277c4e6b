/* Writes a recording to a file, frame by frame. */
#include "scene/tape.h"

#include "common/blob.h"
#include "common/failure.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static ink_recorder_status status_of(const scene_tape *tape) {
    ink_recorder_status status;
    ink_recorder_status_get(tape->recorder, &status, sizeof status);
    return status;
}

static ink_status begin(scene_tape *tape, ink_world *world, const char *path, ink_error *error) {
    ink_bytes frame = {0};
    ink_status status = ink_recorder_create(world, &tape->recorder, error);
    if (status == INK_OK) {
        tape->surfaces = status_of(tape).surfaces;
        status = ink_recorder_frame(tape->recorder, tape->tick, INK_FRAME_KEY, &frame, error);
    }
    if (status == INK_OK) {
        status = blob_write(path, &frame, error);
    }
    if (status == INK_OK && (tape->file = open(path, O_WRONLY | O_CLOEXEC)) < 0) {
        status = app_fail(error, INK_ERROR_FILE, "%.150s: %s", path, strerror(errno));
    }
    tape->bytes = frame.size;
    return status;
}

ink_status scene_tape_start(scene *stage, const char *path, uint64_t tick, ink_error *error) {
    if (stage->tape != NULL) {
        return app_fail(error, INK_ERROR_ARGUMENT, "a recording is being made: stop it first");
    }
    stage->tape = malloc(sizeof *stage->tape);
    if (stage->tape == NULL) {
        return app_out_of_memory(error);
    }
    *stage->tape = (scene_tape){.file = -1, .tick = tick};
    const ink_status status = begin(stage->tape, stage->world, path, error);
    if (status != INK_OK) {
        scene_tape_stop(stage);
    }
    return status;
}

ink_status scene_tape_frame(scene_tape *tape, uint64_t tick, bool keyframe, ink_error *error) {
    if (tick < tape->tick) {
        return app_fail(error, INK_ERROR_ARGUMENT, "ticks must not fall, and the last was %llu",
                        (unsigned long long)tape->tick);
    }
    ink_bytes frame;
    const ink_recorder_status now = status_of(tape);
    const bool other_surfaces = now.other_surfaces || now.surfaces != tape->surfaces;
    const int32_t kind = keyframe || tape->torn || other_surfaces ? INK_FRAME_KEY : INK_FRAME_EDITS;
    const ink_status status = ink_recorder_frame(tape->recorder, tick, kind, &frame, error);
    if (status != INK_OK) {
        return status;
    }
    tape->tick = tick;
    tape->surfaces = now.surfaces;
    tape->torn = !blob_write_at(tape->file, &frame, tape->bytes);
    if (tape->torn) {
        const char *cause = strerror(errno);
        return app_fail(error, INK_ERROR_FILE, "the recording cannot be written: %s%s", cause,
                        ftruncate(tape->file, tape->bytes) == 0 ? "" : "; its end is damaged");
    }
    tape->bytes += frame.size;
    return INK_OK;
}

void scene_tape_stop(scene *stage) {
    if (stage->tape == NULL) {
        return;
    }
    if (stage->tape->file >= 0) {
        close(stage->tape->file);
    }
    ink_recorder_destroy(stage->tape->recorder);
    free(stage->tape);
    stage->tape = NULL;
}
