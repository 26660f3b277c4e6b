/* Hearing an edit cannot fail. Whatever cannot be written down is made good by a keyframe. */
#include "sync/recorder.h"

enum { MOST_FRAME_BYTES = 1 << 26 };

static void note_changes(ink_recorder *recorder, const ink_edit *edit) {
    const ink_ledger *ledger = &recorder->stage->state->ledger;
    if ((edit->type == INK_EDIT_INSTALL && !edit->parcel) ||
        !ink_table_reserve(&recorder->changes, ledger->memory, ledger->touched.count)) {
        recorder->status.lost_track = true;
        return;
    }
    for (size_t index = 0; index < ledger->touched.count; index++) {
        (void)ink_table_insert(&recorder->changes, ledger->touched.items[index].key);
    }
}

/* Gives the grid of each own canvas that the edit has touched, unless the frame has already. No
 * world could play a frame that is on two grids of one canvas. */
static void write_grids(ink_recorder *recorder) {
    const ink_state *state = recorder->stage->state;
    ink_coder *coder = &recorder->coder;
    for (size_t index = 0; index < state->ledger.touched.count; index++) {
        const ink_key region = state->ledger.touched.items[index].key;
        const ink_body *body = ink_region_body(state->surfaces, region);
        if (!body) {
            continue;
        }
        const ink_own_grid *grid = &body->berth->form->grid;
        const ink_grid_entry *given = ink_table_find(&recorder->grids, region);
        if (given) {
            recorder->status.needs_keyframe |= !ink_own_grids_equal(&given->grid, grid);
        } else if (ink_code_room(coder, ink_table_reserve(&recorder->grids, state->memory, 1))) {
            ((ink_grid_entry *)ink_table_insert(&recorder->grids, region))->grid = *grid;
            (void)ink_code_rare(coder, true);
            (void)ink_code_region(coder, region);
            (void)ink_code_own_grid(coder, *grid);
        }
    }
    (void)ink_code_rare(coder, false);
}

static void hear(ink_tap *tap, const ink_edit *edit) {
    ink_recorder *recorder = (ink_recorder *)tap;
    const ink_state *state = recorder->stage->state;
    ink_coder *coder = &recorder->coder;
    note_changes(recorder, edit);
    if (recorder->status.edits++ == 0) {
        recorder->open.count = 0;
        ink_table_free(&recorder->grids, state->memory);
        recorder->first_surfaces = state->surfaces->signature;
        *coder = ink_coder_writing(&recorder->open, state->memory);
        recorder->edits = (ink_edit_coder){.coder = coder, .state = state};
        (void)ink_code_grid(coder, state->surfaces->space, NULL);
    }
    recorder->status.other_surfaces |= recorder->first_surfaces != state->surfaces->signature;
    recorder->status.new_stamps |=
        edit->type == INK_EDIT_HIT && edit->splats[0].stamp >= recorder->old_stamps;
    if (edit->type != INK_EDIT_INSTALL && !recorder->status.needs_keyframe) {
        write_grids(recorder);
        (void)ink_code_edit(&recorder->edits, edit);
    }
    recorder->status.needs_keyframe |=
        edit->type == INK_EDIT_INSTALL || coder->failed || recorder->open.count > MOST_FRAME_BYTES;
}

void ink_recorder_start(ink_recorder *recorder, ink_stage *stage) {
    *recorder = (ink_recorder){.tap.hear = hear,
                               .stage = stage,
                               .changes = INK_TABLE(ink_key),
                               .grids = INK_TABLE(ink_grid_entry),
                               .old_stamps = (int32_t)stage->state->stamps->count};
    ink_stage_add_tap(stage, &recorder->tap);
}

void ink_recorder_stop(ink_recorder *recorder) {
    ink_memory *memory = recorder->stage->state->memory;
    ink_stage_remove_tap(recorder->stage, &recorder->tap);
    INK_FREE(memory, &recorder->open);
    INK_FREE(memory, &recorder->ended);
    ink_table_free(&recorder->changes, memory);
    ink_table_free(&recorder->grids, memory);
}

/* It finishes a copy of the coder, so that more can be written if this fails. */
static bool append_edits(ink_recorder *recorder, uint64_t tick) {
    ink_memory *memory = recorder->stage->state->memory;
    ink_coder copy = recorder->coder;
    copy.out = &recorder->ended;
    if (!ink_envelope_begin(copy.out, memory) ||
        !ink_buffer_append(copy.out, memory, recorder->open.items, recorder->open.count)) {
        return false;
    }
    ink_coder_finish(&copy);
    return !copy.failed &&
           ink_envelope_seal(copy.out, memory, 0,
                             (ink_envelope){INK_OF_EDITS, tick, recorder->status.edits, {0}, 0});
}

/* The edits before a keyframe come too, for the sake of their events. */
ink_status ink_recorder_end_frame(ink_recorder *recorder, uint64_t tick, int32_t kind,
                                  ink_error *error) {
    ink_state *state = recorder->stage->state;
    ink_recorder_status *status = &recorder->status;
    INK_RESET(state->memory, &recorder->ended);
    if (kind != INK_FRAME_DISCARD && status->edits > 0 && !status->needs_keyframe &&
        !append_edits(recorder, tick)) {
        return INK_FAIL_MEMORY(error);
    }
    if (kind == INK_FRAME_KEY || (kind == INK_FRAME_EDITS && status->needs_keyframe)) {
        INK_TRY(ink_snapshot_append(state, NULL, tick, &recorder->ended, error));
    }
    INK_RESET(state->memory, &recorder->open);
    status->edits = 0;
    status->needs_keyframe = false;
    status->other_surfaces = false;
    status->new_stamps = false;
    recorder->tick = tick;
    return INK_OK;
}
