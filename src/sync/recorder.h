/* Records a stage's edits as frames, and plays frames on one. */
#ifndef INK_SYNC_RECORDER_H
#define INK_SYNC_RECORDER_H

#include "inkfield/record.h"
#include "sync/snapshot.h"

struct ink_recorder {
    ink_tap tap;
    ink_stage *stage;
    ink_buffer open, ended;
    ink_coder coder;
    ink_edit_coder edits;
    ink_table changes; /* regions */
    ink_table grids;   /* that the open frame has given */
    ink_recorder_status status;
    uint64_t tick;
    uint64_t first_surfaces; /* at the open frame's first edit */
    int32_t old_stamps;      /* how many the world had at the start */
};

void ink_recorder_start(ink_recorder *recorder, ink_stage *stage);
void ink_recorder_stop(ink_recorder *recorder);

/* Leaves the frame in `ended`. */
ink_status ink_recorder_end_frame(ink_recorder *recorder, uint64_t tick, int32_t kind,
                                  ink_error *error);

/* replay.c */
ink_status ink_frames_survey(const ink_bytes *recording, ink_recording_info *info,
                             ink_error *error);
ink_status ink_frames_play(ink_stage *stage, const ink_bytes *recording, uint64_t tick,
                           bool quietly, uint64_t *cursor, ink_error *error);

/* Where the last keyframe up to the tick starts. */
ink_status ink_frames_find_key(const ink_bytes *recording, uint64_t tick, uint64_t *cursor,
                               ink_error *error);

#endif
