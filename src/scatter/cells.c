/* Moves cells up and down their styles' tiers. */
#include "scatter/cells.h"

#include "paint/apron.h"

bool ink_cells_follow(ink_cells *cells, ink_key key, int layer, int style, uint8_t intensity) {
    key = ink_key_with(key, layer);
    ink_cell *cell = ink_table_find(&cells->table, key);
    if (style == INK_SAME_STYLE) {
        style = cell ? cell->style : INK_NONE;
    }
    if (style == INK_NONE || intensity == 0) {
        if (cell) {
            ink_table_remove(&cells->table, cell);
        }
        return cell != NULL;
    }
    const bool restyled = !cell || cell->style != style;
    cell = cell ? cell : ink_table_insert(&cells->table, key);
    const int before = restyled ? 0 : cell->reached;
    cell->style = (uint8_t)style;
    cell->reached = (uint8_t)ink_style_climb(ink_cell_style(cells, cell), before, intensity);
    return restyled || cell->reached != before;
}

int ink_cells_tier(const ink_cells *cells, ink_key key, int layer, uint32_t level) {
    const ink_cell *cell = ink_cells_find(cells, key, layer);
    return cell ? ink_style_tier(ink_cell_style(cells, cell), cell->reached,
                                 level >> INK_LEVEL_SHIFT)
                : INK_NONE;
}

const ink_brush *ink_cells_brush(const ink_cells *cells, ink_key key, int layer, int style) {
    const ink_cell *cell = style == INK_NONE ? NULL : ink_cells_find(cells, key, layer);
    for (int reached = cell && cell->style == style ? cell->reached : 0; reached > 0; reached--) {
        const ink_tier *tier = &ink_cell_style(cells, cell)->tiers.items[reached - 1];
        if (tier->has_brush) {
            return &tier->brush;
        }
    }
    return NULL;
}
