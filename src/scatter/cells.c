/* Moves cells up and down their styles' tiers. */
#include "scatter/cells.h"

#include "base/hash.h"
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
    int tier = cell ? cell->reached - 1 : INK_NONE;
    while (tier >= 0 &&
           level >> INK_LEVEL_SHIFT < ink_cell_style(cells, cell)->tiers.items[tier].exit) {
        tier--;
    }
    return tier;
}

uint64_t ink_cells_hash(const ink_cells *cells) {
    uint64_t sum = 0;
    size_t cursor = 0;
    for (const ink_cell *cell; (cell = ink_table_next(&cells->table, &cursor));) {
        sum +=
            ink_mix(ink_mix_cell(ink_cell_style(cells, cell)->name_hash, cell->key), cell->reached);
    }
    return sum;
}
