/* Sums the canvases of a selection, each at the size that it has in the world. */
#include "paint/score/score.h"

typedef struct area_survey {
    const ink_selection *part;
    double at_rest[3], in_world[3]; /* by the axis of a face's facing */
} area_survey;

static bool survey_face(void *context, const ink_face *face) {
    area_survey *survey = context;
    ink_polygon within;
    ink_vector center;
    if (ink_selection_has_face(survey->part, face) &&
        ink_selection_clip(survey->part, &face->triangle, &within)) {
        const int axis = ink_depth_axis(ink_dominant_facing(face->normal));
        const double area = ink_polygon_measure(&within, face->normal, &center);
        survey->at_rest[axis] += area;
        survey->in_world[axis] +=
            area * ink_length(ink_affine_normal(&face->body->berth->to_world, face->normal));
    }
    return true;
}

static void add_part(const ink_score *score, const ink_selection *part, double area, double factor,
                     ink_coverage *sum) {
    /* Nobody owns a body that hides every layer, but the totals may have yet to hear of it. */
    ink_selection counted = *part;
    counted.showing_any = 0;
    ink_tally tally;
    ink_score_measure(score, &counted, &tally);
    sum->area += area * factor;
    for (int layer = 0; layer < INK_MAX_LAYERS; layer++) {
        /* Probes round their areas, which must not make a share of more than the whole. */
        sum->owned[layer] += ink_min((double)tally.owned[layer] / INK_AREA_ONE, area) * factor;
    }
}

static void add_stretched_part(const ink_score *score, ink_selection part, ink_coverage *sum) {
    area_survey survey = {.part = &part};
    (void)ink_body_visit_faces(part.berthed, &part.box, survey_face, &survey);
    for (part.axis = 0; part.axis < 3; part.axis++) {
        const double area = survey.at_rest[part.axis];
        if (area > 0) {
            add_part(score, &part, area, survey.in_world[part.axis] / area, sum);
        }
    }
}

ink_coverage ink_score_coverage(const ink_score *score, const ink_selection *selection) {
    ink_roll roll;
    const ink_selection whole = ink_selection_with_roll(selection, score->surfaces, &roll);
    ink_coverage sum = {0};
    size_t cursor = 0;
    for (ink_selection part; ink_selection_next(&whole, score->surfaces, &cursor, &part);) {
        const ink_stretch stretch =
            part.berthed ? ink_affine_stretch(&part.berthed->berth->to_world) : (ink_stretch){1, 1};
        if (ink_stretch_is_even(stretch)) {
            add_part(score, &part, ink_selection_area(&part, score->surfaces),
                     stretch.least * stretch.most, &sum);
        } else {
            add_stretched_part(score, part, &sum);
        }
    }
    return sum;
}

ink_coverage ink_coverage_in_meters(ink_coverage coverage, const ink_space *space) {
    const double voxel_area = space->voxel_size * space->voxel_size;
    coverage.area *= voxel_area;
    for (int layer = 0; layer < INK_MAX_LAYERS; layer++) {
        coverage.owned[layer] *= voxel_area;
    }
    return coverage;
}
