/* The layers' looks as a small texture, a row a layer, so that materials spend no uniforms. */
#ifndef INK_VIEW_LOOKS_H
#define INK_VIEW_LOOKS_H

#include "view/mirror.h"
#include "view/views.h"

/* Free the mirror whether or not this succeeds. */
bool ink_looks_init(ink_mirror *mirror, ink_memory *memory);

/* Rewrites the rows that have changed. */
void ink_looks_refresh(ink_mirror *mirror, const ink_view_sources *sources);

#endif
