/* Landing and fitting read no paint, so the hits of a batch have them done ahead, on the host's
 * threads. Filters, painting and events then follow in order, as ever. */
#ifndef INK_WORLD_FORESIGHT_H
#define INK_WORLD_FORESIGHT_H

#include "world/hit.h"

enum { INK_FORESEEN_AT_ONCE = 64 };

/* For up to INK_FORESEEN_AT_ONCE hits that have been checked. The results last until the next call.
 * NULL if there are no threads, too few hits or no memory: the hits then need nothing of it. */
const ink_foresight *ink_foresee(ink_world *world, const ink_hit *hits, uint32_t first,
                                 uint32_t count);

#endif
