/* A few marks for each surface that has its own canvas. They outlast unloading, as paint does. */
#ifndef INK_VIEW_PRIMITIVE_DATA_H
#define INK_VIEW_PRIMITIVE_DATA_H

#include "inkfield/view.h"
#include "paint/splat.h"
#include "surface/selection.h"

typedef struct ink_primitive_data {
    ink_primitive_data_desc desc; /* of no marks while the view is off */
    ink_table lists;              /* by surface key */
} ink_primitive_data;

/* Empties it, and turns it off if `desc` is NULL. */
void ink_primitive_data_reset(ink_primitive_data *data, ink_memory *memory,
                              const ink_primitive_data_desc *desc);

/* Makes room for so many surfaces to get their first mark. Nothing else allocates. */
bool ink_primitive_data_reserve(ink_primitive_data *data, ink_memory *memory, size_t surfaces);

/* Erasing weakens the marks whose centres it holds. */
void ink_primitive_data_splat(ink_primitive_data *data, const ink_body *body,
                              const ink_splat *splat);

/* An area edit. Unless it fills, it takes from a layer or all, and gives to one or INK_NONE. */
typedef struct ink_repainting {
    bool fills;
    int from, to;
    float amount;
} ink_repainting;
void ink_primitive_data_repaint(ink_primitive_data *data, const ink_surfaces *surfaces,
                                const ink_selection *selection, const ink_repainting *edit);

void ink_primitive_data_forget(ink_primitive_data *data, uint64_t key);
void ink_primitive_data_forget_berth(ink_primitive_data *data, ink_bounds berth);
void ink_primitive_data_forget_all(ink_primitive_data *data, ink_memory *memory);
void ink_primitive_data_write(const ink_primitive_data *data, const ink_body *body, float *floats);

#endif
