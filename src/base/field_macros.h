/* Short ways to write a row of the field table. */
#ifndef INK_BASE_FIELD_MACROS_H
#define INK_BASE_FIELD_MACROS_H

#include "base/array.h"
#include "base/fields.h"
#include "inkfield/inkfield.h"

#define FIELD(owner, member, kind, least, most, value, text)                                       \
    { #member, text, INK_FIELD_##kind, offsetof(owner, member), least, most, value, NULL }
#define FLAG(owner, member, value, text) FIELD(owner, member, FLAG, 0, 1, value, text)
#define CHOICE(owner, member, names, value, text)                                                  \
    {                                                                                              \
#member, text, INK_FIELD_CHOICE, offsetof(owner, member), 0, (int)INK_COUNT_OF(names) - 2, \
            value, names                                                                           \
    }

#define SECTION(type, fields)                                                                      \
    { #type, sizeof(type), fields, INK_COUNT_OF(fields) }

static const char *const BACKENDS[] = {"auto", "flat", "clustered", "gpu", NULL};
static const char *const ALIGNMENTS[] = {"normal", "upright", NULL};
static const char *const PIVOTS[] = {"origin", "base", NULL};

/* How instances are drawn, which a tier and a tile layer say alike. */
#define DRAWING_FIELDS(owner)                                                                      \
    CHOICE(owner, backend, BACKENDS, INK_BACKEND_AUTO,                                             \
           "How it is handed to the renderer. It never changes which instances exist."),           \
        FLAG(owner, shadow, 1, "Its instances cast shadows."),                                     \
        FLAG(owner, collision, 0, "They are solid."),                                              \
        FLAG(owner, stand_ins, 0,                                                                  \
             "The host makes collision bodies of its own, so that solid instances may use gpu."),  \
        FLAG(owner, vertex_animation, 0, "Their material moves their vertices, as wind does."),    \
        FIELD(owner, cull_distance, FLOAT, 0, 1e6, 0,                                              \
              "Metres beyond which they are not drawn, or 0 for no limit."),                       \
        FIELD(owner, thin_distance, FLOAT, 0, 1e6, 0,                                              \
              "Metres beyond which ever fewer are drawn, or 0 to draw all.")

/* And what both say of a mesh. */
#define MODEL_FIELDS(owner)                                                                        \
    FIELD(owner, mesh, NAME, 0, 0, 0, "What to draw."),                                            \
        FIELD(owner, material, NAME, 0, 0, 0, "Takes the place of the mesh's own."),               \
        CHOICE(                                                                                    \
            owner, pivot, PIVOTS, INK_PIVOT_ORIGIN,                                                \
            "What stands on the surface: the model's origin, or the middle of its box's base."),   \
        FIELD(owner, lods, NAMES, 0, 0, 0, "Up to four ever simpler meshes, for the distance."),   \
        FIELD(owner, lod_distance, FLOAT, 0.01, 1e6, 20,                                           \
              "Metres at which the first of them takes over. Each next one does at twice as far.")

/* tile_fields.c: from INK_SECTION_TILE_LAYER on. NULL past the last. */
const ink_section *ink_tile_section_get(int32_t section);

#endif
