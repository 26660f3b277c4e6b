/* What history has left in each cell, for each layer: its style, and how many tiers it has reached.
 * This is replicated state, and changes only inside an edit. */
#ifndef INK_SCATTER_CELLS_H
#define INK_SCATTER_CELLS_H

#include "base/table.h"
#include "scatter/styles.h"

/* It exists while the cell holds the layer, and the last paint there had a style. */
typedef struct ink_cell {
    ink_key key; /* its number is the layer */
    uint8_t style;
    uint8_t reached;
} ink_cell;

typedef struct ink_cells {
    const ink_styles *styles;
    ink_table table;
} ink_cells;

/* In place of a style: whichever the cell has. */
enum { INK_SAME_STYLE = -2 };

static inline const ink_cell *ink_cells_find(const ink_cells *cells, ink_key key, int layer) {
    return ink_table_find(&cells->table, ink_key_with(key, layer));
}

static inline const ink_style *ink_cell_style(const ink_cells *cells, const ink_cell *cell) {
    return &cells->styles->of_layer[ink_key_number(cell->key)].items[cell->style];
}

/* Follows a change of a layer's paint, and says if anything changed. Giving a cell a style needs
 * room in the table. */
bool ink_cells_follow(ink_cells *cells, ink_key key, int layer, int style, uint8_t intensity);

/* The highest tier that grows where the layer has this level, or INK_NONE. */
int ink_cells_tier(const ink_cells *cells, ink_key key, int layer, uint32_t level);

/* The brush of the highest tier that has one and that the cell has reached in this style, or NULL.
 */
const ink_brush *ink_cells_brush(const ink_cells *cells, ink_key key, int layer, int style);

#endif
