# Makes the current folder the library adjutant_<name>, from every source file under it. A subfolder
# with a CMakeLists.txt of its own is left out: it is another library.
function(adjutant_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  file(GLOB inner_libraries */CMakeLists.txt)
  foreach(inner ${inner_libraries})
    cmake_path(GET inner PARENT_PATH inner_folder)
    file(GLOB_RECURSE inner_sources ${inner_folder}/*.cpp)
    list(REMOVE_ITEM sources ${inner_sources})
  endforeach()
  add_library(adjutant_${name} STATIC ${sources})
  adjutant_share_headers(${name})
endfunction()

# A library's headers are reached only through a link in the build tree, so `#include "<folder>/..."`
# compiles just in the targets that depend on it, and a wrong-way include fails to build.
function(adjutant_share_headers name)
  set(include_root ${PROJECT_BINARY_DIR}/include/${name})
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  set(link ${include_root}/${folder})
  cmake_path(GET link PARENT_PATH link_parent)
  file(MAKE_DIRECTORY ${link_parent})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${link} SYMBOLIC)
  target_include_directories(adjutant_${name} PUBLIC ${include_root})
endfunction()
