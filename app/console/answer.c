/* Builds a call's JSON answer. */
#include "console/answer.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DUMP_FLAGS = JSON_REAL_PRECISION(15) };

void console_put(console_call *call, const char *key, json_t *value) {
    json_object_set_new(call->answer, key, value);
}

void console_put_count(console_call *call, const char *key, uint64_t count) {
    console_put(call, key, json_integer((json_int_t)count));
}

json_t *console_json_number(double number) {
    static const double steps_per_unit = 1e6;
    /* Adding zero turns -0 into 0. */
    double rounded = round(number * steps_per_unit) / steps_per_unit + 0.0;
    return isfinite(rounded) ? json_real(rounded) : json_null();
}

json_t *console_json_vector(ink_vec3 vector) {
    return json_pack("[ooo]", console_json_number(vector.x), console_json_number(vector.y),
                     console_json_number(vector.z));
}

json_t *console_json_normal(const float normal[3]) {
    return console_json_vector((ink_vec3){normal[0], normal[1], normal[2]});
}

json_t *console_json_layer(const console_call *call, int32_t layer) {
    return json_text(ink_layer_name(call->world, layer));
}

json_t *console_json_surface(const console_call *call, ink_surface surface) {
    const scene_object *object = scene_find_surface(call->scene, surface);
    return json_text(object != NULL ? object->name : scene_departed_name(call->scene, surface));
}

json_t *console_json_style(const console_call *call, int32_t layer, int32_t style) {
    return json_text(ink_style_name(call->world, layer, style));
}

json_t *console_json_tier(int32_t tier) {
    return tier != INK_NONE ? json_integer(tier) : json_null();
}

json_t *console_json_mesh(const console_call *call, int32_t mesh) {
    return json_text(ink_mesh_name(call->world, mesh));
}

json_t *console_json_asset(const console_call *call, int32_t asset) {
    return json_text(ink_asset_name(call->world, asset));
}

json_t *console_json_id(ink_instance_id id) {
    return json_sprintf("%016" PRIx64 "%016" PRIx64, id.high, id.low);
}

json_t *console_json_whole(uint64_t number) {
    return json_sprintf("%" PRIu64, number);
}

void console_set_tier(const console_call *call, json_t *object, int32_t layer, int32_t style,
                      int32_t tier) {
    json_object_set_new(object, "layer", console_json_layer(call, layer));
    json_object_set_new(object, "style", console_json_style(call, layer, style));
    json_object_set_new(object, "tier", console_json_tier(tier));
}

void console_set_tile_layer(const console_call *call, json_t *object, int32_t tile_layer) {
    if (tile_layer != INK_NONE) {
        json_object_set_new(object, "layer",
                            json_text(ink_tile_layer_name(call->world, tile_layer)));
    }
}

json_t *console_json_instance(const console_call *call, const ink_instance *given) {
    ink_instance placed = *given;
    ink_instances_place(call->world, &placed, 1, sizeof placed, NULL);
    const ink_instance *instance = &placed;
    json_t *object = json_pack("{so}", "id", console_json_id(instance->id));
    console_set_tier(call, object, instance->layer, instance->style, instance->tier);
    json_object_set_new(object, "mesh", console_json_mesh(call, instance->mesh));
    json_object_set_new(object, "position", console_json_vector(instance->position));
    json_object_set_new(object, "normal", console_json_normal(instance->normal));
    json_object_set_new(object, "ghost", json_boolean(instance->ghost));
    ink_tile tile;
    int32_t tile_layer = INK_NONE;
    if (ink_tile_of(call->world, &instance->id, &tile_layer, &tile, NULL) == INK_OK) {
        console_set_tile_layer(call, object, tile_layer);
        json_object_set_new(object, "tile", json_pack("[ii]", tile.q, tile.r));
    }
    json_object_set_new(object, "up", console_json_normal(instance->up));
    json_object_set_new(object, "yaw", console_json_number(instance->yaw));
    json_object_set_new(object, "scale", console_json_number(instance->scale));
    json_object_set_new(object, "sink", console_json_number(instance->sink));
    if (given->rides) {
        json_object_set_new(object, "rides", console_json_surface(call, given->surface));
    }
    return object;
}

json_t *console_json_decal(const console_call *call, const ink_decal *given) {
    ink_decal placed = *given;
    ink_decals_place(call->world, &placed, 1, sizeof placed, NULL);
    const ink_decal *decal = &placed;
    json_t *object = json_pack("{so}", "id", console_json_id(decal->id));
    console_set_tier(call, object, decal->layer, decal->style, decal->tier);
    json_object_set_new(object, "decal", console_json_asset(call, decal->asset));
    json_object_set_new(object, "position", console_json_vector(decal->position));
    json_object_set_new(object, "normal", console_json_normal(decal->normal));
    json_object_set_new(object, "yaw", console_json_number(decal->yaw));
    json_object_set_new(object, "width", console_json_number(decal->width));
    if (given->rides) {
        json_object_set_new(object, "rides", console_json_surface(call, given->surface));
    }
    return object;
}

void console_put_point(console_call *call, const ink_point *point) {
    console_put(call, "position", console_json_vector(point->position));
    console_put(call, "normal", console_json_vector(point->normal));
    console_put(call, "surface", console_json_surface(call, point->surface));
}

bool console_list_begin(console_call *call, const char *key) {
    call->list = open_memstream(&call->list_text, &call->list_size);
    if (call->list == NULL) {
        return console_fail(call, "out of memory");
    }
    fprintf(call->list, "{\"%s\": [", key);
    return true;
}

void console_list_add(console_call *call, size_t index, json_t *element) {
    fputs(index > 0 ? ", " : "", call->list);
    json_dumpf(element, call->list, DUMP_FLAGS);
    json_decref(element);
}

char *console_answer_finish(console_call *call) {
    if (call->list == NULL) {
        return json_dumps(call->answer, DUMP_FLAGS);
    }
    fputs(json_object_size(call->answer) > 0 ? "], " : "]", call->list);
    json_dumpf(call->answer, call->list, DUMP_FLAGS | JSON_EMBED);
    fputs("}", call->list);
    bool failed = ferror(call->list);
    failed = fclose(call->list) != 0 || failed;
    call->list = NULL;
    if (failed) {
        free(call->list_text);
        return NULL;
    }
    return call->list_text;
}
