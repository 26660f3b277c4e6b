/* What the scene's files share, and its users do not need. */
#ifndef APP_SCENE_PARTS_H
#define APP_SCENE_PARTS_H

#include "common/failure.h"
#include "scene/scene.h"
#include "scene/tape.h"

/* An ink_log_function that writes to standard error. */
void scene_log(void *user, int32_t level, const char *message);

/* Loads all that a configuration names, with room to inherit from `old`. It needs no world, so a
 * reload can fail here and have changed nothing. Free the assets also when it fails. */
ink_status scene_assets_load(scene_assets *assets, const ink_config *config,
                             const scene_assets *old, ink_error *error);
/* Takes over what only `old` has, since instances and decals outlive their configuration. */
void scene_assets_inherit(scene_assets *assets, scene_assets *old);
void scene_assets_free(scene_assets *assets);

void scene_give_mesh_bounds(scene *stage);
void scene_forget_stamps(scene *stage);

/* All of them, or only those that were removed. */
void scene_forget_sentries(scene *stage, bool all);

void scene_event_log_init(scene_event_log *log);

void scene_object_free(scene_object *object);

/* formers.c. The heir takes over the unloaded namesake and its formers, but for those of its own
 * shape. Reserving, which comes first, is false if memory runs out. */
bool scene_formers_reserve(scene_object *heir, const scene_object *namesake);
void scene_formers_inherit(scene_object *heir, scene_object *namesake);
/* Destroys their paint. The object must not be loaded. */
ink_status scene_formers_remove(ink_world *world, scene_object *object, ink_error *error);
void scene_formers_free(scene_object *object);

/* departures.c. Before an object leaves the world, places the events of what rides on it, and notes
 * where its riders stand for the events that are to come. False if memory runs out. */
bool scene_see_off(scene *stage, const scene_object *object);
void scene_place_departed(const scene_event_log *log, ink_event *event);
/* Their riders, and with `names` those too. */
void scene_forget_departed(scene_event_log *log, bool names);

typedef ink_status (*surface_ending)(ink_world *world, ink_surface surface, ink_error *error);

uint32_t scene_part_count(const scene_object *object);
ink_status scene_surfaces_add(ink_world *world, scene_object *object, ink_error *error);
/* If one fails, the object is left with the surfaces that remain, and a second try ends those. */
ink_status scene_surfaces_end(ink_world *world, scene_object *object, surface_ending end,
                              ink_error *error);
void scene_object_measure(const ink_world *world, scene_object *object);

/* Decides which parts move, and makes room for their places. False if memory runs out. */
bool scene_motion_create(scene_object *object, bool animated_parts);
/* Tells the world of the object's stance. */
ink_status scene_motion_apply(ink_world *world, const scene_object *object, ink_error *error);

/* serving.c: lowers `quality` to scene_most_quality, and says so. */
ink_status scene_limit_quality(scene *stage, ink_error *error);

#endif
