/* Mirrors a world's views in OpenGL textures, and binds them for a program. */
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "private.h"

enum { UPLOADS_PER_POLL = 256 };

struct ink_gl {
    ink_world *world;
    GLuint textures[INK_TEXTURE_COUNT];
    ink_texture_info shapes[INK_TEXTURE_COUNT];
    GLuint white;
    GLuint look_textures;
    struct ink_gl_placer *placer;
};

typedef struct texel_format {
    GLint internal;
    GLenum layout;
    GLenum type;
    GLint filter;
} texel_format;

static const texel_format formats[] = {
    [INK_TEXEL_R8] = {GL_R8, GL_RED, GL_UNSIGNED_BYTE, GL_LINEAR},
    [INK_TEXEL_RGBA8] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, GL_LINEAR},
    [INK_TEXEL_RGBA32_UINT] = {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT, GL_NEAREST},
    [INK_TEXEL_RGBA32_FLOAT] = {GL_RGBA32F, GL_RGBA, GL_FLOAT, GL_NEAREST}};

/* OpenGL ES lacks the last. */
static const GLenum unpack_settings[] = {
    GL_UNPACK_ALIGNMENT,   GL_UNPACK_ROW_LENGTH,   GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS,
    GL_UNPACK_SKIP_IMAGES, GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SWAP_BYTES};
enum { UNPACK_SETTINGS = sizeof unpack_settings / sizeof unpack_settings[0] };

typedef struct host_state {
    GLint unpack[UNPACK_SETTINGS];
    int unpack_count;
    GLint buffer;
    GLint plain_texture;
    GLint array_texture;
} host_state;

/* Sets OpenGL up to read packed pixels from memory, and returns what it replaced. */
static host_state borrow_state(void) {
    host_state state = {.unpack_count = UNPACK_SETTINGS - !epoxy_is_desktop_gl()};
    for (int setting = 0; setting < state.unpack_count; setting++) {
        glGetIntegerv(unpack_settings[setting], &state.unpack[setting]);
        glPixelStorei(unpack_settings[setting], unpack_settings[setting] == GL_UNPACK_ALIGNMENT);
    }
    glGetIntegerv(GL_PIXEL_UNPACK_BUFFER_BINDING, &state.buffer);
    glGetIntegerv(GL_TEXTURE_BINDING_2D, &state.plain_texture);
    glGetIntegerv(GL_TEXTURE_BINDING_2D_ARRAY, &state.array_texture);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    return state;
}

static void restore_binding(GLenum target, GLint texture) {
    glBindTexture(target, glIsTexture((GLuint)texture) ? (GLuint)texture : 0);
}

static void restore_state(const host_state *state) {
    for (int setting = 0; setting < state->unpack_count; setting++) {
        glPixelStorei(unpack_settings[setting], state->unpack[setting]);
    }
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, (GLuint)state->buffer);
    restore_binding(GL_TEXTURE_2D, state->plain_texture);
    restore_binding(GL_TEXTURE_2D_ARRAY, state->array_texture);
}

static GLenum target_of(const ink_texture_info *shape) {
    return shape->pages != 0 ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
}

static GLuint make_texture(const ink_texture_info *shape, const void *pixels) {
    const texel_format *format = &formats[shape->format];
    const GLenum target = target_of(shape);
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(target, texture);
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, format->filter);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, format->filter);
    glTexParameteri(target, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(target, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    if (shape->pages != 0) {
        glTexImage3D(target, 0, format->internal, shape->width, shape->height, shape->pages, 0,
                     format->layout, format->type, pixels);
    } else {
        glTexImage2D(target, 0, format->internal, shape->width, shape->height, 0, format->layout,
                     format->type, pixels);
    }
    return texture;
}

ink_status ink_gl_create(ink_world *world, ink_gl **gl, ink_error *error) {
    if (world == NULL || gl == NULL) {
        return INK_GL_FAIL(error, INK_ERROR_ARGUMENT, "world or gl is NULL");
    }
    ink_gl *made = calloc(1, sizeof *made);
    if (made == NULL) {
        return INK_GL_FAIL(error, INK_ERROR_MEMORY, "out of memory");
    }
    const uint8_t white[4] = {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX};
    const host_state state = borrow_state();
    made->white = make_texture(&(ink_texture_info){INK_TEXEL_RGBA8, sizeof white, 1, 1, 1}, white);
    restore_state(&state);
    made->world = world;
    ink_uploads_restart(world);
    *gl = made;
    return INK_OK;
}

ink_world *ink_gl_world(const ink_gl *gl) {
    return gl->world;
}

struct ink_gl_placer **ink_gl_serving_placer(ink_gl *gl) {
    return &gl->placer;
}

void ink_gl_destroy(ink_gl *gl) {
    if (gl != NULL) {
        glDeleteTextures(INK_TEXTURE_COUNT, gl->textures);
        glDeleteTextures(1, &gl->white);
        free(gl);
    }
}

static ink_status check_limits(const ink_texture_info *shape, ink_error *error) {
    GLint side = 0;
    GLint pages = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &side);
    glGetIntegerv(GL_MAX_ARRAY_TEXTURE_LAYERS, &pages);
    if (shape->width > (uint32_t)side || shape->height > (uint32_t)side ||
        shape->pages > (uint32_t)pages) {
        return INK_GL_FAIL(error, INK_ERROR_LIMIT,
                           "a view needs a texture of %u x %u with %u pages, and this driver "
                           "allows %d x %d with %d: make the view smaller",
                           shape->width, shape->height, shape->pages, side, side, pages);
    }
    return INK_OK;
}

static ink_texture_info wanted_shape(const ink_gl *gl, int32_t texture) {
    ink_texture_info shape = {0};
    (void)ink_texture_get(gl->world, texture, &shape, sizeof shape, NULL);
    return shape;
}

static bool has_its_shape(const ink_gl *gl, int32_t texture) {
    const ink_texture_info shape = wanted_shape(gl, texture);
    return memcmp(&shape, &gl->shapes[texture], sizeof shape) == 0;
}

/* Makes, remakes or deletes the textures whose views have been set since the last call: all of
 * them, or none. */
static ink_status match_shapes(ink_gl *gl, ink_error *error) {
    ink_status status = INK_OK;
    for (int32_t texture = 0; texture < INK_TEXTURE_COUNT && status == INK_OK; texture++) {
        const ink_texture_info shape = wanted_shape(gl, texture);
        status = has_its_shape(gl, texture) ? INK_OK : check_limits(&shape, error);
    }
    for (int32_t texture = 0; texture < INK_TEXTURE_COUNT && status == INK_OK; texture++) {
        if (!has_its_shape(gl, texture)) {
            const ink_texture_info shape = wanted_shape(gl, texture);
            glDeleteTextures(1, &gl->textures[texture]);
            gl->textures[texture] = shape.width != 0 ? make_texture(&shape, NULL) : 0;
            gl->shapes[texture] = shape;
        }
    }
    return status;
}

static uint64_t apply(const ink_gl *gl, const ink_upload *upload) {
    const ink_texture_info *shape = &gl->shapes[upload->texture];
    const texel_format *format = &formats[shape->format];
    glBindTexture(target_of(shape), gl->textures[upload->texture]);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, upload->row_length);
    if (shape->pages != 0) {
        glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, upload->x, upload->y, upload->page, upload->width,
                        upload->height, 1, format->layout, format->type, upload->pixels);
    } else {
        glTexSubImage2D(GL_TEXTURE_2D, 0, upload->x, upload->y, upload->width, upload->height,
                        format->layout, format->type, upload->pixels);
    }
    return (uint64_t)upload->width * upload->height * shape->texel_bytes;
}

static uint64_t apply_all(const ink_gl *gl) {
    uint64_t bytes = 0;
    ink_upload uploads[UPLOADS_PER_POLL];
    uint32_t count = 0;
    do {
        count = ink_uploads_poll(gl->world, uploads, UPLOADS_PER_POLL, sizeof uploads[0]);
        for (uint32_t index = 0; index < count; index++) {
            bytes += apply(gl, &uploads[index]);
        }
    } while (count == UPLOADS_PER_POLL);
    return bytes;
}

ink_status ink_gl_upload(ink_gl *gl, uint64_t *bytes, ink_error *error) {
    if (gl == NULL) {
        return INK_GL_FAIL(error, INK_ERROR_ARGUMENT, "gl is NULL");
    }
    const host_state state = borrow_state();
    const ink_status status = match_shapes(gl, error);
    const uint64_t sent = status == INK_OK ? apply_all(gl) : 0;
    restore_state(&state);
    if (bytes != NULL) {
        *bytes = sent;
    }
    return status;
}

void ink_gl_set_look_textures(ink_gl *gl, uint32_t texture_array) {
    if (gl != NULL) {
        gl->look_textures = texture_array;
    }
}

static void bind_textures(const ink_gl *gl, GLuint program, uint32_t first_unit, GLuint index) {
    const struct {
        const char *sampler;
        GLenum target;
        GLuint texture;
    } units[INK_GL_UNITS] = {{"ink_index", GL_TEXTURE_2D, index},
                             {"ink_tiles", GL_TEXTURE_2D_ARRAY, gl->textures[INK_TEXTURE_TILES]},
                             {"ink_looks", GL_TEXTURE_2D, gl->textures[INK_TEXTURE_LOOKS]},
                             {"ink_look_textures", GL_TEXTURE_2D_ARRAY,
                              gl->look_textures != 0 ? gl->look_textures : gl->white},
                             {"ink_strip", GL_TEXTURE_2D, gl->textures[INK_TEXTURE_CELL_STRIP]}};
    for (uint32_t unit = 0; unit < INK_GL_UNITS; unit++) {
        glActiveTexture(GL_TEXTURE0 + first_unit + unit);
        glBindTexture(units[unit].target, units[unit].texture);
        glBindSampler(first_unit + unit, 0);
        glUniform1i(glGetUniformLocation(program, units[unit].sampler), first_unit + unit);
    }
    glActiveTexture(GL_TEXTURE0);
}

ink_status ink_gl_bind(const ink_gl *gl, uint32_t program, uint32_t first_unit,
                       const ink_vec3 *origin, ink_error *error) {
    if (gl == NULL || program == 0) {
        return INK_GL_FAIL(error, INK_ERROR_ARGUMENT, "gl is NULL, or program is 0");
    }
    ink_uniforms uniforms;
    const ink_status status =
        ink_uniforms_get(gl->world, origin, &uniforms, sizeof uniforms, error);
    if (status != INK_OK) {
        return status;
    }
    /* A view that has not been uploaded in its present shape is bound as if it were off. */
    const bool has_index = has_its_shape(gl, INK_TEXTURE_INDEX);
    if (!has_index) {
        uniforms.grid_cell[3] = 0;
    }
    if (!has_its_shape(gl, INK_TEXTURE_CELL_STRIP)) {
        memset(uniforms.strip_shape, 0, sizeof uniforms.strip_shape);
    }
    glUseProgram(program);
    bind_textures(gl, program, first_unit, has_index ? gl->textures[INK_TEXTURE_INDEX] : 0);
    glUniform4iv(glGetUniformLocation(program, "ink_grid_cell"), 1, uniforms.grid_cell);
    glUniform4fv(glGetUniformLocation(program, "ink_grid_offset"), 1, uniforms.grid_offset);
    glUniform1ui(glGetUniformLocation(program, "ink_add_layers"), uniforms.add_layers);
    glUniform1ui(glGetUniformLocation(program, "ink_distant_blocks"), uniforms.distant_blocks);
    glUniform1ui(glGetUniformLocation(program, "ink_local_layers"), uniforms.local_layers);
    glUniform4iv(glGetUniformLocation(program, "ink_strip_shape"), 1, uniforms.strip_shape);
    glUniform4fv(glGetUniformLocation(program, "ink_strip_offset"), 1, uniforms.strip_offset);
    glUniform4fv(glGetUniformLocation(program, "ink_strip_scale"), 1, uniforms.strip_scale);
    return INK_OK;
}

uint32_t ink_gl_texture(const ink_gl *gl, int32_t texture) {
    return gl != NULL && texture >= 0 && texture < INK_TEXTURE_COUNT ? gl->textures[texture] : 0;
}
