/* Godot can replace no less than a layer of a texture array. So the index and the tiles are cut
 * into many small layers, here called pages, and only those that have changed are handed over.
 * shaders/inkfield.gdshaderinc reads them. */
#include "call.h"

#include <stdlib.h>
#include <string.h>

enum { INDEX, TILES, LOOKS, TEXTURES };

enum {
    MOST_MEGABYTES = 100, /* which need no more than 2,048 pages */
    INDEX_PAGE_BYTES = 4096,
    TILE_ROWS = 10, /* of texels */
    UPLOADS_PER_POLL = 64
};

/* A texture's bytes, row after row. */
typedef struct paged {
    ink_texture_info shape;
    size_t page_bytes;
    size_t count;
    uint8_t **pages; /* NULL while one is all zero */
    bool *changed;
} paged;

struct gd_pages {
    paged textures[TEXTURES];
};

void gd_pages_free(gd_pages *pages) {
    for (int index = 0; pages && index < TEXTURES; index++) {
        const paged *texture = &pages->textures[index];
        for (size_t page = 0; texture->pages && page < texture->count; page++) {
            free(texture->pages[page]);
        }
        free(texture->pages);
        free(texture->changed);
    }
    free(pages);
}

static ink_status cut(gd_call *call, int32_t which, paged *texture) {
    const ink_texture_info *shape = &texture->shape;
    GD_TRY(ink_texture_get(call->world, which, &texture->shape, sizeof *shape, &call->error));
    const size_t row_bytes = (size_t)shape->width * shape->texel_bytes;
    const size_t bytes = row_bytes * shape->height * (shape->pages > 0 ? shape->pages : 1);
    texture->page_bytes = which == INDEX   ? INDEX_PAGE_BYTES
                          : which == TILES ? TILE_ROWS * row_bytes
                                           : bytes;
    texture->count = bytes / texture->page_bytes;
    texture->pages = calloc(texture->count, sizeof *texture->pages);
    texture->changed = calloc(texture->count, sizeof *texture->changed);
    return texture->pages && texture->changed ? INK_OK : GD_FAIL_MEMORY(call);
}

/* Answers with each texture's pages: their width and height, and how many there are. The index's
 * texels are of four bytes, like the tiles'. */
static ink_status run_open_atlas(gd_call *call) {
    const int64_t megabytes = gd_to_int(call->arguments[0]);
    if (megabytes < 1 || megabytes > MOST_MEGABYTES) {
        return GD_FAIL(call, INK_ERROR_LIMIT, "the atlas can have 1 to %d megabytes",
                       MOST_MEGABYTES);
    }
    GD_TRY(ink_atlas_set(
        call->world,
        &(ink_atlas_desc){.size = sizeof(ink_atlas_desc), .max_bytes = (uint64_t)megabytes << 20},
        &call->error));
    gd_pages *pages = calloc(1, sizeof *pages);
    ink_status status = pages ? gd_answer(call, gd_empty(GD_TYPE(ARRAY))) : GD_FAIL_MEMORY(call);
    for (int32_t which = 0; pages && status == INK_OK && which < TEXTURES; which++) {
        const paged *texture = &pages->textures[which];
        status = cut(call, which, &pages->textures[which]);
        const uint32_t shape[3] = {which == INDEX ? INDEX_PAGE_BYTES / 4 : texture->shape.width,
                                   which == INDEX   ? 1
                                   : which == TILES ? TILE_ROWS
                                                    : texture->shape.height,
                                   (uint32_t)texture->count};
        gd_append(&call->result, gd_wrap(GD_TYPE(VECTOR3I), shape));
    }
    gd_pages_free(status == INK_OK ? call->core->pages : pages);
    call->core->pages = status == INK_OK ? pages : call->core->pages;
    return status;
}

static bool is_zero(const uint8_t *bytes, size_t size) {
    return bytes[0] == 0 && memcmp(bytes, bytes + 1, size - 1) == 0;
}

static bool write_bytes(paged *texture, size_t place, const uint8_t *bytes, size_t size) {
    while (size > 0) {
        const size_t number = place / texture->page_bytes;
        const size_t within = place % texture->page_bytes;
        const size_t part =
            size < texture->page_bytes - within ? size : texture->page_bytes - within;
        uint8_t **page = &texture->pages[number];
        if (*page || !is_zero(bytes, part)) {
            *page = *page ? *page : calloc(1, texture->page_bytes);
            if (!*page) {
                return false;
            }
            memcpy(*page + within, bytes, part);
            texture->changed[number] = true;
        }
        place += part;
        bytes += part;
        size -= part;
    }
    return true;
}

static bool take_upload(paged *texture, const ink_upload *upload) {
    const ink_texture_info *shape = &texture->shape;
    const size_t texel = shape->texel_bytes;
    bool roomy = true;
    for (size_t row = 0; roomy && row < upload->height; row++) {
        const size_t line = (size_t)upload->page * shape->height + upload->y + row;
        roomy = write_bytes(texture, (line * shape->width + upload->x) * texel,
                            (const uint8_t *)upload->pixels + row * upload->row_length * texel,
                            upload->width * texel);
    }
    return roomy;
}

/* Answers with three items for each changed page: its texture, its number and its bytes. */
static ink_status run_changed_pages(gd_call *call) {
    gd_pages *pages = call->core->pages;
    ink_upload uploads[UPLOADS_PER_POLL];
    for (uint32_t count = 0;
         pages &&
         (count = ink_uploads_poll(call->world, uploads, UPLOADS_PER_POLL, sizeof *uploads));) {
        for (const ink_upload *upload = uploads; upload < uploads + count; upload++) {
            if (!take_upload(&pages->textures[upload->texture], upload)) {
                ink_uploads_restart(call->world);
                return GD_FAIL_MEMORY(call);
            }
        }
    }
    gd_value list = gd_empty(GD_TYPE(ARRAY));
    for (int which = 0; pages && which < TEXTURES; which++) {
        paged *texture = &pages->textures[which];
        for (size_t page = 0; page < texture->count; page++) {
            if (texture->changed[page]) {
                texture->changed[page] = false;
                gd_append(&list, gd_int(which));
                gd_append(&list, gd_int((int64_t)page));
                gd_append(&list, gd_bytes((ink_bytes){texture->pages[page], texture->page_bytes}));
            }
        }
    }
    return gd_answer(call, list);
}

/* Follows a camera, and answers with the shader's uniforms. */
static ink_status run_uniforms(gd_call *call) {
    static const gd_member members[] = {
        {"ink_grid_cell", GD_INTS4, offsetof(ink_uniforms, grid_cell)},
        {"ink_grid_offset", GD_FLOATS4, offsetof(ink_uniforms, grid_offset)},
        {"ink_add_layers", GD_UINT32, offsetof(ink_uniforms, add_layers)},
        {"ink_distant_blocks", GD_UINT32, offsetof(ink_uniforms, distant_blocks)},
        {"ink_local_layers", GD_UINT32, offsetof(ink_uniforms, local_layers)},
        {0}};
    const ink_vec3 eye = gd_to_vector(call->arguments[0]);
    ink_uniforms uniforms;
    GD_TRY(ink_atlas_follow(call->world, &eye, 1, &call->error));
    GD_TRY(ink_uniforms_get(call->world, NULL, &uniforms, sizeof uniforms, &call->error));
    uniforms.distant_blocks = uniforms.distant_blocks != 0; /* so that it seldom changes */
    return gd_answer(call, gd_record(members, &uniforms));
}

const gd_method gd_atlas_methods[] = {{"open_atlas", "i", run_open_atlas, false},
                                      {"changed_pages", "", run_changed_pages, false},
                                      {"uniforms", "v", run_uniforms, false},
                                      {0}};
