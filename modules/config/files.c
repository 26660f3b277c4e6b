/* Finds the meshes and images that a configuration names, beside its file. */
#include "reader.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

enum { MOST_FILES = 1024 };

static const char *resolve(config_reader *reader, const char *name) {
    const char *slash = strrchr(reader->path, '/');
    int folder_length = slash != NULL && name[0] != '/' ? (int)(slash + 1 - reader->path) : 0;
    char *path = (char *)config_keep(reader, "%.*s%s", folder_length, reader->path, name);
    for (char *letter = path; letter != NULL && *letter != '\0'; letter++) {
        *letter = *letter == '\\' && letter >= path + folder_length ? '/' : *letter;
    }
    return path;
}

bool config_add_file(config_reader *reader, const config_entry *entry, ink_config_files *files,
                     int32_t *number) {
    const char *name = config_text(entry->value);
    for (*number = 0; *number < (int32_t)files->count; ++*number) {
        if (strcmp(files->files[*number].name, name) == 0) {
            return true;
        }
    }
    if (files->count == MOST_FILES) {
        return config_fail(reader, entry, "files are past the limit of %d", MOST_FILES);
    }
    if (files->files == NULL) {
        files->files = config_allocate(reader, MOST_FILES, sizeof *files->files);
    }
    ink_config_file file = {config_keep(reader, "%s", name), resolve(reader, name),
                            config_place(reader, entry)};
    if (files->files == NULL || file.name == NULL || file.path == NULL || file.place == NULL) {
        return false;
    }
    struct stat facts;
    if (stat(file.path, &facts) != 0) {
        return config_fail(reader, entry, "\"%.80s\": %s (paths start from this file's folder)",
                           name, strerror(errno));
    }
    files->files[files->count++] = file;
    return true;
}

static bool check_builtin(config_reader *reader, const config_entry *entry) {
    const ink_names *known = &reader->options.builtin_meshes;
    const char *name = config_text(entry->value);
    size_t prefix = strlen(INK_BUILTIN_PREFIX);
    ink_spelling spelling = {.typed = name + prefix};
    const char *list = "";
    for (uint32_t index = 0; index < known->count; index++) {
        if (strcmp(known->names[index], name) == 0) {
            return true;
        }
    }
    for (uint32_t index = 0; index < known->count && list != NULL; index++) {
        const char *short_name = known->names[index] + prefix;
        ink_spelling_offer(&spelling, short_name);
        list = config_keep(reader, "%s%s%s", list, index > 0 ? ", " : "", short_name);
    }
    if (known->count == 0 || list == NULL) {
        return list != NULL;
    }
    if (spelling.nearest != NULL) {
        return config_fail(reader, entry, "unknown mesh \"%.40s\"; did you mean \"%s%s\"?", name,
                           INK_BUILTIN_PREFIX, spelling.nearest);
    }
    return config_fail(reader, entry, "unknown mesh \"%.40s\"; built in are %s", name, list);
}

bool config_add_mesh(config_reader *reader, const config_entry *entry) {
    if (strncmp(config_text(entry->value), INK_BUILTIN_PREFIX, strlen(INK_BUILTIN_PREFIX)) == 0) {
        return check_builtin(reader, entry);
    }
    int32_t number = 0;
    return config_add_file(reader, entry, &reader->config->meshes, &number);
}
