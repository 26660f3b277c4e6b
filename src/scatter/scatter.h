/* Regrows the cells that have changed, on the host's threads and within a budget. */
#ifndef INK_SCATTER_SCATTER_H
#define INK_SCATTER_SCATTER_H

#include "base/jobs.h"
#include "paint/changes.h"
#include "scatter/grow.h"

typedef struct ink_scatter {
    ink_memory *memory;
    ink_store *stores[INK_STORES];
    ink_lots *lots;
    size_t share; /* instances that a cell is expected to need room for */
    uint64_t cells_grown;
    uint64_t graph_runs;
    uint64_t candidates;
    ink_table hushed; /* cells that are to raise no effects when they next grow */
} ink_scatter;

/* Spends cells from the budget. False if memory ran out; the cells that remain then wait. */
bool ink_scatter_update(ink_scatter *scatter, const ink_soil *soil, ink_changes *changes,
                        const ink_jobs *jobs, uint32_t *budget);

/* Brings the instant instances and decals of the last splat's cells up to date. If memory runs out,
 * an update does it. */
void ink_scatter_spawn(ink_scatter *scatter, const ink_soil *soil);

/* Hushes the cells that wait, from this place in their queue on, if there is memory for that. */
void ink_scatter_hush(ink_scatter *scatter, const ink_changes *changes, size_t first);

#endif
