/* Turns a call's arguments into values. */
#include "console/arguments.h"

#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

uint32_t console_texts(const console_call *call, const char *name,
                       const char *texts[CONSOLE_MAX_WORDS]) {
    uint32_t count = 0;
    for (uint32_t index = 0; index < call->argument_count; index++) {
        if (strcmp(call->arguments[index].name, name) == 0) {
            texts[count++] = call->arguments[index].value;
        }
    }
    return count;
}

const char *console_text(const console_call *call, const char *name) {
    const char *texts[CONSOLE_MAX_WORDS];
    return console_texts(call, name, texts) > 0 ? texts[0] : NULL;
}

bool console_has(const console_call *call, const char *name) {
    return console_text(call, name) != NULL;
}

static bool refuse(console_call *call, const char *name, const char *expected) {
    return console_fail(call, "%s must be %s, not \"%.80s\"", name, expected,
                        console_text(call, name));
}

/* Reads a finite number that `separator` follows, and moves past both. */
static bool scan_number(const char **text, char separator, double *number) {
    char *end = NULL;
    *number = strtod(*text, &end);
    bool found = end != *text && isfinite(*number);
    end += strspn(end, " ");
    *text = end + (*end != '\0');
    return found && *end == separator;
}

bool console_number(console_call *call, const char *name, double *number) {
    const char *text = console_text(call, name);
    if (text == NULL) {
        return true;
    }
    bool has_comma = strchr(text, ',') != NULL;
    return scan_number(&text, '\0', number) ||
           refuse(call, name,
                  has_comma ? "one number, with a point for decimals" : "a finite number");
}

bool console_positive(console_call *call, const char *name, double *number) {
    return console_number(call, name, number) &&
           (!console_has(call, name) || *number > 0 || refuse(call, name, "above 0"));
}

bool console_float(console_call *call, const char *name, float *number) {
    double wide = *number;
    if (!console_number(call, name, &wide)) {
        return false;
    }
    *number = (float)fmax(-FLT_MAX, fmin(wide, FLT_MAX));
    return true;
}

static bool scan_whole(const char **text, const char *separators, uint64_t most, uint64_t *number) {
    size_t digits = strspn(*text, "0123456789");
    errno = 0;
    *number = strtoull(*text, NULL, 10);
    char after = (*text)[digits];
    *text += digits + (after != '\0');
    bool separated = after == '\0' ? separators[0] == '\0' : strchr(separators, after) != NULL;
    return digits > 0 && errno == 0 && *number <= most && separated;
}

bool console_whole(console_call *call, const char *name, uint64_t most, uint64_t *number) {
    const char *text = console_text(call, name);
    if (text == NULL || scan_whole(&text, "", most, number)) {
        return true;
    }
    return console_fail(call, "%s must be a whole number from 0 to %" PRIu64 ", not \"%.80s\"",
                        name, most, console_text(call, name));
}

static bool scan_vector(console_call *call, const char *name, const char *text, ink_vec3 *vector) {
    const char *rest = text;
    return (scan_number(&rest, ',', &vector->x) && scan_number(&rest, ',', &vector->y) &&
            scan_number(&rest, '\0', &vector->z)) ||
           console_fail(call, "%s must be three finite numbers x,y,z, not \"%.80s\"", name, text);
}

bool console_vector(console_call *call, const char *name, ink_vec3 *vector) {
    return !console_has(call, name) || scan_vector(call, name, console_text(call, name), vector);
}

bool console_vectors(console_call *call, const char *name, ink_vec3 *vectors, uint32_t *count) {
    const char *texts[CONSOLE_MAX_WORDS];
    *count = console_texts(call, name, texts);
    bool valid = true;
    for (uint32_t index = 0; valid && index < *count; index++) {
        valid = scan_vector(call, name, texts[index], &vectors[index]);
    }
    return valid;
}

uint64_t console_key(const console_call *call, const char *name) {
    return scene_key(console_text(call, name));
}

bool console_id(console_call *call, const char *name, ink_instance_id *id) {
    enum { HALF_DIGITS = 16, DIGITS = 32, HEXADECIMAL = 16 };
    const char *text = console_text(call, name);
    if (text == NULL) {
        return true;
    }
    if (strspn(text, "0123456789abcdefABCDEF") != DIGITS || text[DIGITS] != '\0') {
        return refuse(call, name, "32 hexadecimal digits, as \"instances\" prints them");
    }
    char high[HALF_DIGITS + 1] = {0};
    memcpy(high, text, HALF_DIGITS);
    *id = (ink_instance_id){strtoull(high, NULL, HEXADECIMAL),
                            strtoull(text + HALF_DIGITS, NULL, HEXADECIMAL)};
    return true;
}

bool console_size(console_call *call, const char *name, uint32_t *width, uint32_t *height) {
    const char *text = console_text(call, name);
    uint64_t across = 0;
    uint64_t down = 0;
    if (text == NULL) {
        return true;
    }
    if (!scan_whole(&text, "xX", INT32_MAX, &across) || !scan_whole(&text, "", INT32_MAX, &down) ||
        across == 0 || down == 0) {
        return refuse(call, name, "two whole numbers above 0, as in 640x480");
    }
    *width = across;
    *height = down;
    return true;
}

static const char *choice_at(const void *choices, uint32_t index) {
    return ((const char *const *)choices)[index];
}

bool console_choice(console_call *call, const char *name, const char *const *choices,
                    int32_t *choice) {
    const char *text = console_text(call, name);
    for (int32_t index = 0; text != NULL && choices[index] != NULL; index++) {
        if (strcmp(choices[index], text) == 0) {
            *choice = index;
            return true;
        }
    }
    return text == NULL || console_fail_unknown(call, name, text, choice_at, choices);
}

bool console_box(console_call *call, const char *min_name, const char *max_name, ink_box *box) {
    if (console_has(call, min_name) != console_has(call, max_name)) {
        return console_fail(call, "%s= and %s= go together", min_name, max_name);
    }
    if (!console_vector(call, min_name, &box->min) || !console_vector(call, max_name, &box->max)) {
        return false;
    }
    const char *axis = box->min.x > box->max.x   ? "x"
                       : box->min.y > box->max.y ? "y"
                       : box->min.z > box->max.z ? "z"
                                                 : NULL;
    return axis == NULL || console_fail(call, "%s is above %s in %s", min_name, max_name, axis);
}

bool console_path(console_call *call, const char *name, char path[PATH_MAX]) {
    const char *text = console_text(call, name);
    const char *folder = call->console->folder;
    if (text == NULL) {
        return true;
    }
    bool joined = folder != NULL && text[0] != '/';
    int length = snprintf(path, PATH_MAX, "%s%s%s", joined ? folder : "", joined ? "/" : "", text);
    if (length >= PATH_MAX) {
        return console_fail(call, "%s is past the limit of %d bytes", name, PATH_MAX - 1);
    }
    /* Scripts written on Windows part their folders with backslashes. */
    for (char *slash = path + length - strlen(text); (slash = strchr(slash, '\\')) != NULL;) {
        *slash = '/';
    }
    return true;
}

static const char *layer_at(const void *world, uint32_t index) {
    return ink_layer_name(world, (int32_t)index);
}

bool console_find_layer(console_call *call, const char *text, int32_t *layer) {
    *layer = ink_layer_find(call->world, text);
    return *layer != INK_NONE || console_fail_unknown(call, "layer", text, layer_at, call->world);
}

bool console_layer(console_call *call, const char *name, int32_t *layer) {
    return !console_has(call, name) || console_find_layer(call, console_text(call, name), layer);
}

static const char *tile_layer_at(const void *world, uint32_t index) {
    return ink_tile_layer_name(world, (int32_t)index);
}

bool console_tile_layer(console_call *call, const char *name, int32_t *layer) {
    const char *text = console_text(call, name);
    *layer = text != NULL ? ink_tile_layer_find(call->world, text) : *layer;
    return text == NULL || *layer != INK_NONE ||
           console_fail_unknown(call, "tile layer", text, tile_layer_at, call->world);
}

static const char *any_layer_at(const void *world, uint32_t index) {
    const uint32_t count = (uint32_t)ink_layer_count(world);
    return index < count ? layer_at(world, index) : tile_layer_at(world, index - count);
}

bool console_find_any_layer(console_call *call, const char *text, int32_t *layer,
                            int32_t *tile_layer) {
    *layer = ink_layer_find(call->world, text);
    *tile_layer = ink_tile_layer_find(call->world, text);
    return *layer != INK_NONE || *tile_layer != INK_NONE ||
           console_fail_unknown(call, "layer", text, any_layer_at, call->world);
}

typedef struct style_source {
    const ink_world *world;
    int32_t layer;
} style_source;

static const char *style_at(const void *context, uint32_t index) {
    const style_source *source = context;
    return ink_style_name(source->world, source->layer, (int32_t)index);
}

bool console_style(console_call *call, const char *name, int32_t layer, int32_t *style) {
    const char *text = console_text(call, name);
    if (text == NULL) {
        return true;
    }
    *style = ink_style_find(call->world, layer, text);
    if (*style != INK_NONE) {
        return true;
    }
    console_fail(call, "layer \"%.80s\": ", ink_layer_name(call->world, layer));
    return console_fail_unknown(call, "style", text, style_at, &(style_source){call->world, layer});
}

static const char *object_at(const void *context, uint32_t index) {
    const scene *owner = context;
    return index < owner->object_count ? owner->objects[index].name : NULL;
}

bool console_object(console_call *call, const char *name, scene_object **object) {
    const char *text = console_text(call, name);
    if (text == NULL) {
        return true;
    }
    *object = scene_find(call->scene, text);
    return *object != NULL || console_fail_unknown(call, "surface", text, object_at, call->scene);
}

bool console_loaded_object(console_call *call, const char *name, scene_object **object) {
    return console_object(call, name, object) &&
           (*object == NULL || (*object)->loaded ||
            console_fail(call, "\"%.80s\" is unloaded", (*object)->name));
}

bool console_field(console_call *call, const char *name, const ink_field *field, void *desc) {
    const char *text = console_text(call, name);
    if (text == NULL || ink_config_set_field(field, text, desc, &call->error) == INK_OK) {
        return true;
    }
    if (strstr(call->error.message, field->name) == NULL) {
        console_fail(call, "%s: ", field->name);
    }
    return console_fail(call, "%s", call->error.message);
}
