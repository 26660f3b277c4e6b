/* What the WebAssembly module asks of its JavaScript. An instance of it holds one world. */
#ifndef INKFIELD_WEB_HOST_H
#define INKFIELD_WEB_HOST_H

#include <inkfield/inkfield.h>

#define HOST(name) __attribute__((import_module("host"), import_name(name)))
#define WEB_API INK_EXPORT

HOST("log") void host_log(void *user, int32_t level, const char *message);
HOST("ground")
void host_ground(void *user, int32_t layer, ink_ground_point *points, uint32_t count);
HOST("allow") int32_t host_allow(void *user, const ink_request *request);

/* Returns its pixels and sets its width and height, or returns NULL. */
HOST("stamp") const uint8_t *host_stamp(const char *name, uint32_t sides[2]);

/* These hear what a configuration names, once it has been accepted. */
HOST("layer") void host_layer(const char *name);
HOST("file") void host_file(const char *kind, const char *name);
HOST("material") void host_material(const char *name, const ink_look *look);

/* These get what is built in. `colors` and `normals` may be NULL. */
HOST("part")
void host_part(const char *tag, const ink_mesh *mesh, const float *normals, const float *colors,
               const ink_look *look, int32_t double_sided);
HOST("image") void host_image(const uint8_t *pixels, uint32_t width, uint32_t height);

#endif
