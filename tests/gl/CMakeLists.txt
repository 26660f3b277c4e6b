# The shaders and the GL module, in real contexts.
ink_fixture(camera SOURCES camera.c movable.c LIBRARIES inkfield_gl view_fixture)
foreach(topic pixels looks canvases)
  ink_test(gl_${topic} SOURCES ${topic}.c LIBRARIES camera_fixture view_fixture inkfield_gl)
endforeach()
ink_test(gl_placement SOURCES placement.c harrow.c LIBRARIES inkfield_gl core_fixture)
