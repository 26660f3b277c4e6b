/* Sows the cells round some points again, and drops the points that an earlier one crowds. */
#include "scatter/spacing.h"

typedef struct entrant {
    ink_vector position; /* from the bed's corner */
    double arrival;      /* the density at which it comes, in ranks on a flat cell */
    uint32_t seed;
} entrant;

typedef struct contest {
    const ink_bed *bed;
    const ink_source *source;
    double distance;
    entrant entrants[INK_POINTS_AT_ONCE];
    uint64_t alive;    /* of one surface */
    ink_bounds around; /* in grid space */
    double last_arrival;
} contest;

static entrant entrant_of(const contest *judging, ink_key key, const ink_site_point *point) {
    const ink_vector corner =
        ink_subtract(ink_cube_corner(key.cube), ink_cube_corner(judging->bed->key.cube));
    return (entrant){ink_add(corner, ink_point_offset(point, ink_key_facing(key))),
                     point->rank * point->sheet->flatness, point->seed};
}

/* One candidate may land on two sheets, one above the other. Then the lower is the earlier. */
static bool is_earlier(const entrant *rival, const entrant *own, int depth_axis) {
    const double same_place = 1e-3;
    if (rival->seed == own->seed &&
        fabs(rival->position.at[depth_axis] - own->position.at[depth_axis]) < same_place) {
        return false;
    }
    if (rival->arrival != own->arrival) {
        return rival->arrival < own->arrival;
    }
    return rival->seed != own->seed ? rival->seed < own->seed
                                    : rival->position.at[depth_axis] < own->position.at[depth_axis];
}

static void challenge(contest *judging, const entrant *rival) {
    const ink_bounds spot =
        ink_bounds_at(ink_add(rival->position, ink_cube_corner(judging->bed->key.cube)));
    const int depth_axis = ink_depth_axis(ink_key_facing(judging->bed->key));
    for (uint64_t left = ink_bounds_overlap(&spot, &judging->around) ? judging->alive : 0; left;) {
        const int index = ink_take_wide_bit(&left);
        const ink_vector gap = ink_subtract(rival->position, judging->entrants[index].position);
        if (ink_dot(gap, gap) < judging->distance * judging->distance &&
            is_earlier(rival, &judging->entrants[index], depth_axis)) {
            judging->alive &= ~((uint64_t)1 << index);
        }
    }
}

static void challenge_from(contest *judging, const ink_sheet *sheet, ink_key key) {
    const ink_kernels *kernels = judging->bed->soil->kernels;
    const uint32_t column = ink_source_column(judging->source, key);
    const uint32_t quota = (uint32_t)ink_min(ink_sheet_quota(sheet, judging->source->per_cell),
                                             judging->last_arrival / sheet->flatness + 2);
    for (uint32_t first = 0; first * INK_RANK_ONE < quota && judging->alive;
         first += INK_CANDIDATES) {
        ink_candidates candidates;
        ink_site_point points[INK_CANDIDATES];
        kernels->draw(column, first, &candidates);
        const uint32_t count = ink_sheet_land(sheet, kernels, &candidates, quota, quota, points);
        for (uint32_t index = 0; index < count; index++) {
            const entrant rival = entrant_of(judging, key, &points[index]);
            challenge(judging, &rival);
        }
    }
}

static bool challenge_from_face(void *context, const ink_face *face) {
    contest *judging = context;
    const ink_soil *soil = judging->bed->soil;
    const ink_cubes cubes =
        ink_cubes_touching(ink_bounds_meet(ink_triangle_bounds(&face->triangle), judging->around));
    int32_t cube[3] = {cubes.min[0], cubes.min[1], cubes.min[2]};
    do {
        const ink_key key = ink_key_make(cube, ink_dominant_facing(face->normal));
        ink_sheet sheet;
        if (ink_sheet_make(&sheet, face, key, soil->surfaces->space->up_axis) &&
            ink_source_admits(judging->source, soil, sheet.body, sheet.normal, sheet.slope)) {
            challenge_from(judging, &sheet, key);
        }
    } while (judging->alive && ink_cubes_next(&cubes, cube));
    return judging->alive != 0;
}

uint64_t ink_space_out(const ink_bed *bed, const ink_source *source, double distance,
                       const ink_site_point *points, uint64_t alive) {
    /* A point with this many earlier ones expected within the distance has next to no chance. */
    const double hopeless = 12;
    const double pi = 3.14159;
    if (distance == 0) {
        return alive;
    }
    distance *= ink_body_detail(bed->berthed);
    const double latest = hopeless / (pi * distance * distance) * INK_SLICE * INK_RANK_ONE;
    contest judging = {.bed = bed, .source = source, .distance = distance};
    uint64_t kept = 0;
    while (alive) {
        uint64_t left = alive;
        const ink_body *body = points[ink_take_wide_bit(&left)].sheet->body;
        judging.alive = 0;
        judging.last_arrival = 0;
        judging.around = ink_bounds_empty();
        for (left = alive; left;) {
            const int index = ink_take_wide_bit(&left);
            const entrant own = entrant_of(&judging, bed->key, &points[index]);
            alive &= ~((uint64_t)(points[index].sheet->body == body) << index);
            if (points[index].sheet->body == body && own.arrival <= latest) {
                judging.entrants[index] = own;
                judging.alive |= (uint64_t)1 << index;
                judging.last_arrival = ink_max(judging.last_arrival, own.arrival);
                judging.around = ink_bounds_join(
                    judging.around,
                    ink_bounds_grow(ink_bounds_at(ink_bed_position(bed, &points[index])),
                                    distance));
            }
        }
        if (judging.alive) {
            (void)ink_body_visit_faces(body, &judging.around, challenge_from_face, &judging);
        }
        kept |= judging.alive;
    }
    return kept;
}
