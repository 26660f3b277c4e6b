# Inkfield's views in OpenGL, over the public API.
pkg_check_modules(EPOXY REQUIRED IMPORTED_TARGET epoxy)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(inkfield_gl STATIC ${sources})
target_include_directories(inkfield_gl PUBLIC include PRIVATE .)
target_link_libraries(inkfield_gl PUBLIC inkfield::static PkgConfig::EPOXY)
ink_embed(inkfield_gl ink_gl_paint_text ${PROJECT_SOURCE_DIR}/shaders/ink_paint.glsl)
ink_embed(inkfield_gl ink_gl_cell_strip_text ${PROJECT_SOURCE_DIR}/shaders/ink_cell_strip.glsl)
ink_embed(inkfield_gl ink_gl_primitive_data_text
          ${PROJECT_SOURCE_DIR}/shaders/ink_primitive_data.glsl)
ink_embed(inkfield_gl ink_gl_instance_text ${PROJECT_SOURCE_DIR}/shaders/ink_instance.glsl)
foreach(part order plan point graph emit sow)
  ink_embed(inkfield_gl ink_gl_place_${part}_text ${PROJECT_SOURCE_DIR}/shaders/place/${part}.glsl)
endforeach()
