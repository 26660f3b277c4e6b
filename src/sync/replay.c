/* Walks a recording's frames, and plays them. */
#include "sync/recorder.h"

ink_status ink_frames_survey(const ink_bytes *recording, ink_recording_info *info,
                             ink_error *error) {
    ink_envelope frame;
    *info = (ink_recording_info){0};
    for (uint64_t place = 0; place < recording->size; place += frame.size) {
        INK_TRY(ink_envelope_open(recording, place, true, &frame, error));
        info->first_tick = info->frames++ == 0 ? frame.tick : info->first_tick;
        info->last_tick = frame.tick;
        info->keyframes += frame.kind == INK_OF_WORLD;
        info->edits += frame.kind == INK_OF_EDITS ? frame.count : 0;
    }
    return INK_OK;
}

ink_status ink_frames_find_key(const ink_bytes *recording, uint64_t tick, uint64_t *cursor,
                               ink_error *error) {
    ink_envelope frame = {0};
    bool found = false;
    for (uint64_t place = 0; place < recording->size && frame.tick <= tick; place += frame.size) {
        INK_TRY(ink_envelope_open(recording, place, false, &frame, error));
        if (frame.kind == INK_OF_WORLD && frame.tick <= tick) {
            *cursor = place;
            found = true;
        }
    }
    return found ? INK_OK
                 : INK_FAIL(error, INK_ERROR_ARGUMENT,
                            "the recording has no keyframe at or before tick %llu",
                            (unsigned long long)tick);
}

static ink_status check_grids(ink_coder *coder, const ink_state *state, ink_error *error) {
    while (ink_code_rare(coder, false) && !coder->failed) {
        const ink_key region = ink_code_region(coder, INK_COMMON_REGION);
        const ink_grid_entry entry = {region, ink_code_own_grid(coder, (ink_own_grid){0})};
        if (ink_code_check(coder, region.kind == INK_REGION_CANVAS + 1) && !coder->failed) {
            INK_TRY(ink_state_check_grid(state, &entry, error));
        }
    }
    return INK_OK;
}

/* Unless it is `live`, this only checks them. */
static ink_status play_edits(ink_stage *stage, const ink_envelope *frame, bool live,
                             uint32_t manner, ink_error *error) {
    ink_coder coder =
        ink_coder_reading(frame->body.data, (size_t)frame->body.size, stage->state->memory);
    ink_edit_coder edits = {.coder = &coder, .state = stage->state};
    ink_status status =
        ink_code_grid(&coder, stage->state->surfaces->space, error) ? INK_OK : INK_ERROR_ARGUMENT;
    for (uint64_t index = 0; index < frame->count && status == INK_OK && !coder.failed; index++) {
        status = check_grids(&coder, stage->state, error);
        if (status == INK_OK) {
            const ink_edit edit = ink_code_edit(&edits, NULL);
            status = live ? stage->perform(stage->world, &edit, manner, error) : INK_OK;
        }
    }
    ink_edit_coder_free(&edits);
    return status != INK_OK ? status : ink_code_status(&coder, "a frame", error);
}

static ink_status play_up_to(ink_stage *stage, const ink_bytes *recording, uint64_t tick, bool live,
                             uint32_t manner, uint64_t *cursor, ink_error *error) {
    const ink_read_desc desc = {.max_bytes = INK_USUAL_MAX_BYTES};
    ink_envelope frame;
    for (; *cursor < recording->size; *cursor += frame.size) {
        INK_TRY(ink_envelope_open(recording, *cursor, false, &frame, error));
        if (frame.tick > tick) {
            break;
        }
        INK_TRY(live ? INK_OK : ink_envelope_open(recording, *cursor, true, &frame, error));
        const ink_bytes whole = {(const uint8_t *)recording->data + *cursor, frame.size};
        ink_read_report report;
        INK_TRY(frame.kind == INK_OF_EDITS ? play_edits(stage, &frame, live, manner, error)
                : live ? ink_snapshots_install(stage, &whole, 1, &desc, &report, error)
                       : INK_OK);
    }
    return INK_OK;
}

ink_status ink_frames_play(ink_stage *stage, const ink_bytes *recording, uint64_t tick,
                           bool quietly, uint64_t *cursor, ink_error *error) {
    const uint32_t manner = INK_AS_FOLLOWER | (quietly ? INK_WITHOUT_EFFECTS : INK_RAISING_SPLAT);
    uint64_t checked = *cursor;
    INK_TRY(play_up_to(stage, recording, tick, false, manner, &checked, error));
    return play_up_to(stage, recording, tick, true, manner, cursor, error);
}
