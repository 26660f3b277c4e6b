/* A uniform cell keeps no probes, so that a fill costs little memory. Its faces are cut to add its
 * area to the totals, and cut again to take that away before its paint, faces or filters change. */
#include "paint/score/score.h"

typedef struct counting {
    ink_score *score;
    const ink_body *only; /* or NULL */
    uint32_t layers;
    int sign;
    ink_judge *judge;
    bool fine; /* some face was cut finely */
} counting;

static bool count_piece(void *context, const ink_piece *piece) {
    counting *work = context;
    work->fine |= piece->fine;
    ink_probe probe = ink_probe_for(piece);
    probe.owners = ink_judge_probe(work->judge, &probe, piece->body->owning_layers);
    ink_score_count(work->score, &probe, work->sign);
    return true;
}

static void count_cell(counting work, ink_brick *brick) {
    ink_judge judge;
    ink_judge_begin(&judge, *work.score->kernels, brick);
    work.judge = &judge;
    const ink_cutting cutting = {.surfaces = work.score->surfaces,
                                 .key = brick->key,
                                 .only = work.only,
                                 .depths = brick->depths};
    (void)ink_pieces_visit(&cutting, count_piece, &work);
    brick->place |= work.fine ? INK_TALLIED | INK_TALLIED_BY_VALUE : INK_TALLIED;
}

void ink_score_tally(ink_score *score, ink_brick *brick) {
    if (ink_brick_is_uniform(brick) && !ink_brick_is_tallied(brick) &&
        brick->voxels[0] >= INK_LEAST_OWNING) {
        count_cell((counting){.score = score, .sign = 1}, brick);
        score->tallied++;
    }
}

void ink_score_untally(ink_score *score, ink_brick *brick) {
    if (ink_brick_is_tallied(brick)) {
        count_cell((counting){.score = score, .sign = -1}, brick);
        brick->place = 0;
        score->tallied--;
    }
}

static bool count_if_tallied(void *context, void *entry) {
    const counting *work = context;
    ink_brick *brick = entry;
    if (ink_brick_is_tallied(brick) && (brick->layers & work->layers)) {
        count_cell(*work, brick);
    }
    return true;
}

void ink_score_tally_body(ink_score *score, const ink_body *body, const ink_bounds *within,
                          uint32_t layers, int sign) {
    const ink_cubes cubes = ink_cubes_touching(ink_bounds_meet(body->geometry.bounds, *within));
    counting work = {.score = score, .only = body, .layers = layers, .sign = sign};
    if (score->tallied > 0 && layers != 0) {
        (void)ink_table_visit(&score->canvas->bricks, &cubes, count_if_tallied, &work);
    }
}
