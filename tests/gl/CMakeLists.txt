# The shaders and the GL module, in real contexts.
foreach(topic pixels looks canvases)
  ink_test(gl_${topic} SOURCES ${topic}.c camera.c ../view/stage.c LIBRARIES inkfield_gl)
endforeach()
