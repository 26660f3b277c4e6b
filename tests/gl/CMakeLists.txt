# The shaders and the GL module, in real contexts.
foreach(topic pixels looks canvases)
  ink_test(gl_${topic} SOURCES ${topic}.c camera.c ../view/stage.c LIBRARIES inkfield_gl)
endforeach()
ink_test(gl_placement SOURCES placement.c harrow.c LIBRARIES inkfield_gl core_fixture)
