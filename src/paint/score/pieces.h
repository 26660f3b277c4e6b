/* Cuts faces into the pieces that a cell's score counts. The areas of a face's fine pieces add up
 * exactly to that of its one coarse piece, so the score does not show how a brick is stored. */
#ifndef INK_PAINT_SCORE_PIECES_H
#define INK_PAINT_SCORE_PIECES_H

#include "surface/slant.h"
#include "surface/surfaces.h"

enum { INK_AREA_ONE = 1 << 16 }; /* in a square voxel */

typedef struct ink_piece {
    const ink_body *body;
    ink_vector center; /* in the cell's u, v and depth */
    int64_t quarter_area;
    int slope;
    bool level; /* its depth hardly changes across the cell */
    bool fine;
} ink_piece;

typedef bool (*ink_piece_visitor)(void *context, const ink_piece *piece);

typedef struct ink_cutting {
    const ink_surfaces *surfaces;
    ink_key key;
    const ink_body *only;  /* or NULL for every surface */
    const ink_bounds *box; /* or NULL for all of the cell */
    bool fine;             /* a piece per column of voxels, rather than per face */
    /* Those that a uniform brick holds. A face that reads both these and others is cut finely. */
    uint32_t depths;
    const ink_slant *slant; /* keeps only what lies in it too, unless it is NULL */
} ink_cutting;

/* Every bit of every face is in exactly one cell: that of its cube and its dominant facing. */
bool ink_pieces_visit(const ink_cutting *cutting, ink_piece_visitor visitor, void *context);

#endif
