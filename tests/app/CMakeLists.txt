# The built-in models, the renderer and the viewer. test_window starts an X server of its own.
ink_fixture(photo SOURCES photo.c LIBRARIES inkfield_app scratch_fixture)
set(libraries photo_fixture dialogue_fixture scratch_fixture inkfield_app)
ink_test(app SOURCES main.c builtin.c game.c garden.c ground.c grown.c levels.c play.c player.c
         meadow.c movables.c placed.c recipes.c scenery.c screenshots.c wilds.c
         LIBRARIES ${libraries})
target_compile_definitions(test_app PRIVATE INK_PROGRAM_PATH="$<TARGET_FILE:inkfield>")
add_dependencies(test_app inkfield)
ink_test(window SOURCES window.c LIBRARIES ${libraries})
