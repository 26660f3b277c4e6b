/* Rewrites an OBJ file in the plain form that Assimp reads correctly, or refuses it by line. */
#include "import.h"

#include <assimp/material.h>
#include <stdlib.h>
#include <string.h>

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
    model_file plain; /* with no bytes, it is only measured */
    size_t uncolored_vertices;
    bool colored;
    bool has_material;
} obj_text;

static void put(obj_text *text, const void *bytes, size_t size) {
    if (text->plain.bytes != NULL) {
        memcpy(text->plain.bytes + text->plain.size, bytes, size);
    }
    text->plain.size += size;
}

static void put_string(obj_text *text, const char *string) {
    put(text, string, strlen(string));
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

/* Empty at a comment, and at the line's end. Windows prints "1.#IND" for what is not a number. */
static model_file take_word(obj_text *text) {
    for (size_t gap = 0; !at_line_end(text) && (gap = gap_length(text)) > 0; text->next += gap) {
        text->line += gap > 1;
    }
    const uint8_t *start = text->next;
    while (!at_line_end(text) && gap_length(text) == 0 &&
           (*text->next != '#' || (text->next > start && text->next[-1] == '.'))) {
        text->next++;
    }
    return (model_file){(uint8_t *)start, text->next - start};
}

static bool is_word(model_file word, const char *string) {
    return word.size == strlen(string) && memcmp(word.bytes, string, word.size) == 0;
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
        put_string(text, no_color);
    }
    return numbers == POSITION || numbers == COLORED || numbers == TRANSLUCENT ||
                   (numbers == WEIGHTED && !text->colored)
               ? NULL
               : "has a vertex that is not three numbers, with or without a colour";
}

static const char *copy_numbers(obj_text *text, model_file keyword) {
    const bool vertex = is_word(keyword, "v");
    size_t count = 0;
    put(text, keyword.bytes, keyword.size);
    for (model_file word = take_word(text); word.size > 0; word = take_word(text)) {
        if (is_foreign(word)) {
            return foreign_fault;
        }
        if (vertex && (word.bytes[0] == '\0' || strchr("0123456789+-.", word.bytes[0]) == NULL) &&
            !is_word(word, "nan")) {
            return "has a vertex with a word that is not a number";
        }
        if (++count != TRANSLUCENT || !vertex) {
            put_string(text, word.bytes[0] == '.' ? " 0" : " ");
            put(text, word.bytes, word.size);
        }
    }
    if (count > MOST_CORNERS && keyword.bytes[0] == 'f') {
        return "has a face that is past the limit of 4096 corners";
    }
    return vertex ? finish_vertex(text, count) : NULL;
}

/* A name may hold blanks and number signs. Assimp cuts an object's at the first blank, and loses
 * track when one comes back. It does neither with a group, which it otherwise treats alike. */
static void copy_name(obj_text *text, model_file keyword) {
    put(text, is_word(keyword, "o") ? (const uint8_t *)"g" : keyword.bytes, keyword.size);
    const uint8_t *start = text->next;
    const uint8_t *end = start;
    while (!at_line_end(text)) {
        const size_t gap = gap_length(text);
        text->line += gap > 1;
        text->next += gap > 0 ? gap : 1;
        end = gap > 0 ? end : text->next;
    }
    put(text, start, end - start);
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
    if (first == 'f' && !text->has_material) {
        put_string(text, "usemtl " AI_DEFAULT_MATERIAL_NAME "\n");
    }
    text->has_material = text->has_material || first == 'f' || is_word(keyword, "usemtl");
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
        put_string(text, "\n");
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
        obj_text text = {.plain.bytes = malloc(measured.plain.size + padding + 1),
                         .colored = measured.colored};
        status = text.plain.bytes != NULL ? copy_lines(import, &file, &text)
                                          : ink_model_out_of_memory(import->error);
        import->plain_obj = text.plain;
    }
    free(file.bytes);
    return status;
}
