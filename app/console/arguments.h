/* Turns a call's arguments into values. `name` is as in the usage. An argument that was left out
 * leaves its value as it is, and that is no failure. */
#ifndef APP_CONSOLE_ARGUMENTS_H
#define APP_CONSOLE_ARGUMENTS_H

#include "console/call.h"

/* NULL if it was left out. */
const char *console_text(const console_call *call, const char *name);
bool console_has(const console_call *call, const char *name);

/* Every value of an option that repeats. Returns how many. */
uint32_t console_texts(const console_call *call, const char *name,
                       const char *texts[CONSOLE_MAX_WORDS]);

bool console_number(console_call *call, const char *name, double *number);
bool console_positive(console_call *call, const char *name, double *number);
bool console_float(console_call *call, const char *name, float *number);
bool console_whole(console_call *call, const char *name, uint64_t most, uint64_t *number);
bool console_vector(console_call *call, const char *name, ink_vec3 *vector);
/* Every value of an option that repeats. */
bool console_vectors(console_call *call, const char *name, ink_vec3 *vectors, uint32_t *count);

/* The key that the world knows a viewer, a ban or a room of this name by. */
uint64_t console_key(const console_call *call, const char *name);

bool console_id(console_call *call, const char *name, ink_instance_id *id);
bool console_size(console_call *call, const char *name, uint32_t *width, uint32_t *height);

/* `choices` ends with NULL. */
bool console_choice(console_call *call, const char *name, const char *const *choices,
                    int32_t *choice);

/* Two vectors, both or neither. */
bool console_box(console_call *call, const char *min_name, const char *max_name, ink_box *box);

/* Relative to the script's folder. */
bool console_path(console_call *call, const char *name, char path[PATH_MAX]);

bool console_find_layer(console_call *call, const char *text, int32_t *layer);
bool console_layer(console_call *call, const char *name, int32_t *layer);
bool console_tile_layer(console_call *call, const char *name, int32_t *layer);

/* A paint layer, a tile layer, or one of each. The other is INK_NONE. */
bool console_find_any_layer(console_call *call, const char *text, int32_t *layer,
                            int32_t *tile_layer);
bool console_style(console_call *call, const char *name, int32_t layer, int32_t *style);
bool console_object(console_call *call, const char *name, scene_object **object);
bool console_loaded_object(console_call *call, const char *name, scene_object **object);

/* Sets a field of the core's table in `desc`. */
bool console_field(console_call *call, const char *name, const ink_field *field, void *desc);

#endif
