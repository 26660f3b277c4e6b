/* Keeps points apart. A point stays if no candidate of its surface that comes at a lower density is
 * too near it. That looks at neither paint nor other survivors, so each cell can settle it alone,
 * and more paint or density never takes a point away. */
#ifndef INK_SCATTER_SPACING_H
#define INK_SCATTER_SPACING_H

#include "scatter/bed.h"

/* Returns those of the `alive` points that are `distance` voxels from this source's earlier ones.
 */
uint64_t ink_space_out(const ink_bed *bed, const ink_source *source, double distance,
                       const ink_site_point *points, uint64_t alive);

#endif
