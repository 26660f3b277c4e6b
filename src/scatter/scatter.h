/* Regrows the cells that have changed, on the host's threads and within a budget. */
#ifndef INK_SCATTER_SCATTER_H
#define INK_SCATTER_SCATTER_H

#include "base/jobs.h"
#include "instance/store.h"
#include "paint/changes.h"
#include "scatter/grow.h"

/* Spends cells from the budget. False if memory ran out; the cells that remain then wait. */
bool ink_scatter_update(const ink_soil *soil, ink_changes *changes, ink_store *store,
                        const ink_jobs *jobs, uint32_t *budget);

#endif
