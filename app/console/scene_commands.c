/* The commands that configure the world, and add and remove its surfaces. */
#include "builtin/builtin.h"
#include "console/answer.h"
#include "console/arguments.h"
#include "scene/shapes.h"

#include <string.h>

#define SURFACE_OPTIONS                                                                            \
    "[tag=T]... [class=C] [layer=L]... [two-sided] [not-scoring] [not-underfoot]"
#define MESH_OPTIONS                                                                               \
    SURFACE_OPTIONS " [voxel-size=M] [movable] [scatter] [group=G] [max-radius=0.7]"

enum { LAST_CLASS = 31 };

/* The options with the storage that they point into. */
typedef struct object_request {
    scene_object_options options;
    const char *tags[CONSOLE_MAX_WORDS];
    char stem[NAME_MAX + 1];
    char path[PATH_MAX];
} object_request;

static bool is_builtin(const console_call *call) {
    const char *file = console_text(call, "FILE");
    return file != NULL && builtin_is_meant(file);
}

static const char *find_stem(const console_call *call, object_request *request) {
    if (is_builtin(call)) {
        return console_text(call, "FILE") + strlen(INK_BUILTIN_PREFIX);
    }
    const char *slash = strrchr(request->path, '/');
    const char *file = slash != NULL ? slash + 1 : request->path;
    const char *dot = strrchr(file, '.');
    size_t length = dot != NULL && dot != file ? (size_t)(dot - file) : strlen(file);
    snprintf(request->stem, sizeof request->stem, "%.*s", (int)length, file);
    return request->stem;
}

static bool read_class(console_call *call, int32_t *surface_class) {
    const char *text = console_text(call, "class");
    const ink_field *classes = ink_config_find_field(INK_SECTION_FILTER, "classes");
    if (text == NULL || text[strspn(text, "-0123456789")] != '\0') {
        return console_choice(call, "class", classes->choices, surface_class);
    }
    uint64_t number = 0;
    bool valid = console_whole(call, "class", LAST_CLASS, &number);
    *surface_class = (int32_t)number;
    return valid;
}

static bool read_canvas(console_call *call, scene_canvas_options *canvas) {
    const char *names[CONSOLE_MAX_WORDS];
    const uint32_t count = console_texts(call, "layer", names);
    canvas->layers = count > 0 ? 0 : canvas->layers;
    for (uint32_t index = 0; index < count; index++) {
        int32_t layer = 0;
        if (!console_find_layer(call, names[index], &layer)) {
            return false;
        }
        canvas->layers |= 1U << layer;
    }
    canvas->group = console_has(call, "group") ? console_key(call, "group") : 0;
    return console_positive(call, "voxel-size", &canvas->voxel_size) &&
           console_float(call, "max-radius", &canvas->max_radius);
}

static bool read_request(console_call *call, object_request *request) {
    request->path[0] = '\0';
    if (!console_path(call, "FILE", request->path)) {
        return false;
    }
    const char *name = console_text(call, console_has(call, "NAME") ? "NAME" : "name");
    scene_object_options *options = &request->options;
    *options = scene_object_defaults(name != NULL ? name : find_stem(call, request));
    options->tags = (ink_names){request->tags, console_texts(call, "tag", request->tags)};
    options->flags = (console_has(call, "two-sided") ? INK_SURFACE_TWO_SIDED : 0) |
                     (console_has(call, "not-scoring") ? INK_SURFACE_NOT_SCORING : 0) |
                     (console_has(call, "not-underfoot") ? INK_SURFACE_NOT_UNDERFOOT : 0) |
                     (console_has(call, "voxel-size") ? INK_SURFACE_OWN_CANVAS : 0) |
                     (console_has(call, "movable") ? INK_SURFACE_MOVABLE : 0) |
                     (console_has(call, "scatter") ? INK_SURFACE_SCATTER : 0);
    return read_class(call, &options->surface_class) && read_canvas(call, &options->canvas);
}

static json_t *json_clips(const ink_model *model) {
    json_t *clips = json_array();
    for (uint32_t index = 0; index < model->clip_count; index++) {
        json_array_append_new(clips, json_pack("{so so}", "name",
                                               json_text(model->clips[index].name), "seconds",
                                               console_json_number(model->clips[index].seconds)));
    }
    return clips;
}

static bool describe(console_call *call, const object_request *request) {
    const scene_object *object = scene_find(call->scene, request->options.name);
    console_put(call, "triangles", json_integer((json_int_t)object->triangles));
    console_put(call, "area", console_json_number(object->area));
    console_put(call, "min", console_json_vector(object->bounds.min));
    console_put(call, "max", console_json_vector(object->bounds.max));
    console_put(call, "name", json_text(object->name));
    console_put(call, "parts", json_integer(object->surface_count));
    if (object->model.clip_count > 0) {
        console_put(call, "clips", json_clips(&object->model));
    }
    if (object->model.warning != NULL) {
        console_progress_end(call);
        fprintf(stderr, "warning: %s: %s\n", object->name, object->model.warning);
    }
    return true;
}

static bool add_model(console_call *call, ink_model *model, const object_request *request) {
    static const char *const needing_motion[] = {"scatter", "group", "max-radius", NULL};
    scene_object_options options = request->options;
    options.flags |= ink_model_is_skinned(model) ? INK_SURFACE_MOVABLE : 0;
    for (const char *const *name = needing_motion; *name != NULL; name++) {
        if (console_has(call, *name) && !(options.flags & INK_SURFACE_MOVABLE)) {
            ink_model_free(model);
            return console_fail(call, "\"%s\" needs the flag \"movable\"", *name);
        }
    }
    return console_check(call, scene_add_model(call->scene, model, &options, &call->error));
}

static bool run_config(console_call *call) {
    char path[PATH_MAX];
    const char *file = console_text(call, "FILE");
    if (is_builtin(call)) {
        return builtin_config(file) != NULL
                   ? console_configure(call, file)
                   : console_fail(call, "the built-in configurations are \"%s\", \"%s\" and \"%s\"",
                                  BUILTIN_DEMO, BUILTIN_WILDS, BUILTIN_MEADOW);
    }
    return console_path(call, "FILE", path) && console_configure(call, path);
}

static bool run_reload(console_call *call) {
    char path[PATH_MAX];
    const bool is_path = console_has(call, "FILE") && !is_builtin(call);
    return console_path(call, "FILE", path) &&
           console_check(call,
                         scene_reload(call->scene, is_path ? path : console_text(call, "FILE"),
                                      &call->error));
}

static bool run_load(console_call *call) {
    object_request request;
    double scale = 1;
    ink_vec3 offset = {0, 0, 0};
    if (!read_request(call, &request) || !console_positive(call, "scale", &scale) ||
        !console_vector(call, "at", &offset)) {
        return false;
    }
    console_progress(call, "reading the model", -1);
    ink_model model;
    ink_status status = is_builtin(call)
                            ? builtin_model(console_text(call, "FILE"), &model, &call->error)
                            : ink_model_load(request.path, &model, &call->error);
    if (!console_check(call, status)) {
        return false;
    }
    ink_model_place(&model, scale, &offset);
    console_progress(call, "registering its surfaces", -1);
    return add_model(call, &model, &request) && describe(call, &request);
}

static bool run_heightmap(console_call *call) {
    object_request request;
    double spacing = 0;
    double height = 0;
    ink_vec3 origin = {0, 0, 0};
    uint32_t columns = 0;
    uint32_t rows = 0;
    if (!read_request(call, &request) || !console_positive(call, "cell", &spacing) ||
        !console_number(call, "height", &height) || !console_vector(call, "at", &origin) ||
        !console_size(call, "size", &columns, &rows)) {
        return false;
    }
    if (height < 0) {
        return console_fail(call, "height must be 0 or more");
    }
    console_progress(call, "reading the heightmap", -1);
    ink_heightmap heightmap;
    ink_error *error = &call->error;
    return console_check(call,
                         ink_heightmap_load(request.path, columns, rows, &heightmap, error)) &&
           console_check(call, scene_add_heightmap(call->scene, &heightmap, &origin, spacing,
                                                   height, &request.options, error)) &&
           describe(call, &request);
}

static bool run_terrain(console_call *call) {
    object_request request;
    ink_box box = {0};
    return read_request(call, &request) && console_box(call, "MIN", "MAX", &box) &&
           console_check(call,
                         scene_add_noise(call->scene, &box, &request.options, &call->error)) &&
           describe(call, &request);
}

static bool run_box(console_call *call) {
    object_request request;
    ink_box box = {0};
    ink_model model;
    return read_request(call, &request) && console_box(call, "MIN", "MAX", &box) &&
           console_check(call, scene_shape_box(&box, &model, &call->error)) &&
           add_model(call, &model, &request);
}

static bool run_quad(console_call *call) {
    object_request request;
    ink_vec3 corners[4] = {0};
    ink_model model;
    return read_request(call, &request) && console_vector(call, "A", &corners[0]) &&
           console_vector(call, "B", &corners[1]) && console_vector(call, "C", &corners[2]) &&
           console_vector(call, "D", &corners[3]) &&
           console_check(call, scene_shape_quad(corners, &model, &call->error)) &&
           add_model(call, &model, &request);
}

static bool run_unload(console_call *call) {
    scene_object *object = NULL;
    return console_object(call, "NAME", &object) &&
           (object->loaded || console_fail(call, "\"%.80s\" is already unloaded", object->name)) &&
           console_check(call, scene_unload(call->scene, object, &call->error));
}

static bool run_remove(console_call *call) {
    scene_object *object = NULL;
    return console_object(call, "NAME", &object) &&
           console_check(call, scene_remove(call->scene, object, &call->error));
}

static bool run_keys(console_call *call) {
    scene_object *object = NULL;
    if (!console_loaded_object(call, "NAME", &object)) {
        return false;
    }
    json_t *keys = json_array();
    console_put(call, "keys", keys);
    for (uint32_t index = 0; index < object->surface_count; index++) {
        ink_surface_info info;
        if (!console_check(call, ink_surface_get(call->world, object->surfaces[index], &info,
                                                 sizeof info, &call->error))) {
            return false;
        }
        json_array_append_new(keys, console_json_whole(info.key));
    }
    return true;
}

const console_command console_scene_commands[] = {
    {"config", "FILE", "Uses a YAML configuration; it comes before any surface", run_config},
    {"reload", "[FILE]", "Reads the configuration again, or another, and keeps the paint",
     run_reload},
    {"load", "FILE [name=N] [scale=S] [at=V] " MESH_OPTIONS,
     "Adds a glTF or OBJ model, or a built-in one", run_load},
    {"heightmap", "FILE cell=M height=M [at=V] [size=WxH] [name=N] " SURFACE_OPTIONS,
     "Adds terrain from a PNG or raw heightmap", run_heightmap},
    {"terrain", "NAME MIN MAX " SURFACE_OPTIONS,
     "Adds the noise terrain under a box as a heightfield", run_terrain},
    {"box", "NAME MIN MAX " MESH_OPTIONS, "Adds a box that faces outward", run_box},
    {"quad", "NAME A B C D " MESH_OPTIONS,
     "Adds a quad, whose corners run counter-clockwise from the front", run_quad},
    {"unload", "NAME", "Takes a surface out of the world, and keeps its paint", run_unload},
    {"remove", "NAME", "Destroys a surface with its paint", run_remove},
    {"keys", "NAME", "Gives the key of each part, for another host to add it by", run_keys},
    {0}};
