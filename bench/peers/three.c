/* Gives the script the triangles on its standard input, and reads its answer. */
#include "peers/three.h"

#include "require.h"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

double three_samples_a_second(const bench_level *level) {
    FILE *input = tmpfile();
    FILE *output = tmpfile();
    require(input != NULL && output != NULL, "cannot make a temporary file");
    for (size_t corner = 0; corner < 3 * (size_t)level->triangle_count; corner++) {
        const ink_vec3 at = level->triangles[corner / 3].corners[corner % 3];
        const float values[] = {(float)at.x, (float)at.y, (float)at.z};
        require(fwrite(values, sizeof values, 1, input) == 1, "cannot write a temporary file");
    }
    rewind(input);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(input), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
    char *arguments[] = {"node", INK_SAMPLER_SCRIPT, "/dev/stdin", "1000000", NULL};
    pid_t child = 0;
    int status = 0;
    require(posix_spawnp(&child, "node", &actions, NULL, arguments, environ) == 0 &&
                waitpid(child, &status, 0) == child && status == 0,
            "three.js did not run: \"tools/setup.sh node\" installs it");
    posix_spawn_file_actions_destroy(&actions);
    char answer[BUFSIZ] = "";
    rewind(output);
    require(fgets(answer, sizeof answer, output) != NULL, "three.js gave no answer");
    fclose(input);
    fclose(output);
    return strtod(answer, NULL);
}
