/* The commands that record the edits to a file, and play them back. */
#include "common/blob.h"
#include "console/answer.h"
#include "console/arguments.h"
#include "scene/tape.h"

/* So that a tick is exact as a JSON number. */
static const uint64_t LAST_TICK = (uint64_t)1 << 53;

static bool put_tape(console_call *call) {
    console_put_count(call, "tick", call->scene->tape->tick);
    console_put_count(call, "bytes", call->scene->tape->bytes);
    return true;
}

static bool run_record(console_call *call) {
    char path[PATH_MAX];
    uint64_t tick = 0;
    return console_path(call, "FILE", path) && console_whole(call, "tick", LAST_TICK, &tick) &&
           console_check(call, scene_tape_start(call->scene, path, tick, &call->error)) &&
           put_tape(call);
}

static bool run_frame(console_call *call) {
    scene_tape *tape = call->scene->tape;
    if (tape == NULL) {
        return console_fail(call, "nothing is being recorded: \"record FILE\" starts that");
    }
    uint64_t tick = tape->tick + 1;
    if (!console_whole(call, "tick", LAST_TICK, &tick) ||
        !console_check(call,
                       scene_tape_frame(tape, tick, console_has(call, "key"), &call->error))) {
        return false;
    }
    put_tape(call);
    if (console_has(call, "last")) {
        scene_tape_stop(call->scene);
    }
    return true;
}

/* With effects, the tick itself is played aloud after a quiet seek to the one before. */
static ink_status go_to(console_call *call, const ink_bytes *recording,
                        const ink_recording_info *info, uint64_t tick) {
    const bool aloud = console_has(call, "effects") && tick > info->first_tick;
    uint64_t cursor = 0;
    const ink_status status =
        ink_replay_seek(call->world, recording, tick - aloud, &cursor, &call->error);
    return status == INK_OK && aloud
               ? ink_replay_advance(call->world, recording, tick, 0, &cursor, &call->error)
               : status;
}

static bool run_seek(console_call *call) {
    char path[PATH_MAX];
    uint64_t tick = 0;
    ink_bytes recording;
    if (!console_path(call, "FILE", path) || !console_whole(call, "TICK", LAST_TICK, &tick) ||
        !console_check(call, blob_read(path, &recording, &call->error))) {
        return false;
    }
    ink_recording_info info;
    ink_status status = ink_recording_check(&recording, &info, sizeof info, &call->error);
    if (status == INK_OK) {
        status = go_to(call, &recording, &info, console_has(call, "TICK") ? tick : info.last_tick);
    }
    blob_free(&recording);
    if (status != INK_OK) {
        return console_fail(call, "%.300s: %s", path, call->error.message);
    }
    console_put_count(call, "first_tick", info.first_tick);
    console_put_count(call, "last_tick", info.last_tick);
    console_put_count(call, "frames", info.frames);
    console_put_count(call, "keyframes", info.keyframes);
    console_put_count(call, "edits", info.edits);
    return true;
}

const console_command console_replay_commands[] = {
    {"record", "FILE [tick=0]", "Starts a recording, with a keyframe", run_record},
    {"frame", "[tick=N] [key] [last]", "Adds the edits since the last frame to it", run_frame},
    {"seek", "FILE [TICK] [effects]", "Replaces the state with a recording's, at a tick or its end",
     run_seek},
    {0}};
