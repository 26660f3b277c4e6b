/* Draws a scene with OpenGL 3.3. Every call that takes no events needs its context to be current.
 */
#ifndef APP_RENDER_RENDERER_H
#define APP_RENDER_RENDERER_H

#include "render/props.h"
#include "scene/scene.h"

typedef struct scene_renderer scene_renderer;

enum { MAX_TREADS = 8 };

/* A place where feet press the meadow's plants aside. */
typedef struct render_tread {
    ink_vec3 position;
    float weight; /* from 0 to 1 */
} render_tread;

/* The plants in the camera's last view. What shaders did may be a frame or two behind. */
typedef struct render_tally {
    uint64_t candidates;  /* in view or not */
    uint64_t placed;      /* by shaders */
    uint64_t drawn;       /* those that fitted in the buffer, and the clusters' */
    double thin_distance; /* from which a full buffer thinned them, or 0 */
} render_tally;

typedef struct render_frame {
    render_camera camera;
    int width;
    int height;
    bool cell_strip;
    const prop_list *props;     /* may be NULL */
    const render_tread *treads; /* MAX_TREADS of them, or NULL */
} render_frame;

/* Call this before the update that a new renderer is to draw. Where this OpenGL has no GPU
 * placement, it leaves the gpu backend to the CPU. It also chooses the meadow's density, unless
 * that has been done. */
ink_status render_suit_hardware(scene *stage, ink_error *error);

/* The scene must outlive it. It draws through a placer if the scene is served by shaders. It shows
 * the views that the caller enables in the world. */
ink_status renderer_create(const scene *source, const render_quality *quality,
                           scene_renderer **renderer, ink_error *error);
void renderer_destroy(scene_renderer *renderer);

/* Follows the scene into a new world, or a new way of serving. Call it before the scene's update: a
 * new placer has nothing to place until then. */
ink_status renderer_prepare(scene_renderer *renderer, ink_error *error);

/* A scene_listener's `events`, with the renderer as `user`. Without it, plants neither grow in nor
 * wilt, no effects play, and decals stay as they were at the first upload. */
void renderer_hear(void *user, const ink_event *events, uint32_t count);

/* Plays the effects among the events, as if they had begun `age` seconds before the last upload.
 * If there are too many, those nearest to `eye` play. */
void renderer_play_effects(scene_renderer *renderer, const ink_event *events, size_t count,
                           ink_vec3 eye, double age);

/* Sends what has changed to the graphics card: objects, poses, paint and decals. `seconds` is the
 * clock that plants grow and sway by. */
ink_status renderer_upload(scene_renderer *renderer, double seconds, ink_error *error);

/* Draws what was last uploaded, and leaves the picture's framebuffer bound. */
ink_status renderer_draw(scene_renderer *renderer, const render_frame *frame, ink_error *error);

render_tally renderer_tally(scene_renderer *renderer);

/* Lets go of a world that is about to be destroyed. */
void renderer_leave_world(scene_renderer *renderer);

/* The texture of one of the world's views: see ink_gl_texture. */
GLuint renderer_view_texture(const scene_renderer *renderer, int32_t texture);

/* Enables the world's cell strip over the whole level. */
ink_status render_enable_cell_strip(const scene *source, ink_error *error);

#endif
