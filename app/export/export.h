/* Bakes a scene into one glTF file: its level, its paint, and what has grown. */
#ifndef APP_EXPORT_EXPORT_H
#define APP_EXPORT_EXPORT_H

#include "scene/scene.h"

enum { EXPORT_AUTO, EXPORT_NODES, EXPORT_INSTANCED, EXPORT_NONE };

typedef struct export_options {
    double texel;      /* metres; 0 chooses */
    int32_t instances; /* one of the above */
} export_options;

typedef struct export_report {
    uint64_t bytes;
    uint64_t instances;
    uint32_t pages;
    double texel;
    bool instanced;
} export_report;

/* The world must be up to date. */
ink_status export_scene(scene *stage, const char *path, const export_options *options,
                        export_report *report, ink_error *error);

#endif
