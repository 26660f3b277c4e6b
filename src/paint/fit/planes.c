/* Greedily picks the planes that cut the most unreachable points and the fewest others. */
#include "paint/fit/fit.h"

enum {
    MAX_CANDIDATES = 32,
    MOST_PARTINGS = 24,
    STRIDE = 37,
    WORDS = INK_FIT_POINTS / 32,
    ACCESSES = INK_VISIBLE + 1
};

/* What cutting one point is worth. Bare paint in plain sight looks far worse than a leak. */
static const int WORTH[ACCESSES] = {
    [INK_UNREACHABLE] = 1, [INK_ASTRAY] = 12, [INK_RELAYED] = -1, [INK_VISIBLE] = -24};
static const int WORTH_OF_CENTER = -100;

/* A plane this many voxels in front of a face leaves it reading no paint. */
static const double CLEAR_OF_A_FACE = 3;

typedef struct point_set {
    uint32_t words[WORDS];
} point_set;

typedef struct candidate {
    ink_vector normal;
    double offset;
    point_set cut;
    uint32_t cuts_center; /* the centre's facing as a bit, if it does */
} candidate;

typedef struct chooser {
    const ink_fitter *fitter;
    uint8_t facings[INK_FIT_POINTS];
    point_set uncut;
    int count;
    candidate candidates[MAX_CANDIDATES];
} chooser;

/* Unless a candidate is much the same. */
static void propose_plane(chooser *choosing, ink_vector normal, double offset, double same_offset) {
    const double same_direction = 0.995;
    for (int index = 0; index < choosing->count; index++) {
        const candidate *other = &choosing->candidates[index];
        if (ink_dot(other->normal, normal) > same_direction &&
            fabs(other->offset - offset) < same_offset) {
            return;
        }
    }
    if (choosing->count < MAX_CANDIDATES) {
        choosing->candidates[choosing->count++] = (candidate){.normal = normal, .offset = offset};
    }
}

/* Takes a face's plane, turned toward the source. */
static void propose(chooser *choosing, int32_t face_index, ink_vector source) {
    const double same_offset = 0.1;
    if (face_index == INK_NONE || choosing->count == MAX_CANDIDATES) {
        return;
    }
    const ink_fit_face *face = &choosing->fitter->faces.items[face_index];
    const ink_vector corner = face->triangle.corners[0];
    const bool behind = ink_dot(ink_subtract(source, corner), face->normal) < 0;
    const ink_vector normal = ink_scale(face->normal, behind ? -1 : 1);
    propose_plane(choosing, normal, ink_dot(corner, normal), same_offset);
}

/* Two planes with all strays behind them: one just so, and one far enough for those that face it.
 */
static void propose_parting(chooser *choosing, ink_vector normal) {
    const double clearances[] = {CLEAR_OF_A_FACE, 1};
    const ink_fitter *fitter = choosing->fitter;
    double foremost = -INFINITY;
    for (size_t index = 0; index < fitter->points.count; index++) {
        if (fitter->points.items[index].access == INK_ASTRAY) {
            foremost = ink_max(foremost, ink_dot(fitter->points.items[index].position, normal));
        }
    }
    for (size_t index = 0; index < INK_COUNT_OF(clearances) && ink_largest_part(normal) > 0;
         index++) {
        propose_plane(choosing, normal, foremost + clearances[index], 0.5);
    }
}

/* Strays lie behind no face, so the planes that part them from the hit run through the air. */
static void propose_partings(chooser *choosing, ink_vector anchor) {
    const ink_fitter *fitter = choosing->fitter;
    ink_vector toward = {{0, 0, 0}};
    for (size_t index = 0; index < fitter->points.count; index++) {
        if (fitter->points.items[index].access == INK_ASTRAY) {
            toward = ink_add(toward, ink_subtract(anchor, fitter->points.items[index].position));
        }
    }
    propose_parting(choosing, ink_unit(toward));
    for (size_t step = 0;
         step < INK_FIT_POINTS && choosing->count > 0 && choosing->count < MOST_PARTINGS; step++) {
        const size_t index = step * STRIDE % INK_FIT_POINTS;
        if (index >= fitter->points.count || fitter->points.items[index].access != INK_ASTRAY) {
            continue;
        }
        const ink_fit_point *point = &fitter->points.items[index];
        const ink_vector normal = fitter->faces.items[point->face].normal;
        const ink_vector way = ink_unit(ink_subtract(anchor, point->position));
        propose_plane(choosing, way, ink_dot(point->position, way) + CLEAR_OF_A_FACE, 0.5);
        if (ink_dot(normal, way) > 0) {
            propose_parting(choosing, normal);
        }
    }
}

/* The faces that block come first, and then those that the points lie on. A stride that shares no
 * factor with the count spreads the candidates over the whole splat if they run out. */
static void propose_all(chooser *choosing) {
    const ink_fitter *fitter = choosing->fitter;
    for (int pass = 0; pass < 2; pass++) {
        for (size_t step = 0; step < INK_FIT_POINTS; step++) {
            const size_t index = step * STRIDE % INK_FIT_POINTS;
            if (index < fitter->points.count &&
                fitter->points.items[index].access == INK_UNREACHABLE) {
                const ink_fit_point *point = &fitter->points.items[index];
                propose(choosing, pass == 0 ? point->blocker : point->face,
                        fitter->sources[point->source]);
            }
        }
    }
}

static void find_cut(const chooser *choosing, candidate *plane, ink_vector anchor,
                     const ink_splat *splat) {
    /* A point reads the voxels behind it too, so one that should be painted suffers sooner. */
    const double reading_depth = 0.8;
    const uint32_t alike = ink_near_facings(plane->normal);
    double least[ACCESSES][INK_FACINGS];
    for (int facing = 0; facing < INK_FACINGS; facing++) {
        const double cut = plane->offset + ink_plane_clearance(alike, facing);
        least[INK_UNREACHABLE][facing] = cut;
        const double depth = ink_plane_is_across(alike, facing) ? 0 : reading_depth;
        least[INK_ASTRAY][facing] = cut - ink_max(1.6 * depth, reading_depth);
        least[INK_RELAYED][facing] = cut;
        least[INK_VISIBLE][facing] = cut + depth;
    }
    for (size_t index = 0; index < choosing->fitter->points.count; index++) {
        const ink_fit_point *point = &choosing->fitter->points.items[index];
        const double height = ink_dot(point->position, plane->normal);
        plane->cut.words[index / 32] |=
            (uint32_t)(height < least[point->access][choosing->facings[index]]) << index % 32;
    }
    const ink_vector normal = ink_direction_unpack(splat->normal);
    const int facing = ink_dominant_facing(normal);
    if (ink_largest_part(normal) > 0 &&
        ink_dot(anchor, plane->normal) < least[INK_VISIBLE][facing]) {
        plane->cuts_center = 1U << facing;
    }
}

/* Returns what the plane is worth with the best choice of facings. A facing in which it cuts no
 * point is included, since whatever the points missed behind a wall is most likely hidden too. */
static int appraise(const chooser *choosing, const candidate *plane, uint32_t *facings) {
    int worth[INK_FACINGS] = {0};
    uint32_t touched = plane->cuts_center;
    if (plane->cuts_center) {
        worth[ink_lowest_bit(plane->cuts_center)] = WORTH_OF_CENTER;
    }
    for (int word = 0; word < WORDS; word++) {
        for (uint32_t cut = plane->cut.words[word] & choosing->uncut.words[word]; cut;) {
            const int index = 32 * word + ink_take_bit(&cut);
            worth[choosing->facings[index]] += WORTH[choosing->fitter->points.items[index].access];
            touched |= 1U << choosing->facings[index];
        }
    }
    int total = 0;
    *facings = INK_ALL_FACINGS & ~touched;
    for (int facing = 0; facing < INK_FACINGS; facing++) {
        if (worth[facing] > 0) {
            total += worth[facing];
            *facings |= 1U << facing;
        }
    }
    return total;
}

static bool take_best(chooser *choosing, ink_splat *splat) {
    const candidate *best = NULL;
    uint32_t best_facings = 0;
    int best_worth = 0;
    for (int index = 0; index < choosing->count; index++) {
        uint32_t facings = 0;
        const int worth = appraise(choosing, &choosing->candidates[index], &facings);
        if (worth > best_worth) {
            best = &choosing->candidates[index];
            best_facings = facings;
            best_worth = worth;
        }
    }
    if (!best) {
        return false;
    }
    for (size_t index = 0; index < choosing->fitter->points.count; index++) {
        const uint32_t chosen = best_facings >> choosing->facings[index] & 1;
        choosing->uncut.words[index / 32] &= ~(best->cut.words[index / 32] & chosen << index % 32);
    }
    ink_plane *plane = &splat->planes[splat->plane_count++];
    ink_direction_pack(best->normal, plane->normal);
    plane->offset = (int32_t)ink_round(best->offset * INK_LENGTH_ONE);
    plane->facings = (uint8_t)best_facings;
    return true;
}

void ink_fit_choose_planes(const ink_fitter *fitter, ink_vector anchor, ink_splat *splat) {
    chooser choosing;
    choosing.fitter = fitter;
    choosing.count = 0;
    memset(&choosing.uncut, 0xFF, sizeof choosing.uncut);
    memset(choosing.facings, 0, sizeof choosing.facings);
    propose_partings(&choosing, anchor);
    propose_all(&choosing);
    if (choosing.count == 0) {
        return;
    }
    for (size_t index = 0; index < fitter->points.count; index++) {
        const ink_vector normal = fitter->faces.items[fitter->points.items[index].face].normal;
        choosing.facings[index] = (uint8_t)ink_dominant_facing(normal);
    }
    for (int index = 0; index < choosing.count; index++) {
        find_cut(&choosing, &choosing.candidates[index], anchor, splat);
    }
    while (splat->plane_count < INK_MAX_PLANES && take_best(&choosing, splat)) {
    }
}
