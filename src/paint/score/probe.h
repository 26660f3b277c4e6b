/* A probe stands for a voxel's worth of one surface, and remembers who owns each quarter of it. */
#ifndef INK_PAINT_SCORE_PROBE_H
#define INK_PAINT_SCORE_PROBE_H

#include "paint/apron.h"
#include "paint/score/pieces.h"

enum {
    INK_QUARTERS = 4,
    INK_NOBODY = INK_MAX_LAYERS,
    INK_PROBE_STEPS = 32,  /* in a voxel */
    INK_AREA_ONE = 1 << 16 /* in a square voxel */
};

typedef struct ink_probe {
    uint32_t slot;         /* of its surface */
    uint32_t quarter_area; /* of INK_AREA_ONE */
    uint8_t position[3];   /* in the cell's u, v and depth */
    uint8_t slope;
    uint8_t owners[INK_QUARTERS];
} ink_probe;

/* Owned by nobody so far. */
ink_probe ink_probe_for(const ink_piece *piece);

/* Reads owners from one cell's paint, exactly as a sample would. */
typedef struct ink_judge {
    const ink_brick *brick;
    ink_apron apron;
} ink_judge;

void ink_judge_begin(ink_judge *judge, const ink_canvas *canvas, ink_key key);
void ink_judge_probe(const ink_judge *judge, const ink_probe *probe, uint32_t layer_mask,
                     uint8_t owners[INK_QUARTERS]);

/* Whether it takes a probe per voxel to tell this brick's owners apart. */
static inline bool ink_brick_is_varied(const ink_brick *brick) {
    return brick && brick->capacity > 0;
}

#endif
