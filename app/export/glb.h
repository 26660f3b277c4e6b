/* A binary glTF file, built in memory. A failure is noted, and comes out when it is saved. */
#ifndef APP_EXPORT_GLB_H
#define APP_EXPORT_GLB_H

#include <inkfield/model.h>

#include <stdbool.h>
#include <stdio.h>

#include "common/json.h"

typedef struct glb_file {
    json_t *root;
    FILE *binary;
    char *bytes;
    size_t size;
    bool failed;
} glb_file;

/* A PNG in memory from malloc. Its bytes are NULL if encoding failed. */
typedef struct glb_png {
    char *bytes;
    size_t size;
} glb_png;

void glb_begin(glb_file *file);
ink_status glb_save(glb_file *file, const char *path, uint64_t *size, ink_error *error);
void glb_free(glb_file *file);

/* Zeroed. NULL, which is noted, if memory runs out. */
void *glb_allocate(glb_file *file, size_t count, size_t size);

/* Appends to one of the root's arrays, takes the reference, and returns the index. */
int glb_add(glb_file *file, const char *array, json_t *item);

/* Lists an extension as used, and as required too if a reader could not do without it. */
void glb_use(glb_file *file, const char *extension, bool required);

/* These return an accessor. The second is for what belongs to instances, and not to vertices. */
int glb_add_attribute(glb_file *file, const float *values, size_t count, int width);
int glb_add_values(glb_file *file, const float *values, size_t count, int width);
int glb_add_indices(glb_file *file, const uint32_t *indices, size_t count);

/* Any thread may encode. */
glb_png glb_encode(const ink_image *image);

/* Returns a texture, and frees the PNG. An atlas does not repeat, and asks for no mipmaps, in which
 * its charts would run into each other. */
int glb_add_texture(glb_file *file, glb_png png, bool is_atlas);

/* A node with a name and a place. */
json_t *glb_node(const char *name, ink_vec3 position);

#endif
