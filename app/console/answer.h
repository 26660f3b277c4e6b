/* Builds a call's JSON answer. A function that takes a json_t takes over its reference. */
#ifndef APP_CONSOLE_ANSWER_H
#define APP_CONSOLE_ANSWER_H

#include "common/json.h"
#include "console/call.h"

void console_put(console_call *call, const char *key, json_t *value);

void console_put_count(console_call *call, const char *key, uint64_t count);

/* Rounded to six decimals: a micrometre, and no noise from floats. */
json_t *console_json_number(double number);
json_t *console_json_vector(ink_vec3 vector);
json_t *console_json_normal(const float normal[3]);

/* Null for INK_NONE and for no surface. */
json_t *console_json_layer(const console_call *call, int32_t layer);
json_t *console_json_surface(const console_call *call, ink_surface surface);
json_t *console_json_style(const console_call *call, int32_t layer, int32_t style);
json_t *console_json_tier(int32_t tier);
json_t *console_json_mesh(const console_call *call, int32_t mesh);
json_t *console_json_asset(const console_call *call, int32_t asset);

/* Strings, since a JSON number cannot hold 64 bits. */
json_t *console_json_id(ink_instance_id id);
json_t *console_json_whole(uint64_t number);

/* Adds "layer", "style" and "tier". */
void console_set_tier(const console_call *call, json_t *object, int32_t layer, int32_t style,
                      int32_t tier);

/* Makes "layer" a tile layer's name, unless that is INK_NONE. */
void console_set_tile_layer(const console_call *call, json_t *object, int32_t tile_layer);

/* The same fields in a list and in an event. A rider is given where it is now. */
json_t *console_json_instance(const console_call *call, const ink_instance *given);
json_t *console_json_decal(const console_call *call, const ink_decal *given);

/* "position", "normal" and "surface". */
void console_put_point(console_call *call, const ink_point *point);

/* Starts a list that is written out as it grows, since millions of JSON objects would not fit in
 * memory. An answer has one at most. */
bool console_list_begin(console_call *call, const char *key);
void console_list_add(console_call *call, size_t index, json_t *element);

/* Ends the list, and returns the answer as one line from malloc, or NULL. */
char *console_answer_finish(console_call *call);

#endif
