/* An OpenGL context with no window, through EGL. */
#include <epoxy/egl.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "failure.h"
#include "inkfield/gl.h"

enum { MOST_DEVICES = 16 };

struct ink_gl_context {
    EGLDisplay display;
    EGLContext context;
};

static EGLContext make_context(EGLDisplay display, int32_t api, EGLint major) {
    const EGLint desktop[] = {EGL_CONTEXT_MAJOR_VERSION,
                              major,
                              EGL_CONTEXT_MINOR_VERSION,
                              3,
                              EGL_CONTEXT_OPENGL_PROFILE_MASK,
                              EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                              EGL_NONE};
    const EGLint embedded[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    return eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT,
                            api == INK_GL_ES ? embedded : desktop);
}

static bool open_on(ink_gl_context *made, int32_t api, EGLenum platform, void *device) {
    made->display = eglGetPlatformDisplayEXT(platform, device, NULL);
    if (made->display == EGL_NO_DISPLAY || !eglInitialize(made->display, NULL, NULL) ||
        !eglBindAPI(api == INK_GL_ES ? EGL_OPENGL_ES_API : EGL_OPENGL_API)) {
        return false;
    }
    /* Some drivers give no more than is asked for, and placement needs 4.3. */
    made->context = make_context(made->display, api, 4);
    made->context = made->context ? made->context : make_context(made->display, api, 3);
    if (made->context == EGL_NO_CONTEXT) {
        return false;
    }
    if (!eglMakeCurrent(made->display, EGL_NO_SURFACE, EGL_NO_SURFACE, made->context)) {
        eglDestroyContext(made->display, made->context);
        return false;
    }
    return true;
}

/* Epoxy finds device calls only through a display, so these are fetched by name. */
static bool open_on_hardware(ink_gl_context *made, int32_t api) {
    const PFNEGLQUERYDEVICESEXTPROC query_devices =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    const PFNEGLQUERYDEVICESTRINGEXTPROC query_string =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
    EGLDeviceEXT devices[MOST_DEVICES];
    EGLint count = 0;
    if (!epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_platform_device") ||
        !query_devices(MOST_DEVICES, devices, &count)) {
        return false;
    }
    for (EGLint device = 0; device < count; device++) {
        const char *extensions = query_string(devices[device], EGL_EXTENSIONS);
        if (extensions != NULL && strstr(extensions, "EGL_MESA_device_software") == NULL &&
            open_on(made, api, EGL_PLATFORM_DEVICE_EXT, devices[device])) {
            return true;
        }
    }
    return false;
}

static bool open_anywhere(ink_gl_context *made, int32_t api) {
    if (!epoxy_has_egl()) {
        return false;
    }
    return open_on_hardware(made, api) ||
           (epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless") &&
            open_on(made, api, EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY));
}

ink_status ink_gl_context_create(int32_t api, ink_gl_context **context, ink_error *error) {
    if (context == NULL || (api != INK_GL_DESKTOP && api != INK_GL_ES)) {
        return INK_GL_FAIL(error, INK_ERROR_ARGUMENT,
                           "context is NULL, or api is neither INK_GL_DESKTOP nor INK_GL_ES");
    }
    ink_gl_context *made = calloc(1, sizeof *made);
    if (made == NULL) {
        return INK_GL_FAIL(error, INK_ERROR_MEMORY, "out of memory");
    }
    if (!open_anywhere(made, api)) {
        free(made);
        return INK_GL_FAIL(error, INK_ERROR_UNSUPPORTED,
                           "no EGL driver offers %s without a window (on Debian, install "
                           "libegl-mesa0 and libgl1-mesa-dri)",
                           api == INK_GL_ES ? "OpenGL ES 3.0" : "OpenGL 3.3");
    }
    *context = made;
    return INK_OK;
}

/* The display stays open: EGL shares it with every other context in the process. */
void ink_gl_context_destroy(ink_gl_context *context) {
    if (context == NULL) {
        return;
    }
    if (eglGetCurrentContext() == context->context) {
        eglMakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    }
    eglDestroyContext(context->display, context->context);
    free(context);
}
