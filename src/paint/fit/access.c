/* Finds which sample points a source sees, and which it reaches by way of one relay point. Back
 * faces block like any others. */
#include "paint/fit/fit.h"

enum { RELAYS = 12 };

#define SHORT 0.5257311121191336
#define LONG 0.85065080835204
/* The corners of an icosahedron. */
static const ink_vector RELAY_DIRECTIONS[RELAYS] = {
    {{0, SHORT, LONG}},  {{0, -SHORT, -LONG}}, {{SHORT, LONG, 0}},  {{-SHORT, -LONG, 0}},
    {{LONG, 0, SHORT}},  {{-LONG, 0, -SHORT}}, {{0, SHORT, -LONG}}, {{0, -SHORT, LONG}},
    {{SHORT, -LONG, 0}}, {{-SHORT, LONG, 0}},  {{-LONG, 0, SHORT}}, {{LONG, 0, -SHORT}},
};

static ink_sight_line line_along(ink_vector path) {
    return (ink_sight_line){{(float)path.at[0], (float)path.at[1], (float)path.at[2]}, 1, INK_NONE};
}

static void look(const ink_fitter *fitter, const ink_kernels *kernels, ink_vector from,
                 ink_sight_line *lines, uint32_t count) {
    const float origin[3] = {(float)from.at[0], (float)from.at[1], (float)from.at[2]};
    if (count > 0) {
        kernels->look(fitter->blocks.items, fitter->blocks.count, origin, lines, count);
    }
}

ink_sight_line ink_fit_look_along(const ink_fitter *fitter, const ink_kernels *kernels,
                                  ink_vector from, ink_vector path) {
    ink_sight_line line = line_along(path);
    look(fitter, kernels, from, &line, 1);
    return line;
}

/* Looks from one place at a source's points that are still unreachable, face it, and are within
 * range. Returns how many of that source's points remain unreachable. */
static uint32_t reach_from(ink_fitter *fitter, const ink_kernels *kernels, int source,
                           ink_vector from, double range, ink_access access) {
    ink_sight_line lines[INK_FIT_POINTS];
    ink_fit_point *ends[INK_FIT_POINTS];
    bool facing[INK_FIT_POINTS];
    uint32_t count = 0;
    uint32_t unreachable = 0;
    for (size_t index = 0; index < fitter->points.count; index++) {
        ink_fit_point *point = &fitter->points.items[index];
        if (point->source != source || point->access != INK_UNREACHABLE) {
            continue;
        }
        const ink_vector normal = fitter->faces.items[point->face].normal;
        const ink_vector path =
            ink_subtract(ink_along(point->position, normal, INK_FIT_CLEARANCE), from);
        unreachable++;
        lines[count] = line_along(path);
        ends[count] = point;
        facing[count] = ink_dot(path, normal) < 0 && ink_dot(path, path) < range * range;
        /* The source looks at every point, to learn what stands in the way. */
        count += facing[count] | (access == INK_VISIBLE);
    }
    look(fitter, kernels, from, lines, count);
    for (uint32_t index = 0; index < count; index++) {
        if (facing[index] && lines[index].blocker == INK_NONE) {
            ends[index]->access = access;
            unreachable--;
        } else if (access == INK_VISIBLE) {
            ends[index]->blocker = lines[index].blocker;
        }
    }
    return unreachable;
}

/* How far one can go from a source before faces might be missing from the fitter's list. */
static double distance_to_horizon(const ink_fitter *fitter, int source, ink_vector direction) {
    const double share = source > 0 ? (double)source / (fitter->source_count - 1) : 0;
    const ink_vector from = ink_along(fitter->sources[source], fitter->sweep, -share);
    const double outward = ink_dot(from, direction);
    const double room = fitter->horizon * fitter->horizon - ink_dot(from, from);
    return room > 0 ? sqrt(outward * outward + room) - outward : 0;
}

static void relay_from(ink_fitter *fitter, const ink_kernels *kernels, int source) {
    const double farthest = 0.8;      /* of the outline */
    const double short_of_wall = 0.9; /* of the free distance */
    const ink_vector from = fitter->sources[source];
    ink_sight_line hops[RELAYS];
    double lengths[RELAYS];
    for (int relay = 0; relay < RELAYS; relay++) {
        lengths[relay] = ink_min(farthest * fitter->outline / short_of_wall,
                                 distance_to_horizon(fitter, source, RELAY_DIRECTIONS[relay]));
        hops[relay] = line_along(ink_scale(RELAY_DIRECTIONS[relay], lengths[relay]));
    }
    look(fitter, kernels, from, hops, RELAYS);
    for (int relay = 0; relay < RELAYS; relay++) {
        const double hop = lengths[relay] * hops[relay].share * short_of_wall;
        if (reach_from(fitter, kernels, source, ink_along(from, RELAY_DIRECTIONS[relay], hop),
                       2 * fitter->outline - hop, INK_RELAYED) == 0) {
            return;
        }
    }
}

void ink_fit_find_access(ink_fitter *fitter, const ink_kernels *kernels) {
    if (fitter->source_count > 1) {
        const double length_squared = ink_dot(fitter->sweep, fitter->sweep);
        for (size_t index = 0; index < fitter->points.count; index++) {
            ink_fit_point *point = &fitter->points.items[index];
            const double share = ink_dot(point->position, fitter->sweep) / length_squared;
            point->source = (int)ink_round(ink_clamp(share, 0, 1) * (fitter->source_count - 1));
        }
    }
    for (int source = 0; source < fitter->source_count; source++) {
        if (reach_from(fitter, kernels, source, fitter->sources[source], INFINITY, INK_VISIBLE) >
            0) {
            relay_from(fitter, kernels, source);
        }
        if (fitter->spared >> source & 1) {
            (void)reach_from(fitter, kernels, source, fitter->spares[source], INFINITY,
                             INK_RELAYED);
        }
    }
}
