/* The scene is all that the program knows: a world, its configuration and its named objects. The
 * console changes it and a renderer mirrors it. Fields are for reading. */
#ifndef APP_SCENE_SCENE_H
#define APP_SCENE_SCENE_H

#include <stdbool.h>

#include <inkfield/config.h>
#include <inkfield/inkfield.h>
#include <inkfield/model.h>

/* How a movable object stands. */
typedef struct scene_stance {
    ink_transform transform; /* over the coordinates that it was added with, after the clip */
    int32_t clip;            /* or INK_NONE for the rest pose */
    double seconds;
    bool playing; /* scene_play_clips moves it on */
} scene_stance;

/* What the world was last told of a part. */
typedef struct scene_part_place {
    bool movable;
    bool skinned;
    ink_transform transform;
    ink_transform *joints; /* a skin's, which come before the transform */
} scene_part_place;

/* As in ink_surface_desc. */
typedef struct scene_canvas_options {
    double voxel_size;
    uint32_t layers;
    float max_radius;
    uint64_t group; /* 0 is the key of the object's own name */
} scene_canvas_options;

/* Where a cabin of the wilds was built. */
typedef struct scene_cabin {
    bool built; /* false for any other object */
    ink_vec3 center;
    double yaw;
} scene_cabin;

/* One name for a model, each of whose parts is a surface, or for a heightfield. */
typedef struct scene_object {
    char *name;
    uint64_t serial;       /* the revision that last shaped it: no other object ever has the same */
    bool loaded;           /* if not, it has no surfaces, and must not be drawn */
    ink_surface *surfaces; /* one for each part, or one for the heightfield */
    uint32_t surface_count;
    uint32_t flags; /* INK_SURFACE_ flags */
    int32_t surface_class;
    char **tags;
    uint32_t tag_count;
    uint64_t triangles;
    double area;
    ink_box bounds;  /* where it is now */
    ink_vec3 center; /* of its bounds when it was added */
    scene_canvas_options canvas;
    scene_stance stance;
    scene_part_place *places; /* one for each part, or NULL if none can move */
    ink_transform *nodes;     /* of its model, and after them its parts' joints */

    ink_model model;         /* has no parts if this is a heightfield */
    ink_heightmap heightmap; /* has no samples unless this is a heightfield */
    ink_heightfield heightfield;
    ink_vec3 origin; /* of the heightfield */
    uint16_t *rim;  /* or NULL: a heightmap one sample larger all round, of which the edge counts */
    uint8_t *holes; /* or NULL: nonzero for each square that is one */
    bool reshaped;  /* since it was added */
    scene_cabin cabin;
    struct scene_object *formers; /* unloaded ones that had its name and another shape */
    uint32_t former_count;
    uint64_t shape; /* a hash, once it is a former */
} scene_object;

/* How to add an object. Start from scene_object_defaults. */
typedef struct scene_object_options {
    const char *name;
    ink_names tags; /* for every part, besides its node's and its material's names */
    uint32_t flags; /* INK_SURFACE_ flags */
    int32_t surface_class;
    scene_canvas_options canvas;
    bool animated_parts; /* skins, and the parts that clips move, are movable even if it is not */
} scene_object_options;

/* Either function may be NULL. */
typedef struct scene_listener {
    void (*events)(void *user, const ink_event *events, uint32_t count);
    /* A new configuration is about to destroy the world: let go of all that refers to it. */
    void (*world_closing)(void *user);
    void *user;
} scene_listener;

/* Splats, or all other events. When `kept` reaches `limit`, the older half is dropped. */
typedef struct scene_event_tally {
    size_t limit;
    size_t kept;
    uint64_t dropped;
} scene_event_tally;

/* Events that nobody has asked for yet, oldest first. */
typedef struct scene_event_log {
    ink_event *events;
    size_t count;
    size_t capacity;
    scene_event_tally splats;
    scene_event_tally instances;
    struct scene_departure *departures; /* see departures.c */
    size_t departure_count;
    struct scene_rider *riders;
    size_t rider_count;
} scene_event_log;

/* What the configuration names, loaded. */
typedef struct scene_assets {
    ink_image *textures; /* a look's texture is an index into these */
    uint32_t texture_count;
    struct scene_asset *named; /* see scene_mesh_model and its fellows */
    uint32_t named_count;
} scene_assets;

/* An image that scene_stamp has added to the world. */
typedef struct scene_stamp_file {
    char *path;
    int32_t stamp;
} scene_stamp_file;

/* A zone listener that goes by a name. Once removed, it is kept while the log may speak of it. */
typedef struct scene_sentry {
    char *name;
    ink_listener listener;
    ink_listener_desc desc;
    bool removed;
} scene_sentry;

typedef struct scene {
    ink_world *world;
    ink_config config;
    scene_assets assets;
    scene_stamp_file *stamps;
    uint32_t stamp_count;
    scene_sentry *sentries;
    uint32_t sentry_count;
    scene_object *objects;
    uint32_t object_count, object_capacity;
    uint32_t *by_name;           /* indices of the objects, in the order of their names */
    scene_cabin *waiting_cabins; /* of a file that was opened before the wilds began */
    uint32_t waiting_cabin_count;
    struct scene_page *pages; /* see paging.c */
    uint32_t page_count;
    uint64_t revision;           /* rises when an object comes or goes, or the world is replaced */
    uint64_t streamed_revisions; /* those that the wilds made, which leave the level the same */
    uint64_t world_revision;     /* rises when the world is replaced, with its layers and assets */
    uint64_t config_revision;    /* rises then too, and at each reload: assets may have changed */
    char *config_path;           /* of the file that is in use, or NULL if it came from text */
    scene_listener listener;     /* set this directly */
    scene_event_log log;
    struct json_t *fixtures;       /* or NULL: see console/fixtures.c */
    ink_primitive_data_desc marks; /* kept since the first object with a canvas of its own */
    uint64_t marks_revision;       /* the world's, when they were enabled */
    struct scene_wilds *wilds;     /* or NULL: see wilds/wilds.h */
    struct scene_meadow *meadow;   /* or NULL: see meadow/meadow.h */
    struct scene_tape *tape;       /* or NULL: see scene/tape.h */
    struct net_session *net;       /* or NULL: see net/net.h */
    ink_status (*end_net)(struct scene *stage, ink_error *error); /* comes with `net` */
    struct pthreadpool *pool;
    int32_t simd;             /* as asked for, so possibly INK_SIMD_AUTO */
    int32_t serving;          /* the INK_GPU_ way in which the gpu backend is served */
    int32_t most_cpu_quality; /* to which updates lower `quality`, unless shaders place */
} scene;

enum { SCENE_MAX_THREADS = 256 };

/* With the layers red, blue, green and yellow, and a thread per processor. NULL on failure. */
scene *scene_create(ink_error *error);
void scene_destroy(scene *stage);

/* Rises when the level changes, and not when the wilds stream. */
static inline uint64_t scene_level_revision(const scene *stage) {
    return stage->revision - stage->streamed_revisions;
}

/* The key that the world knows a viewer, a ban or a room of this name by. */
uint64_t scene_key(const char *name);

/* `path` may be a built-in configuration's name. Both replace the world, and are refused once there
 * are objects or a recording. The state is kept, as if saved and opened; on another
 * grid, it is dropped if it has no paint, and refused if it has. A configuration that has no layers
 * gets the usual four. */
ink_status scene_configure(scene *stage, const char *path, ink_error *error);
ink_status scene_configure_text(scene *stage, const char *text, const char *name, ink_error *error);

/* Gives the world another configuration, and keeps its paint, its objects and its listeners. A NULL
 * `path` reads `config_path` again. A setting that was changed at run time stays, unless the file
 * changes it too. A failure keeps the old configuration whole. */
ink_status scene_reload(scene *stage, const char *path, ink_error *error);

/* Whether a configuration with no layers is given one of this name. */
bool scene_is_usual_layer(const char *name);

/* What the world's mesh and asset numbers stand for, built in or not, or NULL if the number is no
 * such thing. Numbers outlive the configuration that used them, and so does what they stand for.
 * The pointers last until `config_revision` changes. A material's texture is an index into
 * `assets.textures`. */
const ink_model *scene_mesh_model(const scene *stage, int32_t mesh);
const ink_image *scene_decal_image(const scene *stage, int32_t asset);
const ink_look *scene_material(const scene *stage, int32_t asset);

/* A grey picture takes a pale shade of its layer's colour. For any other, this is white. */
ink_color scene_decal_tint(const scene *stage, const ink_decal *decal);

/* Moves a region to a file. It refuses one that holds another region which is still paged out. */
ink_status scene_page_out(scene *stage, const ink_region *region, const char *path, uint64_t *size,
                          ink_error *error);

/* Adds the image to the world, unless it is there already. */
ink_status scene_stamp(scene *stage, const char *path, int32_t *stamp, ink_error *error);

/* 0 is a thread per processor. */
ink_status scene_set_threads(scene *stage, uint32_t count, ink_error *error);
uint32_t scene_threads(const scene *stage);
ink_status scene_set_simd(scene *stage, int32_t simd, ink_error *error);

/* As ink_gpu_serve, and also for the worlds that replace this one. */
ink_status scene_serve_gpu(scene *stage, int32_t serving, ink_error *error);

ink_settings scene_settings(const scene *stage);

/* The `quality` setting, the most that updates leave it at, and its names, which end with NULL. */
int32_t scene_quality(const scene *stage);
ink_status scene_set_quality(scene *stage, int32_t quality, ink_error *error);
int32_t scene_most_quality(const scene *stage);
const char *const *scene_quality_names(void);

/* An ink_parallel_for_function whose user is the scene. */
void scene_parallel_for(void *user, ink_job_function job, void *context, uint32_t count);

/* Updates the world within `budget`, or to the end if that is 0, and hands its events to the
 * listener and the log. `caught_up` may be NULL. */
ink_status scene_update(scene *stage, uint32_t budget, bool *caught_up, ink_error *error);

/* Lets time pass: paint spreads, and zone listeners are polled when that is due. Their events are
 * handed over at once; what grows waits for an update. */
ink_status scene_advance(scene *stage, double seconds, ink_error *error);

/* Hands over the events that are waiting, with no update. */
void scene_drain_events(scene *stage);
void scene_clear_events(scene *stage);

/* The object that had this surface, if it had riders and has gone since the log was cleared, or
 * else NULL. The log's instances and decals on it are placed where they last stood. */
const char *scene_departed_name(const scene *stage, ink_surface surface);

/* Keeps fewer events of instances, for a scene that runs for hours. */
void scene_shorten_log(scene *stage);

/* Adds a zone listener of this name, or describes it anew. */
ink_status scene_listen(scene *stage, const char *name, const ink_listener_desc *desc,
                        ink_error *error);
void scene_unlisten(scene *stage, scene_sentry *sentry);
/* Returns how many it removed. */
uint32_t scene_unlisten_owner(scene *stage, uint64_t owner);

/* NULL if there is none. The pointer lasts until one is added, or the events are cleared. */
scene_sentry *scene_find_sentry(const scene *stage, const char *name);
/* NULL for a listener that was added to the world directly. */
const char *scene_sentry_name(const scene *stage, ink_listener listener);

scene_object_options scene_object_defaults(const char *name);

/* These take over the model or heightmap, and leave it empty, also when they fail. A name may be
 * used again once its object is unloaded. */
ink_status scene_add_model(scene *stage, ink_model *model, const scene_object_options *options,
                           ink_error *error);
/* `height` is that of the largest possible sample. */
ink_status scene_add_heightmap(scene *stage, ink_heightmap *heightmap, const ink_vec3 *origin,
                               double spacing, double height, const scene_object_options *options,
                               ink_error *error);

/* Adds the samples of the configuration's noise terrain that cover a box, seen from above. */
ink_status scene_add_noise(scene *stage, const ink_box *box, const scene_object_options *options,
                           ink_error *error);

/* A circle of a heightfield, seen from above, and what to do there. */
typedef struct scene_dig {
    ink_vec3 center;
    double radius;
    enum { SCENE_DIG_RAISE, SCENE_DIG_LEVEL, SCENE_DIG_HOLE, SCENE_DIG_MEND } action;
    double rise; /* at the centre; levelling goes to the centre's height instead */
} scene_dig;

/* Adds to `*changed` the samples or squares of a loaded heightfield that it changes. Heights stop
 * at the ends of the samples' range. */
ink_status scene_reshape(scene *stage, scene_object *object, const scene_dig *dig,
                         uint64_t *changed, ink_error *error);

/* Adds a model file or a built-in model, as "level", or as "arena" if it is that. Its animated
 * parts are movable. */
ink_status scene_add_level(scene *stage, const char *path, ink_error *error);

static inline bool scene_part_moves(const scene_object *object, uint32_t part) {
    return object->places != NULL && object->places[part].movable;
}

static inline bool scene_part_has_canvas(const scene_object *object, uint32_t part) {
    return scene_part_moves(object, part) || (object->flags & INK_SURFACE_OWN_CANVAS) != 0;
}

/* A view of a part as its surface was added: for a movable, in its bind pose. */
ink_model_part scene_rest_part(const scene_object *object, uint32_t index);

/* Moves and poses a loaded object that has `places`. A failure changes nothing. */
ink_status scene_set_stance(scene *stage, scene_object *object, const scene_stance *stance,
                            ink_error *error);

/* Moves on the clips that are playing, which loop. A model starts with its first. */
void scene_play_clips(scene *stage, double seconds);

/* NULL unless the surface is movable. The pointer lasts as long as its object. */
const scene_part_place *scene_find_place(const scene *stage, ink_surface surface);

/* Starts primitive data afresh. */
ink_status scene_keep_marks(scene *stage, const ink_primitive_data_desc *desc, ink_error *error);

/* Keeps the object's paint for when it returns. */
ink_status scene_unload(scene *stage, scene_object *object, ink_error *error);
/* Likewise, and forgets the object itself. */
ink_status scene_drop(scene *stage, scene_object *object, ink_error *error);
/* Destroys the object, loaded or not, with its paint and that of those whose name it took. */
ink_status scene_remove(scene *stage, scene_object *object, ink_error *error);

/* NULL if there is none. The pointers last until the revision changes. */
scene_object *scene_find(const scene *stage, const char *name);
scene_object *scene_find_surface(const scene *stage, ink_surface surface);

/* Of all loaded objects; false if there are none. */
bool scene_bounds(const scene *stage, ink_box *bounds);

#endif
