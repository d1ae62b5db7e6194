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
  adjutant_compile_by_folder(adjutant_${name} ${sources})
endfunction()

# Compiles each folder's sources as one, so that the templates they share are compiled once. Two
# files of a folder therefore cannot define the same name, even in unnamed namespaces.
function(adjutant_compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  foreach(source ${ARGN})
    cmake_path(GET source PARENT_PATH folder)
    file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${folder})
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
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
  target_include_directories(adjutant_${name} INTERFACE ${include_root})
  get_target_property(type adjutant_${name} TYPE)
  if(NOT type STREQUAL INTERFACE_LIBRARY)
    target_include_directories(adjutant_${name} PRIVATE ${include_root})
  endif()
endfunction()
