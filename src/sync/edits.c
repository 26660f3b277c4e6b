/* Codes edits of every kind but an install. */
#include "sync/codec.h"

#include "base/angle.h"

void ink_edit_coder_free(ink_edit_coder *work) {
    ink_memory *memory = work->state->memory;
    INK_FREE(memory, &work->splats);
    INK_FREE(memory, &work->handles);
    INK_FREE(memory, &work->shares);
    INK_FREE(memory, &work->spared);
    INK_FREE(memory, &work->harvests);
    INK_FREE(memory, &work->tag);
    ink_outline_free(&work->ban, memory);
}

static ink_bounds code_box(ink_coder *coder, ink_bounds box) {
    const double limit = 1 << 29;
    box.min = ink_code_vector(coder, box.min);
    box.max = ink_code_vector(coder, box.max);
    return ink_code_check(coder,
                          ink_largest_part(box.min) <= limit && ink_largest_part(box.max) <= limit)
               ? box
               : (ink_bounds){0};
}

static ink_affine code_map(ink_coder *coder, ink_affine map) {
    const double limit = 1e30; /* far past any scale, and no product of it overflows */
    map.shift = ink_code_vector(coder, map.shift);
    bool sound = ink_largest_part(map.shift) <= limit;
    for (int row = 0; row < 3; row++) {
        map.rows[row] = ink_code_vector(coder, map.rows[row]);
        sound = sound && ink_largest_part(map.rows[row]) <= limit;
    }
    return ink_code_check(coder, sound) ? map : (ink_affine){0};
}

/* A world that has none of them has nothing on the shared canvas to edit. */
static void code_surfaces(ink_edit_coder *work, ink_selection *selection) {
    ink_coder *coder = work->coder;
    const ink_surfaces *surfaces = work->state->surfaces;
    const uint64_t count = ink_code_number(coder, selection->surface_count, 0, UINT32_MAX);
    work->handles.count = 0;
    for (size_t index = 0; index < count && !coder->failed; index++) {
        const ink_body *body =
            coder->out ? ink_surfaces_find(surfaces, selection->surfaces[index]) : NULL;
        body = ink_surfaces_keyed(surfaces, ink_code_bits(coder, body ? body->key : 0, 64));
        if (!coder->out && body &&
            ink_code_room(coder, INK_RESERVE(coder->memory, &work->handles, 1))) {
            work->handles.items[work->handles.count++] = ink_body_handle(body);
        }
    }
    if (!coder->out) {
        selection->surfaces = work->handles.items;
        selection->surface_count = (uint32_t)work->handles.count;
        selection->spares_shared = count > 0 && work->handles.count == 0;
    }
}

static void code_shares(ink_edit_coder *work, ink_selection *selection) {
    ink_coder *coder = work->coder;
    const uint64_t count = ink_code_number(coder, selection->share_count, 0, UINT32_MAX);
    work->shares.count = 0;
    for (size_t index = 0; index < count && !coder->failed; index++) {
        ink_berth_share share = coder->out ? selection->shares[index] : (ink_berth_share){0};
        share.key = ink_code_number(coder, share.key, 16, UINT64_MAX);
        share.boxed = ink_code_rare(coder, share.boxed);
        share.box = share.boxed ? code_box(coder, share.box) : share.box;
        share.turned = share.boxed && selection->boxed && ink_code_flag(coder, share.turned);
        share.to_world = share.turned ? code_map(coder, share.to_world) : share.to_world;
        if (!coder->out &&
            ink_code_check(coder, index == 0 || work->shares.items[index - 1].key < share.key) &&
            ink_code_room(coder, INK_RESERVE(coder->memory, &work->shares, 1))) {
            work->shares.items[work->shares.count++] = share;
        }
    }
    if (!coder->out) {
        selection->shares = work->shares.items;
        selection->share_count = work->shares.count;
        selection->settled = true;
    }
}

static void code_spared(ink_edit_coder *work, ink_selection *selection) {
    ink_coder *coder = work->coder;
    const uint64_t count = ink_code_number(coder, selection->spared_count, 0, UINT32_MAX);
    work->spared.count = 0;
    uint64_t last = 0;
    for (size_t index = 0; index < count && !coder->failed; index++) {
        const uint64_t step = coder->out ? selection->spared[index] - last : 0;
        const uint64_t key = last + ink_code_number(coder, step, 4, UINT64_MAX - last);
        if (!coder->out && ink_code_check(coder, index == 0 || key > last) &&
            ink_code_room(coder, INK_RESERVE(coder->memory, &work->spared, 1))) {
            work->spared.items[work->spared.count++] = key;
        }
        last = key;
    }
    if (!coder->out) {
        selection->spared = work->spared.items;
        selection->spared_count = work->spared.count;
    }
}

static void code_selection(ink_edit_coder *work, ink_selection *selection) {
    ink_coder *coder = work->coder;
    selection->min_slope = (int)ink_code_unusual(coder, (uint64_t)selection->min_slope, 0, 8);
    selection->max_slope =
        (int)ink_code_unusual(coder, (uint64_t)selection->max_slope, INK_SLOPES - 1, 8);
    (void)ink_code_check(coder,
                         selection->min_slope < INK_SLOPES && selection->max_slope < INK_SLOPES);
    selection->boxed = ink_code_flag(coder, selection->boxed);
    selection->box = selection->boxed ? code_box(coder, selection->box) : selection->box;
    if (ink_code_flag(coder, selection->tag != NULL)) {
        char tag[INK_MAX_NAME + 1];
        ink_code_text(coder, selection->tag, tag, INK_MAX_NAME);
        if (!coder->out &&
            ink_code_room(coder, INK_RESERVE(coder->memory, &work->tag, sizeof tag))) {
            selection->tag = memcpy(work->tag.items, tag, strlen(tag) + 1);
        }
    }
    code_surfaces(work, selection);
    code_shares(work, selection);
    code_spared(work, selection);
}

static void code_area(ink_edit_coder *work, ink_edit *edit) {
    ink_coder *coder = work->coder;
    edit->layer = ink_code_layer(coder, work->state, work->agreed, edit->layer);
    if (edit->type == INK_EDIT_FILL) {
        edit->style = ink_code_style(coder, work->state, work->agreed, edit->layer, edit->style);
    } else if (edit->type == INK_EDIT_FADE) {
        edit->amount = (uint8_t)ink_code_bits(coder, edit->amount, 8);
    } else {
        edit->to_layer = ink_code_layer(coder, work->state, work->agreed, edit->to_layer);
    }
    const bool missing = edit->layer == INK_MISSING || edit->to_layer == INK_MISSING;
    (void)ink_code_check(
        coder, edit->type == INK_EDIT_FADE
                   ? edit->amount > 0
                   : edit->layer != INK_ALL_LAYERS && edit->to_layer != INK_ALL_LAYERS &&
                         (edit->type == INK_EDIT_FILL || missing || edit->layer != edit->to_layer));
    code_selection(work, &edit->selection);
    edit->type = missing ? INK_EDIT_NOTHING : edit->type;
}

static void code_harvests(ink_edit_coder *work, ink_edit *edit) {
    ink_coder *coder = work->coder;
    work->harvests.count = 0;
    for (size_t index = 0; !coder->failed; index++) {
        while (index < edit->count &&
               ink_layer_is_local(work->state->layers, edit->harvests[index].harvested.layer)) {
            index++;
        }
        if (!ink_code_flag(coder, index < edit->count)) {
            break;
        }
        ink_harvest_entry entry =
            index < edit->count ? edit->harvests[index] : (ink_harvest_entry){0};
        bool known = true;
        if (edit->type == INK_EDIT_HARVEST) {
            known = ink_code_harvest(coder, work->state, &entry);
        } else {
            entry.harvested.id = ink_code_id(coder, entry.harvested.id);
        }
        if (!coder->out && known &&
            ink_code_room(coder, INK_RESERVE(coder->memory, &work->harvests, 1))) {
            work->harvests.items[work->harvests.count++] = entry;
        }
    }
    edit->harvests = work->harvests.items;
    edit->count = work->harvests.count;
}

static void code_ban_edit(ink_edit_coder *work, ink_edit *edit) {
    ink_coder *coder = work->coder;
    if (!ink_code_flag(coder, ink_ban_is_shared(edit->ban))) {
        edit->key = ink_code_number(coder, edit->key, 8, UINT64_MAX);
        return;
    }
    ink_outline_free(&work->ban, coder->memory);
    ink_code_ban(coder, work->state, edit->ban, &work->ban);
    edit->ban = &work->ban;
    edit->key = work->ban.key;
}

ink_edit ink_code_edit(ink_edit_coder *work, const ink_edit *given) {
    ink_coder *coder = work->coder;
    ink_edit edit =
        given ? *given
              : (ink_edit){.selection = ink_selection_of_all(work->state->surfaces->space)};
    edit.type = (ink_edit_type)ink_code_unusual(coder, edit.type, INK_EDIT_HIT, 4);
    switch (edit.type) {
    case INK_EDIT_HIT:
        ink_code_hit(work, &edit);
        break;
    case INK_EDIT_FILL:
    case INK_EDIT_FADE:
    case INK_EDIT_CONVERT:
        code_area(work, &edit);
        break;
    case INK_EDIT_STRIP:
        edit.key = ink_code_bits(coder, edit.key, 64);
        break;
    case INK_EDIT_BAN:
        code_ban_edit(work, &edit);
        break;
    case INK_EDIT_HARVEST:
    case INK_EDIT_RESTORE:
        code_harvests(work, &edit);
        break;
    default:
        (void)ink_code_check(coder, edit.type == INK_EDIT_RESET);
    }
    edit.type = coder->failed ? INK_EDIT_NOTHING : edit.type;
    return edit;
}
