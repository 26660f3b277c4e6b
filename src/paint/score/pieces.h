/* Cuts faces into the pieces that a cell's score counts. */
#ifndef INK_PAINT_SCORE_PIECES_H
#define INK_PAINT_SCORE_PIECES_H

#include "surface/surfaces.h"

typedef struct ink_piece {
    const ink_body *body;
    ink_vector center; /* in the cell's u, v and depth */
    double area;       /* square voxels */
    int slope;
    bool level; /* its depth hardly changes across the cell */
} ink_piece;

typedef bool (*ink_piece_visitor)(void *context, const ink_piece *piece);

typedef struct ink_cutting {
    const ink_surfaces *surfaces;
    ink_key key;
    const ink_body *only;  /* or NULL for every surface */
    const ink_bounds *box; /* or NULL for all of the cell */
    bool fine;             /* a piece per column of voxels, rather than per face */
} ink_cutting;

/* Every bit of every face is in exactly one cell: that of its cube and its dominant facing. */
bool ink_pieces_visit(const ink_cutting *cutting, ink_piece_visitor visitor, void *context);

#endif
