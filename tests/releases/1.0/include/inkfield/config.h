/* Reads a YAML configuration into the core's description structs, and makes a world from it.
 * Messages take the form "FILE:LINE: key: cause". */
#ifndef INKFIELD_CONFIG_H
#define INKFIELD_CONFIG_H

#include <inkfield/field.h>
#include <inkfield/graph.h>
#include <inkfield/ground.h>
#include <inkfield/layer.h>
#include <inkfield/settings.h>
#include <inkfield/tile.h>
#include <inkfield/world.h>

#define INK_BUILTIN_PREFIX "builtin:"

/* Only ink_config_options grows: the other structs here never do. Whatever a later Inkfield adds to
 * a configuration is kept in its `storage`, and reached through new functions. */

/* A file that the configuration names. But for `host_files`, it existed when that was read. */
typedef struct ink_config_file {
    const char *name;  /* as written, which for a mesh is also its name in the world */
    const char *path;  /* to open */
    const char *place; /* "FILE:LINE: key", for messages */
    uint32_t line;
} ink_config_file;

typedef struct ink_config_files {
    ink_config_file *files;
    uint32_t count;
} ink_config_files;

/* What a mesh's `material` names. A host may take the name alone. */
typedef struct ink_config_material {
    const char *name;
    const ink_look *look;
} ink_config_material;

/* It owns all that it points to. The core's descriptions may be longer in a later Inkfield, so step
 * through an array of them by its first element's `size`. */
typedef struct ink_config {
    ink_world_desc *world;     /* a host may set its callbacks before it creates the world */
    const char *place;         /* "FILE" */
    const char **world_places; /* "FILE:LINE: key" of each of the world's fields */
    ink_settings *settings;
    ink_layer_desc *layers;
    const char **layer_places; /* "FILE:LINE" of each layer */
    uint32_t layer_count;
    ink_tile_layer_desc *tile_layers;
    const char **tile_layer_places;
    uint32_t tile_layer_count;
    ink_terrain_desc *terrain;
    ink_config_files stamps;   /* a brush's stamp is an index into these */
    ink_config_files textures; /* and so is a look's texture */
    ink_config_files meshes;   /* those that are not built in, LODs among them */
    ink_config_files decals;   /* likewise; a file's name is also its asset's name in the world */
    ink_config_material *materials;
    uint32_t material_count;
    struct ink_config_block *storage;
} ink_config;

/* What a custom node's `function` may name. */
typedef struct ink_config_function {
    const char *name;
    ink_node_function function;
    void *user;
} ink_config_function;

enum { INK_FINDING_PASS = 0, INK_FINDING_WARNING = 1, INK_FINDING_FAILURE = 2 };

/* Hears one line of the checklist. `line` is the one in the message, or 0. */
typedef void (*ink_finding_function)(void *user, int32_t verdict, uint32_t line,
                                     const char *message);

/* NULL, in place of one, gives the defaults. */
typedef struct ink_config_options {
    uint32_t size;
    int32_t fixed_frame; /* nonzero refuses units, axes and winding other than the defaults */
    int32_t host_files;  /* nonzero if the host finds files: a path is then the name as written */
    uint32_t function_count;
    const ink_config_function *functions;
    ink_names builtin_meshes; /* whole names, such as "builtin:grass"; with none, any passes */
    ink_names builtin_decals;
    ink_names builtin_effects;
    /* Hears every finding, and not just the first failure. A configuration that fails then keeps
     * what could be read, for you to look over and free, but not to use. */
    ink_finding_function report;
    void *report_user;
} ink_config_options;

INK_API void ink_config_options_init(ink_config_options *options, size_t size);

/* Paths in the file are relative to its folder. A failure leaves the configuration empty: it is
 * INK_ERROR_FILE for a file that is missing, and INK_ERROR_FORMAT for a mistake in this one. */
INK_API ink_status ink_config_load(const char *path, const ink_config_options *options,
                                   ink_config *config, ink_error *error);

/* Reads `text` as if it were the file at `path`, which need not exist. */
INK_API ink_status ink_config_parse(const char *text, size_t length, const char *path,
                                    const ink_config_options *options, ink_config *config,
                                    ink_error *error);

/* Leaves the configuration empty. A world that was made from it needs nothing of it. */
INK_API void ink_config_free(ink_config *config);

/* Adds the image at `path` with ink_stamp_add. The model module has ink_model_stamp_loader. */
typedef ink_status (*ink_stamp_loader)(void *user, ink_world *world, const char *path,
                                       int32_t *stamp, ink_error *error);

/* Creates the world with its settings, stamps and layers. `load_stamp` may be NULL if there are no
 * stamps. */
INK_API ink_status ink_config_create_world(const ink_config *config, ink_stamp_loader load_stamp,
                                           void *user, ink_world **world, ink_error *error);

/* Gives a live world the configuration's layers, tiles, terrain, filter and settings, and keeps its
 * paint: see ink_layers_define. The world's own fields, such as voxel_size, cannot change, and are
 * refused by name. Filters are replaced whole, so set any predicates again. A failure changes
 * nothing but the stamps on offer. A stamp that the world already has keeps its number, so the
 * numbers in the world need not be indices into `stamps`. */
INK_API ink_status ink_config_apply(const ink_config *config, ink_stamp_loader load_stamp,
                                    void *user, ink_world *world, ink_error *error);

/* NULL if the section has no such field. */
INK_API const ink_field *ink_config_find_field(int32_t section, const char *name);

/* Sets a number, flag, choice or colour in a section's struct from text, as spelled in a file, and
 * checks its range. A failure leaves the struct as it was. */
INK_API ink_status ink_config_set_field(const ink_field *field, const char *text, void *desc,
                                        ink_error *error);

/* Whether two structs agree on such a field. */
INK_API int32_t ink_config_fields_equal(const ink_field *field, const void *first,
                                        const void *second);

enum { INK_COLOR_TEXT_SIZE = 8 };

/* Writes a linear colour as sRGB "#rrggbb". */
INK_API void ink_config_color_text(const ink_color *color, char text[INK_COLOR_TEXT_SIZE]);

/* Finds what a mistyped name may have meant: zero the struct but for `typed`, then offer it each
 * known name. `nearest` stays NULL unless one is close. */
typedef struct ink_spelling {
    const char *typed;
    const char *nearest;
    uint32_t distance;
} ink_spelling;

/* Keeps `known` as `nearest` if it is close to `typed`, and closer than those before it. */
INK_API void ink_spelling_offer(ink_spelling *spelling, const char *known);

/* Names a character of UTF-8 `text` that passes for another, as in "a no-break space", or returns
 * NULL if there is none. The words are for people, and may change. */
INK_API const char *ink_spelling_lookalike(const char *text);

#endif
