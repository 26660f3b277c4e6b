/* Rewrites an OBJ file in the plain form that Assimp reads correctly, or refuses it by line. */
#include "import.h"

#include <assimp/material.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* The time to cut a face into triangles grows with the square of its corners. */
enum { MOST_CORNERS = 4096, LAST_ASCII = 0x7F };

/* How many numbers a vertex has. */
enum { POSITION = 3, WEIGHTED = 4, COLORED = 6, TRANSLUCENT = 7 };

/* Assimp hands out colours by count, so where one vertex has a colour, all need one. */
static const char no_color[] = " -1 -1 -1";

static const char foreign_fault[] =
    "has a character that is not ASCII, such as a no-break space or a typographic minus";

typedef struct obj_text {
    const uint8_t *next;
    const uint8_t *end;
    size_t line;
    model_file libraries; /* the `mtllib` lines, which Assimp must read before any face */
    model_file plain;     /* all other lines; with no bytes, each is only measured */
    model_file object;    /* the name of the last `o` */
    size_t uncolored_vertices;
    bool colored;
    bool has_faces;
    bool names_material;
} obj_text;

static void put(model_file *lines, const void *bytes, size_t size) {
    if (lines->bytes != NULL) {
        memcpy(lines->bytes + lines->size, bytes, size);
    }
    lines->size += size;
}

static void put_string(model_file *lines, const char *string) {
    put(lines, string, strlen(string));
}

/* The bytes of the line break at `at`, or 0. */
static size_t break_length(const obj_text *text, const uint8_t *at) {
    if (text->end - at > 1 && at[0] == '\r' && at[1] == '\n') {
        return 2;
    }
    return at < text->end && (*at == '\r' || *at == '\n');
}

static bool at_line_end(const obj_text *text) {
    return text->next == text->end || *text->next == '\r' || *text->next == '\n';
}

/* The bytes of a blank, or of a backslash with the line break that it cancels, or 0. */
static size_t gap_length(const obj_text *text) {
    if (*text->next == '\\' && break_length(text, text->next + 1) > 0) {
        return 1 + break_length(text, text->next + 1);
    }
    return *text->next == ' ' || *text->next == '\t';
}

static void skip_gaps(obj_text *text) {
    for (size_t gap = 0; !at_line_end(text) && (gap = gap_length(text)) > 0; text->next += gap) {
        text->line += gap > 1;
    }
}

/* Windows prints "1.#IND", "1.#INF" or "1.#QNAN" for what is not finite. */
static bool at_comment(const obj_text *text, const uint8_t *word) {
    const uint8_t *at = text->next;
    return *at == '#' &&
           !(at > word && at[-1] == '.' && at + 1 < text->end && (at[1] == 'I' || at[1] == 'Q'));
}

/* Empty at a comment, and at the line's end. */
static model_file take_word(obj_text *text) {
    skip_gaps(text);
    const uint8_t *start = text->next;
    while (!at_line_end(text) && gap_length(text) == 0 && !at_comment(text, start)) {
        text->next++;
    }
    return (model_file){(uint8_t *)start, text->next - start};
}

static bool is_word(model_file word, const char *string) {
    return word.size == strlen(string) && memcmp(word.bytes, string, word.size) == 0;
}

static bool starts_as_number(model_file word) {
    const char *start = (const char *)word.bytes;
    return (*start != '\0' && strchr("0123456789+-.", *start) != NULL) ||
           (word.size >= 3 &&
            (strncasecmp(start, "nan", 3) == 0 || strncasecmp(start, "inf", 3) == 0));
}

static bool is_foreign(model_file word) {
    uint8_t bits = 0;
    for (size_t index = 0; index < word.size; index++) {
        bits |= word.bytes[index];
    }
    return bits > LAST_ASCII;
}

/* Returns what is wrong with the line, or NULL, as do its callers. Assimp skips a vertex that it
 * cannot read, and faces then take the wrong corners. */
static const char *finish_vertex(obj_text *text, size_t numbers) {
    text->colored = text->colored || numbers >= COLORED;
    text->uncolored_vertices += numbers == POSITION;
    if (numbers == POSITION && text->colored) {
        put_string(&text->plain, no_color);
    }
    return numbers == POSITION || numbers == COLORED || numbers == TRANSLUCENT ||
                   (numbers == WEIGHTED && !text->colored)
               ? NULL
               : "has a vertex that is not three numbers, with or without a colour";
}

static const char *copy_numbers(obj_text *text, model_file keyword) {
    const bool vertex = is_word(keyword, "v");
    size_t count = 0;
    put(&text->plain, keyword.bytes, keyword.size);
    for (model_file word = take_word(text); word.size > 0; word = take_word(text)) {
        if (is_foreign(word)) {
            return foreign_fault;
        }
        if (vertex && !starts_as_number(word)) {
            return "has a vertex with a word that is not a number";
        }
        if (++count != TRANSLUCENT || !vertex) {
            put_string(&text->plain, word.bytes[0] == '.' ? " 0" : " ");
            put(&text->plain, word.bytes, word.size);
        }
    }
    if (count > MOST_CORNERS && keyword.bytes[0] == 'f') {
        return "has a face that is past the limit of 4096 corners";
    }
    return vertex ? finish_vertex(text, count) : NULL;
}

/* A name may hold blanks and number signs. */
static model_file take_name(obj_text *text) {
    skip_gaps(text);
    model_file name = {(uint8_t *)text->next, 0};
    for (; !at_line_end(text); skip_gaps(text)) {
        name.size = ++text->next - name.bytes;
    }
    return name;
}

/* Assimp cuts an object's name at the first blank, and loses track when one comes back. It does
 * neither with a group, which it otherwise treats alike. */
static void copy_name(obj_text *text, model_file keyword) {
    model_file name = take_name(text);
    const bool leaves_group = is_word(keyword, "g") && (name.size == 0 || is_word(name, "default"));
    if (is_word(keyword, "o")) {
        text->object = name;
        keyword.bytes = (uint8_t *)"g";
    } else if (leaves_group && text->object.size > 0) {
        name = text->object;
    }
    model_file *lines = is_word(keyword, "mtllib") ? &text->libraries : &text->plain;
    put(lines, keyword.bytes, keyword.size);
    put_string(lines, name.size > 0 ? " " : "");
    put(lines, name.bytes, name.size);
    put_string(lines, "\n");
}

static const char *copy_line(obj_text *text) {
    const model_file keyword = take_word(text);
    const uint8_t first = keyword.size > 0 ? keyword.bytes[0] : '#';
    if (is_foreign(keyword) &&
        (first == 'v' || first == 'f' || (first > LAST_ASCII && take_word(text).size > 0))) {
        return foreign_fault;
    }
    if (is_word(keyword, "V") || is_word(keyword, "F")) {
        return "starts with a capital, and OBJ is in lower case";
    }
    /* Faces with no material would take the library's last, or that of the faces after them. */
    if (first == 'f' && !text->has_faces && !text->names_material) {
        put_string(&text->plain, "usemtl " AI_DEFAULT_MATERIAL_NAME "\n");
    }
    text->has_faces = text->has_faces || first == 'f';
    text->names_material = text->names_material || is_word(keyword, "usemtl");
    if (first == 'v' || first == 'f') {
        return copy_numbers(text, keyword);
    }
    if (first != '#') {
        copy_name(text, keyword);
    }
    return NULL;
}

static ink_status copy_lines(const model_import *import, const model_file *file, obj_text *text) {
    text->next = file->bytes + ink_model_mark_length(file->bytes, file->size);
    text->end = file->bytes + file->size;
    for (text->line = 1; text->next < text->end; text->line++) {
        const char *fault = copy_line(text);
        if (fault != NULL) {
            return ink_model_fail(import->error, import->path, "line %zu %s", text->line, fault);
        }
        while (!at_line_end(text)) {
            text->next++;
        }
        text->next += break_length(text, text->next);
        put_string(&text->plain, "\n");
    }
    return INK_OK;
}

ink_status ink_model_obj_open(model_import *import) {
    model_file file;
    obj_text measured = {0};
    ink_status status = ink_model_file_read(import->path, &file, import->error);
    status = status == INK_OK ? copy_lines(import, &file, &measured) : status;
    if (status == INK_OK) {
        const size_t padding =
            measured.colored ? measured.uncolored_vertices * strlen(no_color) : 0;
        uint8_t *bytes = malloc(measured.libraries.size + measured.plain.size + padding + 1);
        obj_text text = {.libraries = {bytes, 0},
                         .plain = {bytes, measured.libraries.size},
                         .colored = measured.colored};
        status = text.plain.bytes != NULL ? copy_lines(import, &file, &text)
                                          : ink_model_out_of_memory(import->error);
        import->plain_obj = text.plain;
        import->names_no_material = !measured.names_material;
    }
    free(file.bytes);
    return status;
}

/* Some tools count to 255. Most values decide, since one part may be dark and one value stray. */
float ink_model_obj_color_range(const struct aiScene *scene) {
    ptrdiff_t lead = 0;
    for (uint32_t index = 0; index < scene->mNumMeshes; index++) {
        const struct aiMesh *mesh = scene->mMeshes[index];
        for (size_t vertex = 0; mesh->mColors[0] != NULL && vertex < mesh->mNumVertices; vertex++) {
            const struct aiColor4D *color = &mesh->mColors[0][vertex];
            const float values[] = {color->r, color->g, color->b};
            for (int channel = 0; channel < 3; channel++) {
                lead += (values[channel] >= 2) - (values[channel] > 0 && values[channel] < 1);
            }
        }
    }
    return lead > 0 ? UINT8_MAX : 1;
}
