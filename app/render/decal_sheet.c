/* Sorts decals into the tiles of the screen, and uploads them as two buffer textures. */
#include "render/decal_sheet.h"

#include <stdlib.h>

#include <cglm/struct.h>

enum { TILES_ACROSS = 32, TILES = TILES_ACROSS * TILES_ACROSS }; /* as in decals.glsl */

/* Both fit the 65,536 texels that OpenGL promises a buffer texture. */
enum { MAX_SHOWN = 4096, MAX_ENTRIES = 65536 };

typedef struct tile_range {
    int first[2];
    int end[2];
} tile_range;

struct decal_sheet {
    decal_record records[MAX_SHOWN];
    tile_range ranges[MAX_SHOWN];
    uint32_t count;
    /* Where each tile's list starts, and the last one ends; then the lists. */
    uint32_t entries[MAX_ENTRIES];
    uint32_t entry_count;
    GLuint buffers[2];
    GLuint textures[2];
};

decal_sheet *decal_sheet_create(void) {
    decal_sheet *sheet = calloc(1, sizeof *sheet);
    if (sheet) {
        glGenBuffers(2, sheet->buffers);
        glGenTextures(2, sheet->textures);
    }
    return sheet;
}

void decal_sheet_destroy(decal_sheet *sheet) {
    if (sheet) {
        glDeleteTextures(2, sheet->textures);
        glDeleteBuffers(2, sheet->buffers);
    }
    free(sheet);
}

void decal_sheet_clear(decal_sheet *sheet) {
    sheet->count = 0;
    sheet->entry_count = TILES + 1;
}

/* The tiles that a box covers: all of them, if it reaches behind the camera. */
static tile_range project(const ink_box *box, const render_pass *pass) {
    vec3s ends[] = {to_floats(vec3_between(pass->eye, box->min)),
                    to_floats(vec3_between(pass->eye, box->max))};
    tile_range range = {{TILES_ACROSS, TILES_ACROSS}, {0, 0}};
    for (int corner = 0; corner < 8; corner++) {
        vec4s point = {{ends[corner & 1].x, ends[corner >> 1 & 1].y, ends[corner >> 2].z, 1}};
        point = glms_mat4_mulv(pass->view_projection, point);
        if (point.w < 1e-3F) {
            return (tile_range){{0, 0}, {TILES_ACROSS, TILES_ACROSS}};
        }
        for (int axis = 0; axis < 2; axis++) {
            float share = 0.5F + 0.5F * point.raw[axis] / point.w;
            int tile = (int)glm_clamp(TILES_ACROSS * share, 0, TILES_ACROSS - 1);
            range.first[axis] = tile < range.first[axis] ? tile : range.first[axis];
            range.end[axis] = tile >= range.end[axis] ? tile + 1 : range.end[axis];
        }
    }
    return range;
}

decal_record *decal_sheet_add(decal_sheet *sheet, const ink_box *bounds, render_pass *pass) {
    if (sheet->count == MAX_SHOWN || !pass_sees(pass, bounds)) {
        return NULL;
    }
    tile_range range = project(bounds, pass);
    uint32_t tiles = (range.end[0] - range.first[0]) * (range.end[1] - range.first[1]);
    if (sheet->entry_count + tiles > MAX_ENTRIES) {
        return NULL;
    }
    sheet->entry_count += tiles;
    sheet->ranges[sheet->count] = range;
    return &sheet->records[sheet->count++];
}

static void list_by_tile(decal_sheet *sheet) {
    uint32_t next = TILES + 1;
    uint32_t in_row[MAX_SHOWN];
    for (int row = 0; row < TILES_ACROSS; row++) {
        uint32_t count = 0;
        for (uint32_t index = 0; index < sheet->count; index++) {
            if (row >= sheet->ranges[index].first[1] && row < sheet->ranges[index].end[1]) {
                in_row[count++] = index;
            }
        }
        for (int column = 0; column < TILES_ACROSS; column++) {
            sheet->entries[row * TILES_ACROSS + column] = next;
            for (uint32_t index = 0; index < count; index++) {
                const tile_range *range = &sheet->ranges[in_row[index]];
                if (column >= range->first[0] && column < range->end[0]) {
                    sheet->entries[next++] = in_row[index];
                }
            }
        }
    }
    sheet->entries[TILES] = next;
}

static void upload(const decal_sheet *sheet, int which, GLenum format, const void *bytes,
                   size_t size) {
    glBindBuffer(GL_TEXTURE_BUFFER, sheet->buffers[which]);
    glBufferData(GL_TEXTURE_BUFFER, (GLsizeiptr)size, bytes, GL_STREAM_DRAW);
    bind_texture(UNIT_DECALS + which, GL_TEXTURE_BUFFER, sheet->textures[which]);
    glTexBuffer(GL_TEXTURE_BUFFER, format, sheet->buffers[which]);
}

bool decal_sheet_bind(decal_sheet *sheet) {
    if (sheet->count > 0) {
        list_by_tile(sheet);
        upload(sheet, 0, GL_RGBA32F, sheet->records, sheet->count * sizeof *sheet->records);
        upload(sheet, 1, GL_R32UI, sheet->entries, sheet->entry_count * sizeof *sheet->entries);
    }
    return sheet->count > 0;
}
