# Makes the current folder the library adjutant_<name>, from every source file under it.
#
# Its headers are reached only through a link in the build tree, so `#include "<name>/..."`
# compiles just in the targets that depend on it, and a wrong-way include fails to build.
function(adjutant_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(adjutant_${name} STATIC ${sources})

  set(include_root ${PROJECT_BINARY_DIR}/include/${name})
  file(MAKE_DIRECTORY ${include_root})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${include_root}/${name} SYMBOLIC)
  target_include_directories(adjutant_${name} PUBLIC ${include_root})
endfunction()
