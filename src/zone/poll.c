/* Two kinds of hysteresis keep a listener from chattering. A margin of intensity covers paint that
 * wavers. It cannot cover a step, such as a cell's border or a ledge, so a listener that has hardly
 * moved also asks the place where it last stood firm. */
#include "zone/poll.h"

#include "paint/apron.h"

#include <math.h>

static bool has_tiers(const ink_styles *styles, int layer) {
    for (size_t style = 0; style < styles->of_layer[layer].count; style++) {
        if (styles->of_layer[layer].items[style].tiers.count > 0) {
            return true;
        }
    }
    return false;
}

static double units_of(const ink_underfoot *ground, double meters) {
    return meters / ground->space->voxel_size * ground->space->units_per_voxel;
}

static ink_key cell_under(const ink_underfoot *ground, const ink_sample *sample) {
    return ground->cell_under(ground->context, &sample->point);
}

/* The rank that a sample gives when levels are lowered by `margin`. */
static int rank_of(const ink_listener_desc *desc, const ink_underfoot *ground,
                   const ink_sample *sample, double margin) {
    /* Paint has 8 bits, and a hit of exactly the minimum should count. */
    const double rounding = 0.501 / UINT8_MAX;
    const double paint = sample->paint[desc->layer];
    const double least = desc->min_intensity - ink_min(margin, desc->min_intensity / 2);
    if (paint == 0 || paint + rounding < least) {
        return INK_OUTSIDE;
    }
    const int tier = margin == 0
                         ? sample->tier[desc->layer]
                         : ink_cells_tier(ground->cells, cell_under(ground, sample), desc->layer,
                                          (uint32_t)(ink_min(paint + margin, 1) * INK_LEVEL_FULL));
    const bool short_of_tiers =
        tier == INK_NONE && desc->needs_tier && has_tiers(ground->cells->styles, desc->layer);
    return short_of_tiers ? INK_OUTSIDE : tier;
}

static int between(int value, int one_end, int other_end) {
    const int least = one_end < other_end ? one_end : other_end;
    const int most = one_end < other_end ? other_end : one_end;
    return value < least ? least : value > most ? most : value;
}

/* A rank is gained at its full level, and kept within the margin. */
static int rank_earned(const ink_listener_slot *slot, const ink_underfoot *ground,
                       const ink_sample *sample) {
    return between(slot->standing.rank, rank_of(&slot->desc, ground, sample, 0),
                   rank_of(&slot->desc, ground, sample, slot->desc.exit_margin));
}

static ink_sample read_under(const ink_listener_slot *slot, const ink_underfoot *ground,
                             ink_vec3 feet) {
    const double hop = slot->standing.rank == INK_OUTSIDE ? 0 : slot->desc.hop;
    return ground->read(ground->context, feet, units_of(ground, slot->desc.max_drop + hop));
}

static bool is_within(ink_vec3 one, ink_vec3 other, double distance) {
    const ink_vector apart = ink_subtract(ink_vector_from(one), ink_vector_from(other));
    return ink_dot(apart, apart) <= distance * distance;
}

/* No skin is underfoot, so a carrier's transform is all that moves it. */
static ink_mooring moor(const ink_underfoot *ground, ink_vec3 position, ink_surface surface) {
    const ink_body *body = ink_surfaces_find(ground->surfaces, surface);
    if (!body || !(body->flags & INK_SURFACE_MOVABLE)) {
        return (ink_mooring){.position = position};
    }
    const ink_affine to_rest = ink_affine_invert(&body->berth->to_world);
    return (ink_mooring){position, surface,
                         ink_affine_apply(&to_rest, ink_to_grid(ground->space, position))};
}

static ink_mooring carried(const ink_underfoot *ground, ink_mooring anchor) {
    const ink_body *body = ink_surfaces_find(ground->surfaces, anchor.carrier);
    if (body) {
        anchor.position =
            ink_from_grid(ground->space, ink_affine_apply(&body->berth->to_world, anchor.at_rest));
    }
    return anchor;
}

static ink_standing judge(const ink_listener_slot *slot, const ink_underfoot *ground) {
    const ink_standing *last = &slot->standing;
    const ink_sample here = read_under(slot, ground, slot->desc.position);
    const bool grounded = here.point.surface != 0;
    const ink_vec3 place = grounded ? here.point.position : slot->desc.position;
    const ink_mooring anchor = carried(ground, last->anchor);
    const bool near = is_within(place, anchor.position, units_of(ground, slot->desc.slack));
    const ink_cell *cell =
        grounded ? ink_cells_find(ground->cells, cell_under(ground, &here), slot->desc.layer)
                 : NULL;
    const int earned = rank_earned(slot, ground, &here);
    ink_standing next = {.anchor = anchor,
                         .surface = here.point.surface,
                         .intensity = here.paint[slot->desc.layer],
                         .style = cell ? cell->style : INK_NONE,
                         .rank = earned,
                         .wary = last->wary && near};
    if (near && (earned < last->rank || (earned > last->rank && last->wary))) {
        const ink_sample there = read_under(slot, ground, anchor.position);
        next.rank = between(rank_earned(slot, ground, &there), earned, last->rank);
    }
    if (next.rank == earned && (earned != last->rank || !next.wary)) {
        next.anchor = moor(ground, place, here.point.surface);
        /* An anchor in the air would never find the paint that it lands in. */
        next.wary = grounded && earned < last->rank;
    }
    return next;
}

/* Needs room for one event. */
static void take_next(const ink_listeners *listeners, ink_listener_slot *slot, ink_events *events) {
    const ink_standing *next = &slot->next;
    if (next->rank != slot->standing.rank) {
        const int32_t type = next->rank == INK_OUTSIDE            ? INK_EVENT_ZONE_EXIT
                             : slot->standing.rank == INK_OUTSIDE ? INK_EVENT_ZONE_ENTER
                                                                  : INK_EVENT_ZONE_TIER;
        ink_events_push(events, &(ink_event){.type = type,
                                             .layer = slot->desc.layer,
                                             .style = next->style,
                                             .surface = next->surface,
                                             .position = slot->desc.position,
                                             .intensity = next->intensity,
                                             .instigator = slot->desc.owner,
                                             .tier = ink_standing_tier(next),
                                             .listener = ink_listeners_handle(listeners, slot),
                                             .previous_tier = ink_standing_tier(&slot->standing)});
    }
    slot->standing = *next;
}

bool ink_listeners_poll(ink_listeners *listeners, const ink_underfoot *ground, ink_events *events) {
    size_t changes = 0;
    for (size_t index = 0; index < listeners->slots.count; index++) {
        ink_listener_slot *slot = &listeners->slots.items[index];
        if (slot->live) {
            slot->next = judge(slot, ground);
            changes += slot->next.rank != slot->standing.rank;
        }
    }
    if (!ink_events_reserve(events, changes)) {
        return false;
    }
    for (size_t index = 0; index < listeners->slots.count; index++) {
        if (listeners->slots.items[index].live) {
            take_next(listeners, &listeners->slots.items[index], events);
        }
    }
    return true;
}

/* Polls that a long step has missed would all find the same, so one stands for them. */
bool ink_listeners_advance(ink_listeners *listeners, const ink_underfoot *ground,
                           ink_events *events, double seconds, double period) {
    /* So that six sixtieths make a tenth, however they were rounded. */
    const double grace = period * 1e-5;
    const double waited = listeners->waited + seconds;
    const bool due = waited + grace >= period;
    if (due && !ink_listeners_poll(listeners, ground, events)) {
        return false;
    }
    listeners->waited = due ? ink_max(fmod(waited + grace, period) - grace, 0) : waited;
    return true;
}

bool ink_listeners_expel(ink_listeners *listeners, ink_listener_slot *slot, ink_events *events) {
    if (!ink_events_reserve(events, slot->standing.rank != INK_OUTSIDE)) {
        return false;
    }
    slot->next = ink_standing_outside();
    take_next(listeners, slot, events);
    return true;
}
