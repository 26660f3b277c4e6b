// Plays one match in the units and axes of glTF, Unreal and Unity, and prints each one's score.
#include "match.h"

#include <stdio.h>

static void play_in(const Engine &engine) {
    const int frames = 200;
    const uint32_t budget = 100;
    Match match(engine);
    for (int frame = 0; frame < frames; frame++) {
        match.play();
        match.present(budget);
    }
    match.present(0);

    ink_coverage score;
    checked(ink_coverage_get, match.world(), nullptr, &score, sizeof score);
    size_t plants = 0;
    for (const Planting &planting : match.foliage.plantings) {
        plants += planting.component.transforms.size();
    }
    printf("%-6s  orange %.2f m2  violet %.2f m2  %zu plants\n", engine.name, score.owned[0],
           score.owned[1], plants);
}

int main() {
    try {
        play_in(GLTF);
        play_in(UNREAL);
        play_in(UNITY);
        return 0;
    } catch (const std::exception &error) {
        fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
