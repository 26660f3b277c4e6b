/* Inkfield's views in OpenGL 3.3 or OpenGL ES 3.0: textures, uploads, uniforms and shader text.
 * Calls on an ink_gl need its context to be current. */
#ifndef INKFIELD_GL_H
#define INKFIELD_GL_H

#include "inkfield/view.h"

typedef struct ink_gl ink_gl;
typedef struct ink_gl_context ink_gl_context;

/* The texture units that ink_gl_bind takes. */
enum { INK_GL_UNITS = 5 };

/* The files of shaders/. Put any of them between a fragment shader's #version line and its code. */
INK_API const char *ink_gl_paint_shader(void);
INK_API const char *ink_gl_cell_strip_shader(void);
INK_API const char *ink_gl_primitive_data_shader(void);

/* Keeps a texture for each view that the world has enabled, now or later. A world feeds one ink_gl
 * at a time, and must outlive its use; ink_gl_destroy alone does not touch the world. */
INK_API ink_status ink_gl_create(ink_world *world, ink_gl **gl, ink_error *error);
INK_API void ink_gl_destroy(ink_gl *gl);

/* Applies all waiting uploads; call it after ink_world_update. It restores the bindings and pixel
 * store settings that it uses. `bytes`, which may be NULL, gets how much was sent. If a view is too
 * large for the driver, it fails and changes no texture. */
INK_API ink_status ink_gl_upload(ink_gl *gl, uint64_t *bytes, ink_error *error);

/* Names your GL_TEXTURE_2D_ARRAY of the images that looks refer to, or 0 for plain white. It should
 * repeat and have mipmaps. A texel multiplies the layer's colour, and its alpha the opacity. */
INK_API void ink_gl_set_look_textures(ink_gl *gl, uint32_t texture_array);

/* Makes `program` current, binds INK_GL_UNITS units from `first_unit`, and sets the uniforms of
 * both shaders for positions relative to `origin` (NULL is 0, 0, 0). Leaves unit 0 active. A view
 * whose size has changed since the last upload that succeeded shows no paint. */
INK_API ink_status ink_gl_bind(const ink_gl *gl, uint32_t program, uint32_t first_unit,
                               const ink_vec3 *origin, ink_error *error);

/* The name of an INK_TEXTURE_ texture as of the last upload, or 0 while its view is off. */
INK_API uint32_t ink_gl_texture(const ink_gl *gl, int32_t texture);

/* Compiles and links a program. Each stage is a list of strings that ends with NULL. */
INK_API ink_status ink_gl_program_create(const char *const *vertex, const char *const *fragment,
                                         uint32_t *program, ink_error *error);

enum {
    INK_GL_DESKTOP = 0, /* core profile: 4.3 or later if the driver has it, or else 3.3 */
    INK_GL_ES = 1       /* 3.0 or later */
};

/* Makes a context with no window current on this thread, on a graphics card if there is one and
 * else in software. It has no default framebuffer: draw into one of your own. */
INK_API ink_status ink_gl_context_create(int32_t api, ink_gl_context **context, ink_error *error);
INK_API void ink_gl_context_destroy(ink_gl_context *context);

#endif
