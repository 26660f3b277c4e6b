/* Codes a hit's splats. What they share goes once, and most of that is as in the hit before. */
#include "sync/codec.h"

#include "inkfield/paint.h"

#include <stdlib.h>

enum { LONGEST = 1 << 25 }; /* steps in any length but a centre's */

static int32_t code_length(ink_coder *coder, int32_t length, int order) {
    return INK_LENGTH_STEP *
           (int32_t)ink_code_signed(coder, length / INK_LENGTH_STEP, order, LONGEST);
}

static void code_direction(ink_coder *coder, int bits, int16_t packed[3]) {
    const int32_t edge = 1 << bits;
    ink_bearing bearing = ink_bearing_of(packed, bits);
    bearing.facing = (int)ink_code_bits(coder, (uint64_t)bearing.facing, 3);
    const bool slanted =
        bearing.facing < INK_FACINGS && ink_code_flag(coder, bearing.aside[0] || bearing.aside[1]);
    for (int way = 0; way < 2; way++) {
        const int32_t aside = bearing.aside[way];
        const bool leans = slanted && ink_code_flag(coder, aside != 0);
        const int32_t coded =
            leans
                ? (int32_t)ink_code_bits(coder, (uint64_t)(aside + edge - (aside > 0)), bits + 1) -
                      edge
                : 0;
        bearing.aside[way] = leans && coded >= 0 ? coded + 1 : coded;
    }
    ink_bearing_pack(bearing, bits, packed);
}

static uint8_t code_share(ink_coder *coder, uint8_t share, uint8_t last, int most) {
    share = ink_code_flag(coder, share != last)
                ? (uint8_t)ink_code_bits(coder, share, most > 3 ? 8 : 2)
                : last;
    return ink_code_check(coder, share <= most) ? share : 0;
}

static bool is_like(const ink_splat *splat, const ink_splat *last) {
    return splat->blend == last->blend && splat->shape == last->shape &&
           splat->intensity == last->intensity && splat->hardness == last->hardness &&
           splat->roughness == last->roughness && splat->rotation == last->rotation &&
           splat->stamp == last->stamp;
}

/* Leaves it in `last`. */
static void code_manner(ink_edit_coder *work, const ink_splat *splat, int32_t kind) {
    ink_coder *coder = work->coder;
    ink_splat *last = &work->last;
    const bool first = !work->started;
    const bool differs = kind != work->kind || !is_like(splat, last);
    if (first ? ink_code_flag(coder, differs) : ink_code_rare(coder, differs)) {
        work->kind = (int32_t)ink_code_bits(coder, (uint64_t)kind, 2);
        last->blend = code_share(coder, splat->blend, last->blend, INK_BLEND_ERASE);
        last->shape = code_share(coder, splat->shape, last->shape, INK_SHAPE_CONE);
        last->intensity = code_share(coder, splat->intensity, last->intensity, INK_FULL);
        last->hardness = code_share(coder, splat->hardness, last->hardness, INK_SHARE_ONE);
        last->roughness = code_share(coder, splat->roughness, last->roughness, INK_SHARE_ONE);
        last->rotation = (uint16_t)ink_code_unusual(coder, splat->rotation, 0, 16);
        last->stamp = ink_code_stamp(coder, work->state, splat->stamp);
    }
}

/* From the last centre on the shared canvas, or from its berth's. All axes take as many bits. */
static void code_center(ink_edit_coder *work, ink_splat *splat) {
    enum { WIDEST = 34 };
    ink_coder *coder = work->coder;
    const ink_vector berth = ink_berth_center(splat->key);
    int64_t from[3];
    int64_t steps[3];
    int width = 0;
    for (int axis = 0; axis < 3; axis++) {
        from[axis] = splat->key ? (int64_t)berth.at[axis] * INK_LENGTH_ONE : work->center[axis];
        steps[axis] = coder->out ? (splat->center[axis] - from[axis]) / INK_LENGTH_STEP : 0;
        while (steps[axis] < -((int64_t)1 << width) || steps[axis] >= (int64_t)1 << width) {
            width++;
        }
    }
    width = work->width + (int)ink_code_signed(coder, width - work->width, 0, WIDEST);
    work->width = ink_code_check(coder, width >= 0 && width <= WIDEST) ? width : 0;
    const int64_t half = (int64_t)1 << work->width;
    for (int axis = 0; axis < 3; axis++) {
        const int64_t step =
            (int64_t)ink_code_bits(coder, (uint64_t)(steps[axis] + half), work->width + 1) - half;
        splat->center[axis] = from[axis] + step * INK_LENGTH_STEP;
        const bool within = splat->key ? llabs(step) <= LONGEST
                                       : llabs(splat->center[axis]) <=
                                             (int64_t)(INK_GRID_LIMIT + 1) * INK_LENGTH_ONE;
        splat->center[axis] = ink_code_check(coder, within) ? splat->center[axis] : from[axis];
        work->center[axis] = splat->key ? work->center[axis] : splat->center[axis];
    }
}

static void code_warp(ink_coder *coder, ink_splat *splat) {
    const double flattest = 1e-6;
    bool mild = true;
    for (int index = 0; index < 9; index++) {
        mild = mild && splat->warp[index / 3][index % 3] % INK_MILD_WARP_STEP == 0;
    }
    const int32_t step = ink_code_flag(coder, mild) ? INK_MILD_WARP_STEP : 1;
    for (int index = 0; index < 9; index++) {
        int32_t *factor = &splat->warp[index / 3][index % 3];
        *factor = step * (int32_t)ink_code_signed(coder, *factor / step, step > 1 ? 11 : 23,
                                                  (uint64_t)(INK_WARP_ONE / step));
    }
    const ink_affine warp = ink_splat_warp(splat);
    if (!ink_code_check(coder, ink_affine_stretch(&warp).least > flattest)) {
        memset(splat->warp, 0, sizeof splat->warp);
    }
}

static void code_planes(ink_coder *coder, int bits, ink_splat *splat) {
    uint8_t count = 0;
    for (; count < INK_MAX_PLANES && ink_code_flag(coder, count < splat->plane_count); count++) {
        ink_plane *plane = &splat->planes[count];
        code_direction(coder, bits, plane->normal);
        plane->offset = code_length(coder, plane->offset, bits - 1);
        plane->facings = (uint8_t)(ink_code_flag(coder, plane->facings == INK_ALL_FACINGS)
                                       ? INK_ALL_FACINGS
                                       : ink_code_bits(coder, plane->facings, INK_FACINGS));
    }
    splat->plane_count = count;
}

static void code_splat(ink_edit_coder *work, bool echoes, ink_splat *splat) {
    const double largest = 8192 + 1; /* voxels, on the shared canvas */
    ink_coder *coder = work->coder;
    if (ink_code_rare(coder, splat->key != 0)) {
        splat->key = ink_code_flag(coder, splat->key == work->last.key)
                         ? work->last.key
                         : ink_code_number(coder, splat->key, 16, UINT64_MAX);
        work->last.key = splat->key;
        if (ink_code_flag(coder, ink_splat_is_warped(splat))) {
            code_warp(coder, splat);
        }
    }
    code_center(work, splat);
    splat->radius =
        INK_LENGTH_STEP *
        (int32_t)ink_code_number(coder, (uint64_t)splat->radius / INK_LENGTH_STEP, 7, LONGEST);
    for (int axis = 0; axis < 3 && work->kind == INK_HIT_STROKE; axis++) {
        splat->sweep[axis] = code_length(coder, splat->sweep[axis], 7);
    }
    (void)ink_code_check(
        coder,
        splat->radius > 0 &&
            (splat->key || (!ink_splat_is_warped(splat) && ink_splat_radius(splat) <= largest &&
                            ink_length(ink_splat_sweep(splat)) <= 2 * largest)));
    const int bits = ink_direction_bits(splat);
    code_direction(coder, bits, splat->normal);
    if (splat->shape == INK_SHAPE_CONE) {
        code_direction(coder, bits, splat->direction);
    }
    code_planes(coder, bits, splat);
    if (splat->roughness > 0) {
        splat->seed =
            (uint32_t)ink_code_unusual(coder, splat->seed, ink_splat_place_seed(splat), 32);
    }
    splat->echo = echoes ? (uint32_t)ink_code_bits(coder, splat->echo, 32) : 0;
}

/* No canvas may have two. Only the first is out of the order of berths. */
static bool are_distinct(const ink_splat *splats, size_t count) {
    bool distinct = true;
    for (size_t index = 1; index < count; index++) {
        const uint64_t berth = ink_splat_canvas(&splats[index]);
        distinct = distinct && berth != ink_splat_canvas(splats) &&
                   (index == 1 || berth > ink_splat_canvas(&splats[index - 1]));
    }
    return distinct;
}

static void code_tags(ink_edit_coder *work, ink_edit *edit) {
    ink_coder *coder = work->coder;
    if (ink_code_flag(coder, edit->instigator != work->instigator)) {
        work->instigator = ink_code_number(coder, edit->instigator, 4, UINT64_MAX);
    }
    edit->instigator = work->instigator;
    const bool has_users = edit->user != 0 || edit->prediction != 0;
    work->has_users ^= ink_code_rare(coder, has_users != work->has_users);
    edit->user = work->has_users ? ink_code_number(coder, edit->user, 4, UINT64_MAX) : 0;
    edit->prediction =
        work->has_users ? ink_code_number(coder, edit->prediction, 4, UINT64_MAX) : 0;
}

void ink_code_hit(ink_edit_coder *work, ink_edit *edit) {
    ink_coder *coder = work->coder;
    const ink_state *state = work->state;
    if (!work->started) {
        work->last =
            (ink_splat){.stamp = INK_NONE, .intensity = INK_FULL, .hardness = INK_SHARE_ONE};
        work->width = 11;
    }
    const ink_splat *given = coder->out ? edit->splats : &work->last;
    code_manner(work, given, edit->kind);
    work->started = true;
    edit->kind = work->kind;
    edit->layer = ink_code_layer(coder, state, work->agreed, edit->layer);
    const bool erases = work->last.blend == INK_BLEND_ERASE;
    edit->style =
        erases ? INK_NONE : ink_code_style(coder, state, work->agreed, edit->layer, edit->style);
    const bool remembers = edit->style != INK_NONE &&
                           state->cells.styles->of_layer[edit->layer].items[edit->style].remembers;
    const bool echoes = work->agreed ? remembers : ink_code_flag(coder, remembers);
    (void)ink_code_check(coder, erases || edit->layer != INK_ALL_LAYERS);
    code_tags(work, edit);
    work->splats.count = 0;
    size_t count = 0;
    do {
        ink_splat splat = coder->out ? edit->splats[count] : work->last;
        splat.key = coder->out ? splat.key : 0;
        splat.layer = (int8_t)edit->layer;
        splat.style = (int8_t)edit->style;
        code_splat(work, echoes, &splat);
        if (!coder->out && ink_code_room(coder, INK_RESERVE(coder->memory, &work->splats, 1))) {
            work->splats.items[work->splats.count++] = splat;
        }
    } while (ink_code_rare(coder, ++count < edit->count) && !coder->failed);
    if (!coder->out && !coder->failed) {
        (void)ink_code_check(coder, are_distinct(work->splats.items, count));
        edit->splats = work->splats.items;
        edit->count = count;
        edit->type = edit->layer == INK_MISSING || work->last.stamp == INK_MISSING
                         ? INK_EDIT_NOTHING
                         : INK_EDIT_HIT;
    }
}
