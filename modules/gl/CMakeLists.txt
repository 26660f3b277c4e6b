# Inkfield's views in OpenGL, over the public API.
pkg_check_modules(EPOXY REQUIRED IMPORTED_TARGET epoxy)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(inkfield_gl STATIC ${sources})
target_include_directories(inkfield_gl PUBLIC include)
target_link_libraries(inkfield_gl PUBLIC inkfield::static PkgConfig::EPOXY)
ink_embed(inkfield_gl ink_gl_paint_text ${PROJECT_SOURCE_DIR}/shaders/ink_paint.glsl)
ink_embed(inkfield_gl ink_gl_cell_strip_text ${PROJECT_SOURCE_DIR}/shaders/ink_cell_strip.glsl)
ink_embed(inkfield_gl ink_gl_primitive_data_text
          ${PROJECT_SOURCE_DIR}/shaders/ink_primitive_data.glsl)
