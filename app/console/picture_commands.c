/* The commands that write pictures. */
#include "console/answer.h"
#include "console/arguments.h"
#include "render/screenshot.h"
#include "scene/zone_map.h"

static bool run_screenshot(console_call *call) {
    static const char *const views[] = {"canvas", "cell-strip", NULL};
    char path[PATH_MAX];
    screenshot_options options = screenshot_defaults();
    int32_t view = 0;
    if (!console_path(call, "FILE", path) || !console_vector(call, "from", &options.from) ||
        !console_vector(call, "at", &options.at) ||
        !console_size(call, "size", &options.width, &options.height) ||
        !console_number(call, "fov", &options.field_of_view) ||
        !console_choice(call, "view", views, &view)) {
        return false;
    }
    options.path = path;
    options.cell_strip = view != 0;
    console_progress(call, "drawing", -1);
    return console_check(call, screenshot_save(call->scene, &options, &call->error));
}

static bool read_channels(console_call *call, ink_zone_maps_desc *desc) {
    const char *names[CONSOLE_MAX_WORDS];
    uint32_t count = console_texts(call, "layer", names);
    if (count > INK_ZONE_CHANNELS) {
        return console_fail(call, "a zone map holds %d layers at most", INK_ZONE_CHANNELS);
    }
    for (int32_t channel = 0; channel < INK_ZONE_CHANNELS; channel++) {
        bool usual = count == 0 && channel < ink_layer_count(call->world);
        desc->layers[channel] = usual ? channel : INK_NONE;
        if (channel < (int32_t)count &&
            !console_find_layer(call, names[channel], &desc->layers[channel])) {
            return false;
        }
    }
    return true;
}

static bool run_zonemap(console_call *call) {
    char path[PATH_MAX];
    ink_zone_maps_desc desc;
    if (!scene_zone_map_defaults(call->scene, &desc) && !console_has(call, "min")) {
        return console_fail(call, "a zone map needs a level: load one first");
    }
    if (!console_path(call, "FILE", path) || !console_box(call, "min", "max", &desc.box) ||
        !read_channels(call, &desc)) {
        return false;
    }
    scene_zone_map_fit(&desc);
    if (!console_size(call, "size", &desc.width, &desc.height)) {
        return false;
    }
    console_progress(call, "mapping", -1);
    console_put(call, "min", console_json_vector(desc.box.min));
    console_put(call, "max", console_json_vector(desc.box.max));
    console_put(call, "size", json_pack("[ii]", desc.width, desc.height));
    return console_check(call, scene_zone_map_save(call->scene, &desc, console_has(call, "raw"),
                                                   path, &call->error));
}

const console_command console_picture_commands[] = {
    {"screenshot", "FILE from=V at=V [size=WxH] [fov=DEG] [view=canvas|cell-strip]",
     "Renders a view to a PNG or JPEG", run_screenshot},
    {"zonemap", "FILE [size=WxH] [min=V] [max=V] [layer=L]... [raw]",
     "Writes the paint, seen from above, to a PNG", run_zonemap},
    {0}};
