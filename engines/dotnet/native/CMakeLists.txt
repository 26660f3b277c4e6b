# The library that the C# assembly loads: the whole core, and YAML.
add_library(inkfield_dotnet SHARED yaml.c $<TARGET_OBJECTS:inkfield_objects>)
target_compile_definitions(inkfield_dotnet PRIVATE INK_BUILDING_SHARED)
target_link_libraries(inkfield_dotnet PRIVATE inkfield_carried_config $<$<BOOL:${UNIX}>:m>)
target_link_options(inkfield_dotnet PRIVATE -s $<$<BOOL:${MINGW}>:-static>)
set_target_properties(inkfield_dotnet PROPERTIES EXCLUDE_FROM_ALL ON
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(WIN32) # .NET looks for no "lib" there.
  set_target_properties(inkfield_dotnet PROPERTIES PREFIX "")
endif()
