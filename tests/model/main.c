/* Runs the model module's tests. */
#include "model/suites.h"

ink_model load_model(const char *path) {
    ink_model model;
    ink_error error;
    if (ink_model_load(path, &model, &error) != INK_OK) {
        fail_msg("%s", error.message);
    }
    return model;
}

void assert_model_refused(const char *path, const char *cause) {
    ink_model model;
    ink_error error = {0};
    assert_int_not_equal(ink_model_load(path, &model, &error), INK_OK);
    assert_contains(error.message, cause);
    assert_int_equal(model.part_count, 0);
}

int main(void) {
    return run_gltf_tests() + run_obj_tests() + run_image_tests() + run_asset_tests() != 0;
}
