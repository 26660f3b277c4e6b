/* Creates the render targets, and runs the full-screen passes between them. */
#include "render/film.h"

#include "common/failure.h"

static bool is_occlusion(int stage) {
    return stage == FILM_RAW_OCCLUSION || stage == FILM_OCCLUSION;
}

/* Occlusion is worked out at half the resolution. */
static int stage_side(int stage, int side) {
    return is_occlusion(stage) ? (side + 1) / 2 : side;
}

static void target(const render_film *film, int stage) {
    glBindFramebuffer(GL_FRAMEBUFFER, film->framebuffers[stage]);
    glViewport(0, 0, stage_side(stage, film->width), stage_side(stage, film->height));
}

static void attach_multisampled(render_film *film) {
    static const GLenum formats[] = {GL_RGBA8, GL_DEPTH_COMPONENT24};
    static const GLenum attachments[] = {GL_COLOR_ATTACHMENT0, GL_DEPTH_ATTACHMENT};
    glGenRenderbuffers(2, film->multisampled);
    for (int index = 0; index < 2; index++) {
        glBindRenderbuffer(GL_RENDERBUFFER, film->multisampled[index]);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, film->samples, formats[index],
                                         film->width, film->height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachments[index], GL_RENDERBUFFER,
                                  film->multisampled[index]);
    }
}

static void attach_textures(render_film *film, int stage) {
    film->colors[stage] = create_texture(GL_TEXTURE_2D, GL_LINEAR, GL_CLAMP_TO_EDGE);
    glTexImage2D(GL_TEXTURE_2D, 0, is_occlusion(stage) ? GL_R8 : GL_RGBA8,
                 stage_side(stage, film->width), stage_side(stage, film->height), 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, NULL);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, film->colors[stage],
                           0);
    if (stage == FILM_SCENE) {
        film->depth = create_texture(GL_TEXTURE_2D, GL_NEAREST, GL_CLAMP_TO_EDGE);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, film->width, film->height, 0,
                     GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, NULL);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, film->depth, 0);
    }
}

ink_status film_resize(render_film *film, int width, int height, int samples, ink_error *error) {
    if (film->width == width && film->height == height && film->samples == samples) {
        return INK_OK;
    }
    film_free(film);
    *film = (render_film){.width = width, .height = height, .samples = samples};
    glGenFramebuffers(FILM_STAGES, film->framebuffers);
    for (int stage = samples ? FILM_MULTISAMPLED : FILM_SCENE; stage < FILM_STAGES; stage++) {
        target(film, stage);
        if (stage == FILM_MULTISAMPLED) {
            attach_multisampled(film);
        } else {
            attach_textures(film, stage);
        }
        if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
            film_free(film);
            return app_fail(error, INK_ERROR_LIMIT, "OpenGL cannot draw a picture of %dx%d", width,
                            height);
        }
    }
    return INK_OK;
}

void film_free(render_film *film) {
    glDeleteFramebuffers(FILM_STAGES, film->framebuffers);
    glDeleteTextures(FILM_STAGES, film->colors);
    glDeleteTextures(1, &film->depth);
    glDeleteRenderbuffers(2, film->multisampled);
    *film = (render_film){0};
}

void film_begin(const render_film *film) {
    target(film, film->samples ? FILM_MULTISAMPLED : FILM_SCENE);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void film_finish(const render_film *film, const render_pass *pass) {
    if (film->samples) {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, film->framebuffers[FILM_SCENE]);
        glBlitFramebuffer(0, 0, film->width, film->height, 0, 0, film->width, film->height,
                          GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT, GL_NEAREST);
    }
    target(film, FILM_RAW_OCCLUSION);
    bind_texture(UNIT_DEPTH, GL_TEXTURE_2D, film->depth);
    pass_draw_screen(pass, SHADER_OCCLUSION);

    target(film, FILM_OCCLUSION);
    bind_texture(UNIT_OCCLUSION, GL_TEXTURE_2D, film->colors[FILM_RAW_OCCLUSION]);
    pass_draw_screen(pass, SHADER_BLUR);

    target(film, FILM_FINISHED);
    bind_texture(UNIT_OCCLUSION, GL_TEXTURE_2D, film->colors[FILM_OCCLUSION]);
    bind_texture(UNIT_BASE, GL_TEXTURE_2D, film->colors[FILM_SCENE]);
    const render_shader *shader = pass_use(pass, SHADER_COMPOSE, 0);
    if (shader) {
        glUniform1i(shader->uniforms[UNIFORM_SMOOTH_EDGES], film->samples == 0);
        pass_draw_screen(pass, SHADER_COMPOSE);
    }
}
