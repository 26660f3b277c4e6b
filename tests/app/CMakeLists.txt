# The built-in models, the renderer and the viewer. test_window starts an X server of its own.
set(shared_sources photo.c ../console/dialogue.c ../model/scratch.c)
ink_test(app SOURCES main.c builtin.c game.c garden.c ground.c grown.c levels.c play.c player.c
         meadow.c movables.c placed.c recipes.c scenery.c screenshots.c wilds.c ${shared_sources}
         LIBRARIES inkfield_app)
target_compile_definitions(test_app PRIVATE INK_PROGRAM_PATH="$<TARGET_FILE:inkfield>")
add_dependencies(test_app inkfield)
ink_test(window SOURCES window.c ${shared_sources} LIBRARIES inkfield_app)
