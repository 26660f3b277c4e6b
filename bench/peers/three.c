/* Gives a script the triangles on its standard input, and reads its answer. */
#include "peers/three.h"

#include "require.h"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

static void write_floats(FILE *file, const float *values, size_t count) {
    require(fwrite(values, sizeof *values, count, file) == count, "cannot write a temporary file");
}

static void write_point(FILE *file, ink_vec3 at) {
    write_floats(file, (const float[]){(float)at.x, (float)at.y, (float)at.z}, 3);
}

static FILE *write_triangles(const bench_level *level) {
    FILE *file = tmpfile();
    require(file != NULL, "cannot make a temporary file");
    for (size_t corner = 0; corner < 3 * (size_t)level->triangle_count; corner++) {
        write_point(file, level->triangles[corner / 3].corners[corner % 3]);
    }
    return file;
}

/* Closes `input`. */
static void run_node(char *const *arguments, FILE *input, double *figures, int count) {
    FILE *output = tmpfile();
    require(output != NULL, "cannot make a temporary file");
    rewind(input);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(input), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
    pid_t child = 0;
    int status = 0;
    require(posix_spawnp(&child, "node", &actions, NULL, arguments, environ) == 0 &&
                waitpid(child, &status, 0) == child && status == 0,
            "three.js did not run: \"make web\" installs it, and builds the web package");
    posix_spawn_file_actions_destroy(&actions);
    char answer[BUFSIZ] = "";
    rewind(output);
    require(fgets(answer, sizeof answer, output) != NULL, "three.js gave no answer");
    fclose(input);
    fclose(output);
    char *next = answer;
    for (int index = 0; index < count; index++) {
        figures[index] = strtod(next, &next);
    }
}

double three_samples_a_second(const bench_level *level) {
    char *arguments[] = {"node", (INK_ROOT "/bench/peers/surface_sampler.mjs"), "/dev/stdin",
                         "1000000", NULL};
    double rate = 0;
    run_node(arguments, write_triangles(level), &rate, 1);
    return rate;
}

three_hit_times three_time_hits(const bench_level *level, uint32_t shots) {
    FILE *input = write_triangles(level);
    for (uint32_t index = 0; index < shots; index++) {
        const ink_hit *hit = &level->shots[index].hit;
        write_point(input, hit->position);
        write_point(input, hit->normal);
        write_floats(input, (const float[]){(float)hit->radius, (float)hit->layer}, 2);
    }
    char triangles[sizeof "4294967295"];
    snprintf(triangles, sizeof triangles, "%u", level->triangle_count);
    char *arguments[] = {"node",    (INK_ROOT "/bench/peers/decals.mjs"),         "/dev/stdin",
                         triangles, (INK_ROOT "/build/web/package/dist/node.js"), NULL};
    double times[4] = {0};
    run_node(arguments, input, times, 4);
    return (three_hit_times){times[0], times[1], times[2], times[3]};
}
