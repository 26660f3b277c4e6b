/* Talks to a console of the test's own. */
#include "console/dialogue.h"

#include <stdlib.h>
#include <string.h>

typedef struct dialogue {
    console runner;
    json_t *answers;
} dialogue;

int dialogue_begin(void **state) {
    dialogue *talk = calloc(1, sizeof *talk);
    *talk = (dialogue){{.scene = scene_create(NULL)}, json_array()};
    *state = talk;
    return talk->runner.scene == NULL;
}

int dialogue_end(void **state) {
    dialogue *talk = *state;
    scene_destroy(talk->runner.scene);
    json_decref(talk->answers);
    free(talk);
    return 0;
}

scene *dialogue_scene(void **state) {
    return ((dialogue *)*state)->runner.scene;
}

void dialogue_restart(void **state) {
    console *runner = &((dialogue *)*state)->runner;
    scene_destroy(runner->scene);
    runner->scene = scene_create(NULL);
}

static json_t *exchange(void **state, const char *line) {
    dialogue *talk = *state;
    console_reply reply = console_execute(&talk->runner, line);
    assert_non_null(reply.json);
    assert_int_equal(strcspn(reply.json, "\n"), strlen(reply.json));
    json_t *answer = json_loads(reply.json, JSON_REJECT_DUPLICATES, NULL);
    assert_true(json_is_object(answer));
    assert_int_equal(reply.cause != NULL, json_object_get(answer, "error") != NULL);
    json_array_append_new(talk->answers, answer);
    console_reply_free(&reply);
    return answer;
}

json_t *ask(void **state, const char *line) {
    json_t *answer = exchange(state, line);
    if (json_object_get(answer, "error") != NULL) {
        fail_msg("%s: %s", line, text_at(answer, "error"));
    }
    return answer;
}

void assert_fails(void **state, const char *line, const char *cause) {
    const scene *stage = dialogue_scene(state);
    uint64_t hash = ink_world_hash(stage->world);
    uint32_t object_count = stage->object_count;
    double surfaces = number_at(ask(state, "stats"), "surfaces");
    assert_contains(json_string_value(json_object_get(exchange(state, line), "error")), cause);
    assert_int_equal(ink_world_hash(stage->world), hash);
    assert_int_equal(stage->object_count, object_count);
    assert_near(number_at(ask(state, "stats"), "surfaces"), surfaces, 0);
}

json_t *at(json_t *answer, const char *path) {
    for (const char *step = path; *step != '\0';) {
        size_t length = strcspn(step, ".");
        answer = json_is_array(answer) ? json_array_get(answer, strtoul(step, NULL, 10))
                                       : json_object_getn(answer, step, length);
        step += length + (step[length] == '.');
    }
    if (answer == NULL) {
        fail_msg("the answer has no %s", path);
    }
    return answer;
}

double number_at(json_t *answer, const char *path) {
    assert_true(json_is_number(at(answer, path)));
    return json_number_value(at(answer, path));
}

const char *text_at(json_t *answer, const char *path) {
    assert_true(json_is_string(at(answer, path)));
    return json_string_value(at(answer, path));
}

const char *owner_at(void **state, const char *point) {
    char line[BUFSIZ];
    snprintf(line, sizeof line, "sample %s 0,1,0", point);
    json_t *answer = ask(state, line);
    return json_is_null(at(answer, "owner")) ? "nobody" : text_at(answer, "owner");
}

void configure_garden(void **state) {
    scratch_write(
        "garden.yaml",
        "layers:\n  - {name: ink, filter: {teams: [1]}}\n"
        "  - name: moss\n    blend: add\n    filter: {max_slope: 50, deny_tags: [water]}\n"
        "    default_style: soft\n    styles:\n"
        "      soft: {tiers: [{min_intensity: 0.2, density: 10, meshes: [builtin:grass]}]}\n"
        "      hard: {tiers: [{min_intensity: 0.2, density: 4, meshes: [builtin:rock]}]}\n");
    ask(state, "config garden.yaml");
}
