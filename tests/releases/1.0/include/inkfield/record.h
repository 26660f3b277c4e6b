/* A recording is frames laid end to end. Each has a tick of yours, and the edits since the last
 * frame or, if it is a keyframe, the whole state. Frames are also what a save's journal is made of.
 */
#ifndef INKFIELD_RECORD_H
#define INKFIELD_RECORD_H

#include "base.h"
#include "snapshot.h"

typedef struct ink_recorder ink_recorder;

enum {
    INK_FRAME_EDITS = 0,
    INK_FRAME_KEY = 1,
    INK_FRAME_DISCARD = 2 /* gives no bytes: for when you have saved the changed regions instead */
};

typedef struct ink_recorder_status {
    uint64_t edits; /* since the last frame */
    /* Edits alone would not give the present state, since a snapshot was read, the configuration
     * changed, a canvas was edited on two grids, or memory ran short. The next frame is then a
     * keyframe. */
    int32_t needs_keyframe;
    int32_t lost_track; /* of the changed regions: take all to have changed */
    /* A hash of the loaded ones' keys, and of where their own canvases' voxels lie. Edits play back
     * right among the same. */
    uint64_t surfaces;
    int32_t other_surfaces; /* some of `edits` were made while `surfaces` was not what it is now */
    int32_t new_stamps;     /* some of `edits` use a stamp that was added after the recorder */
} ink_recorder_status;

/* Any number may record one world. Destroy them before it. Their memory is the world's. */
INK_API ink_status ink_recorder_create(ink_world *world, ink_recorder **recorder, ink_error *error);
INK_API void ink_recorder_destroy(ink_recorder *recorder);

/* Says what the next frame would hold. */
INK_API void ink_recorder_status_get(const ink_recorder *recorder, ink_recorder_status *status,
                                     size_t size);

/* Ends a frame. It has no bytes if it has no edits and is no keyframe. They last until the
 * recorder's next frame. Ticks must not fall. Start a recording with a keyframe, unless it will be
 * played on the state that the world has now. */
INK_API ink_status ink_recorder_frame(ink_recorder *recorder, uint64_t tick, int32_t kind,
                                      ink_bytes *frame, ink_error *error);

/* Copies up to `capacity` of the regions that have changed since the recorder was created or told
 * to forget them, and returns how many there are. */
INK_API uint32_t ink_recorder_changes(const ink_recorder *recorder, ink_region *regions,
                                      uint32_t capacity);
INK_API void ink_recorder_forget_changes(ink_recorder *recorder);

typedef struct ink_recording_info {
    uint64_t frames;
    uint64_t keyframes;
    uint64_t edits;
    uint64_t first_tick;
    uint64_t last_tick;
} ink_recording_info;

/* Checks every frame's length and checksum, with no world. `info` may be NULL. */
INK_API ink_status ink_recording_check(const ink_bytes *recording, ink_recording_info *info,
                                       size_t size, ink_error *error);

enum { INK_REPLAY_QUIETLY = 1 }; /* raise no splat events or effects */

/* Plays the frames from byte `*cursor` whose ticks are no later than `tick`, and moves the cursor
 * past them. They are checked first. The world needs the surfaces that the recorded one had. Edits
 * of layers that it lacks are passed over. If memory runs out, seek. */
INK_API ink_status ink_replay_advance(ink_world *world, const ink_bytes *recording, uint64_t tick,
                                      uint32_t flags, uint64_t *cursor, ink_error *error);

/* Goes to any tick, quietly, from the last keyframe before it, and sets the cursor. */
INK_API ink_status ink_replay_seek(ink_world *world, const ink_bytes *recording, uint64_t tick,
                                   uint64_t *cursor, ink_error *error);

#endif
